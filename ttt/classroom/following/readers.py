"""Finding the node that a call is about, and the move that an answer names.

A start is a `Node`, or a board that a `Form` describes.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial, reduce
from types import CodeType
from typing import Any, NamedTuple

from ttt.board import Position, Rules
from ttt.board.cells import read_cell
from ttt.checks import quote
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

    form: Notation | None = None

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

    def move_to(self, board: Any, node: Any) -> Move:
        """The move that leads to a board or node, or None. A student's board shows no turn."""
        after = self.read(board) or board
        if not hasattr(type(after), "after"):
            return None
        children = ((move, node.after(move)) for move in node.moves)
        shown = getattr(after, "text", after)
        return next((m for m, child in children if getattr(child, "text", child) == shown), None)

    def spelling(self, move: Move) -> Any:
        """A move as the search would write it."""
        return move

    def label(self, node: Any) -> str:
        if isinstance(node, Position):
            return node.text
        return f"leaf {node}" if getattr(node, "name", None) == "" else str(node)

    def name(self, node: Any, move: Move) -> str:
        return move_name(node, move)


class FormReader(Reader):
    """Of a student's own boards, which do not say whose turn it is."""

    form: Notation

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

    def move_to(self, board: Any, node: Any) -> Move:
        """It may be given the object that keeps the board."""
        _, *attributes = (self.form.kept_in or "").split(".")
        with suppress(AttributeError):
            board = reduce(getattr, attributes, board)
        return super().move_to(board, node)

    def spelling(self, move: Move) -> Any:
        return self.form.move(move, self.rules)

    def label(self, node: Any) -> str:
        return node if isinstance(node, str) else text_of(node)

    def name(self, node: Any, move: Move) -> str:
        return f"{quote(self.spelling(move))} ({move_name(node, move)})"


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
