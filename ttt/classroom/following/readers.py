"""Finding the node that a call is about, and the move that an answer names.

There are three kinds of start: a `Node`; 3x3 lists, whose rules are assumed; and a board that a
`Form` describes, of which nothing is assumed.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial, reduce
from numbers import Integral
from types import CodeType
from typing import Any, NamedTuple

from ttt.board import Position, Rules
from ttt.board.cells import read_cell
from ttt.checks import quote
from ttt.classroom.containers import filled, rows_of
from ttt.classroom.notation import Marks, Notation
from ttt.node import OTHER, Move, move_name, text_of


class Scope(NamedTuple):
    """What a function can see as it is called."""

    code: CodeType
    arguments: dict[str, Any]
    locals: Mapping[str, Any]
    globals: Mapping[str, Any]


class Sighting(NamedTuple):
    node: Any  # For a student's board: a Position, or text if it is no position.
    holder: Callable[[], Any]  # Gives the object that holds it, as that is now.


class Reader:
    """Of `Node` objects, whose class knows the rules."""

    has_own_boards = False  # The student's, which do not say whose turn it is.
    assumes_rules = False

    def __init__(self, start: Any) -> None:
        self.start = start

    def read(self, value: Any) -> Any:
        """The node that a value stands for, or None."""
        is_node = isinstance(value, type(self.start)) or hasattr(type(value), "after")
        return value if is_node else None

    def sightings(self, scope: Scope) -> list[Sighting]:
        found = ((self.read(value), value) for value in scope.arguments.values())
        return [Sighting(node, partial(_same, value)) for node, value in found if node is not None]

    def move(self, answer: Any, node: Any) -> Move:
        """The move that `answer` names, or None. On a board it may be a cell that is taken."""
        if isinstance(node, Position):
            with suppress(ValueError):
                return read_cell(node.rules, answer)
            return None
        for move in node.moves:
            labels = [getattr(node.after(move), kind, "") for kind in ("action", "name")]
            if (type(answer) is type(move) and answer == move) or answer in filter(None, labels):
                return move
        return None

    def written(self, position: Position) -> Any:
        """A later position, as the search would take it. None if we cannot write one."""
        return position

    def label(self, node: Any) -> str:
        if isinstance(node, Position):
            return node.text
        return f"leaf {node}" if getattr(node, "name", None) == "" else str(node)

    def name(self, node: Any, move: Move) -> str:
        return move_name(node, move)


class ListReader(Reader):
    has_own_boards = assumes_rules = True

    def __init__(self, start: Any) -> None:
        super().__init__(start)
        self.is_flat, self.first_board = len(start) == 9, deepcopy(start)

    def read(self, value: Any) -> Any:
        return read_lists(value)

    def move(self, answer: Any, node: Any) -> Move:
        spellings = (Integral,) if self.is_flat else (tuple, list)
        # Nothing says how its author would number or label the cells in any other way.
        return super().move(answer, node) if isinstance(answer, spellings) else None

    def written(self, position: Position) -> Any:
        cells = [cell for row in rows_of(self.first_board, are_marks_letters=False) for cell in row]
        own = dict(zip(read_lists(self.first_board).marks, cells, strict=False))
        if len(cells) != 9 or not own.keys() >= {"X", "O"}:
            return None
        marked = [own[mark] if mark else cells[at] for at, mark in enumerate(position.marks)]
        return filled(self.first_board, marked)


class FormReader(Reader):
    has_own_boards = True

    def __init__(self, form: Notation) -> None:
        super().__init__(None)
        self.form, self.rules = form, form.own_rules()
        self.has_found_kept_board = False

    def read(self, value: Any) -> Any:
        marks = self.form.marks(value, self.rules)
        return None if marks is None else _position_with(self.rules, marks)

    def sightings(self, scope: Scope) -> list[Sighting]:
        given = super().sightings(scope)
        if self.form.kept_in is None:
            return given
        first, *attributes = self.form.kept_in.split(".")
        names: Mapping[str, Any]
        if first in scope.locals:
            names = {first: scope.locals[first]}
        elif first == "self":  # A method may call its first argument anything.
            names = {first: next(iter(scope.arguments.values()))} if scope.arguments else {}
        else:
            names = scope.globals

        def holder() -> Any:
            try:
                return reduce(getattr, attributes, names[first])
            except (KeyError, AttributeError):
                return None

        kept = self.read(holder())
        self.has_found_kept_board |= kept is not None
        return given if kept is None else [Sighting(kept, holder), *given]

    def move(self, answer: Any, node: Any) -> Move:
        return self.form.named_cell(answer, node)

    def written(self, position: Position) -> Any:
        return self.form.board(position)

    def label(self, node: Any) -> str:
        return text_of(node)

    def name(self, node: Any, move: Move) -> str:
        return f"{quote(self.form.move(move, self.rules))} ({move_name(node, move)})"


def _same(value: Any) -> Any:
    return value


@lru_cache(maxsize=50_000)
def _position_with(rules: Rules, marks: Marks) -> Position | str:
    """Whether a move leads there is asked later. Where both sides have a line, none can."""
    bits = {side: sum(1 << at for at, mark in enumerate(marks) if mark == side) for side in OTHER}
    has_line = [
        side for side in bits if any(bits[side] & line == line for line in rules.line_masks)
    ]
    turn = "O" if marks.count("X") > marks.count("O") else "X"
    winner = None
    if has_line:
        [maker, *_] = has_line
        winner, turn = OTHER[maker] if rules.misere else maker, OTHER[maker]
    position = Position(rules, bits["X"], bits["O"], turn, winner, bool(winner) or all(marks))
    return position.text if len(has_line) > 1 else position


def read_lists(board: Any) -> Any:
    """A 3x3 board, nested or flat, as a Position; as text if it is no legal one; or None."""
    board = board.tolist() if hasattr(board, "shape") else board
    if isinstance(board, list | tuple | str) and len(board) in (3, 9):
        with suppress(TypeError):  # Not rows of marks.
            cells = tuple(board if len(board) == 9 else [cell for row in board for cell in row])
            return _parsed(cells) if len(cells) == 9 else None
    return None


@lru_cache(maxsize=20_000)
def _parsed(cells: tuple[Any, ...]) -> Any:
    try:
        return Position.parse([cells[:3], cells[3:6], cells[6:]])
    except ValueError:
        is_marks = all(str(cell).upper() in ("X", "O") or len(set(cells)) <= 3 for cell in cells)
        text = "".join(str(cell or ".") for cell in cells)
        return f"{text[:3]}/{text[3:6]}/{text[6:]}" if is_marks else None
