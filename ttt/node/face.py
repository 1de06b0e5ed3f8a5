"""How a node looks, and how its moves are named. Every view paints a `Face`.

A node is shown as `str(node)`, unless it has these. The first paragraph of its class's docstring
states its rules.

    move_name(move)  a move in words
    rows             rows of short strings: "" is a free cell, and "x" or "o" a faded mark
    place(move)      the (row, column) at which that move is made
    blocks           rows of short strings, one for each equal block of cells: who has won it
    final_line       once the game is over, the (row, column) of each cell that ended it
    picture          another node, to be drawn in its place in a tree

A board has `own_face()` instead, which gives a subclass.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from inspect import cleandoc
from typing import Any

from ttt.checks import IllegalMoveError, quote
from ttt.node.diagram import MAX_CELLS, Diagram, Plan
from ttt.node.protocol import Move, Node, moves_of
from ttt.node.sides import side_name


class Face:
    """Each part is worked out when it is first asked for. `board/face.py` has a board's."""

    fault = ""  # Why a grid, or a move on it, could not be drawn. The game can still be played.
    may_be_cropped = False  # A small picture may show only the cells round the last move.

    def __init__(self, node: Any) -> None:
        self.node = node

    # The picture.

    @cached_property
    def diagram(self) -> Diagram | None:
        """None for a game that is shown as text."""
        try:
            return _diagram_of(self.node)
        except Exception as error:
            self._note(error)
            return None

    def cell_of(self, move: Move) -> int | None:
        """None for a move that is made at no cell, such as a pass."""
        if self.diagram is None or not hasattr(self.node, "place"):
            return None
        try:
            return _cell_at(self.node.place(move), self.diagram.plan, f"place({quote(move)})")
        except Exception as error:
            self._note(error)
            return None

    def cells_of(self, moves: Iterable[Move]) -> tuple[int, ...]:
        return tuple(cell for cell in map(self.cell_of, moves) if cell is not None)

    @cached_property
    def moves_at(self) -> dict[int | None, list[Move]]:
        """The legal moves, by the cell at which each is made."""
        found: dict[int | None, list[Move]] = {}
        for move in () if self.node.is_over else self.node.moves:
            found.setdefault(self.cell_of(move), []).append(move)
        return found

    def target_of(self, cell: int) -> int:
        """The cell that a click on this one means."""
        return cell

    def in_reading_order(self) -> list[Move]:
        """Its moves, from left to right in a picture."""
        return list(self.node.moves)

    def _note(self, error: Exception) -> None:
        self.fault = f"Cannot draw its grid: {type(error).__name__}: {error}"

    # The words.

    @property
    def text(self) -> str:
        return str(self.node)

    @property
    def game_name(self) -> str:
        return type(self.node).__name__

    @property
    def label(self) -> str:
        """A few letters to know it by."""
        return self.game_name

    @property
    def heading(self) -> str:
        """What a player must not miss, before the rules."""
        return f"{self.game_name}."

    @property
    def rules_line(self) -> str:
        """It may be empty."""
        docstring = cleandoc(type(self.node).__doc__ or "")
        if docstring.startswith(f"{self.game_name}("):  # Python's own, which lists the fields.
            return ""
        first_paragraph, *_ = docstring.split("\n\n")
        return " ".join(first_paragraph.split())

    @property
    def state(self) -> str:
        return "the end" if self.node.is_over else f"{side_name(self.node.turn)} to move"

    @property
    def winner(self) -> str:
        """ "X", "O" or "nobody", if a finished game has a word for it. Most have only a utility."""
        return ""

    @property
    def how_to_move(self) -> str:
        """What to type, if that can be said without a list of the moves."""
        return ""

    def name_of(self, move: Move) -> str:
        return str(self.node.move_name(move) if hasattr(self.node, "move_name") else move)

    def as_typed(self, move: Move) -> str:
        """What a player would type for it, which is also how a line of play is written."""
        return self.name_of(move)

    def in_words(self, moves: Sequence[Move], most: int = 12) -> str:
        """For a sentence: "a1, c1, a3"."""
        named = ", ".join(map(self.name_of, moves[:most]))
        return named if len(moves) <= most else f"{named} and {len(moves) - most} more"

    def read_move(self, given: Any) -> Move:
        """The move that is meant: itself, or its name."""
        if self.node.is_over:
            raise IllegalMoveError(f"Cannot play {quote(given)}: the game is over.")
        moves = moves_of(self.node)
        if isinstance(given, Hashable) and given in moves:
            return moves[moves.index(given)]
        by_name = {self.name_of(move): move for move in moves}
        if isinstance(given, str) and given.strip() in by_name:
            return by_name[given.strip()]
        raise IllegalMoveError(f"{quote(given)} is not a move here. Moves: {quote(list(by_name))}.")


def face_of(node: Any) -> Face:
    face: Face = node.own_face() if hasattr(node, "own_face") else Face(node)
    return face


def picture_of(node: Node) -> Face:
    """The face that stands for a node in a tree."""
    return face_of(getattr(node, "picture", None) or node)


def text_of(node: Node) -> str:
    """A node as a message writes it."""
    return face_of(node).text


def name_of_game(node: Node) -> str:
    """For a title: "3x3 k=3", "Ultimate", or the class of a game of your own."""
    return face_of(node).game_name


def move_name(node: Node, move: Move) -> str:
    return face_of(node).name_of(move)


def as_typed(start: Node, moves: Iterable[Move]) -> list[str]:
    """Moves that are played in turn from `start`."""
    node, names = start, []
    for move in moves:
        names.append(face_of(node).as_typed(move))
        node = node.after(move)
    return names


def read_move(node: Node, given: Any) -> Move:
    return face_of(node).read_move(given)


def _diagram_of(node: Any) -> Diagram | None:
    if "rows" not in dir(node):  # Unlike hasattr, dir() hides no error within a property.
        return None
    given = node.rows
    if not hasattr(node, "place") and not _holds_only_strings(given):
        return None  # A game may mean something else by `rows`, such as their number.
    shape, marks = _as_rectangle(given)
    has_blocks = "blocks" in dir(node) and _holds_only_strings(node.blocks)
    parts, blocks = _as_rectangle(node.blocks) if has_blocks else ((1, 1), ())
    if shape[0] % parts[0] or shape[1] % parts[1]:
        raise ValueError("its blocks do not divide its rows equally.")
    plan = Plan(shape, blocks=parts)
    places = node.final_line if "final_line" in dir(node) and node.is_over else ()
    line = (_cell_at(place, plan, "final_line") for place in places or ())
    return Diagram(plan, marks, blocks, tuple(cell for cell in line if cell is not None))


def _holds_only_strings(rows: Any) -> bool:
    if not isinstance(rows, list | tuple) or not rows:
        return False
    if not all(row and isinstance(row, list | tuple | str) for row in rows):
        return False
    return all(isinstance(mark, str | None) for row in rows for mark in row)


def _as_rectangle(given: Iterable[Iterable[Any]]) -> tuple[tuple[int, int], tuple[str, ...]]:
    """Its shape, and its marks in reading order. Short rows are filled up with free cells."""
    rows = [["" if mark is None else str(mark).strip() for mark in row] for row in given]
    width = max(map(len, rows), default=0)
    if not 0 < len(rows) * width <= MAX_CELLS:
        raise ValueError(f"it has {len(rows) * width:,} cells, and a grid has 1 to {MAX_CELLS}.")
    marks = [mark for row in rows for mark in row + [""] * (width - len(row))]
    return (len(rows), width), tuple(marks)


def _cell_at(place: Any, plan: Plan, source: str) -> int | None:
    if place is None:
        return None
    try:
        row, column = place
    except (TypeError, ValueError):
        raise ValueError(f"{source} gave {quote(place)}, not (row, column).") from None
    rows, columns = plan.shape
    return int(row * columns + column) if 0 <= row < rows and 0 <= column < columns else None
