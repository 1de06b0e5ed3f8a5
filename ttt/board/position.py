"""An immutable position: the marks on a board and the side to move."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ttt.board.cells import Cell, Cells, cells_in, labels, list_cells, read_cell
from ttt.board.errors import IllegalMoveError, quote
from ttt.board.rules import Rules

WIN, DRAW, LOSS = 100, 0, -100
OTHER = {"X": "O", "O": "X"}


def _read_only(slot: str) -> Any:
    return property(attrgetter(slot))


class Position:
    """Make one with `Rules.start`, `Position.parse` or `after`."""

    # Read-only views of private slots: a frozen dataclass takes three times as long to make.
    __slots__ = ("_is_over", "_o", "_rules", "_turn", "_winner", "_x")

    def __init__(
        self, rules: Rules, x_bits: int, o_bits: int, turn: str, winner: str | None, is_over: bool
    ) -> None:
        self._rules, self._x, self._o = rules, x_bits, o_bits
        self._turn, self._winner, self._is_over = turn, winner, is_over

    rules: Rules = _read_only("_rules")
    x_bits: int = _read_only("_x")  # Bit n is set when cell n holds an X.
    o_bits: int = _read_only("_o")
    turn: str = _read_only("_turn")
    winner: str | None = _read_only("_winner")
    is_over: bool = _read_only("_is_over")

    @staticmethod
    def parse(board: Any, rules: Rules | None = None, *, turn: str | None = None) -> Position:
        """Read a position from text such as "XO./.X./..O", from lists, or from an array."""
        from ttt.board.notation import parse

        return parse(board, rules, turn)

    @property
    def moves(self) -> tuple[int, ...]:
        """The free cells, ascending; none once the game is over."""
        return () if self._is_over else _as_cells(self._rules.all_bits ^ self._x ^ self._o)

    def after(self, cell: Cell) -> Position:
        """The position once the side to move has marked `cell`."""
        rules, x_bits, o_bits = self._rules, self._x, self._o
        if type(cell) is not int or not 0 <= cell < rules.size:
            cell = read_cell(rules, cell)
        bit = 1 << cell
        if self._is_over or (x_bits | o_bits) & bit:
            raise IllegalMoveError(self._refusal(cell))
        if self._turn == "X":
            mine, turn = (x_bits := x_bits | bit), "O"
        else:
            mine, turn = (o_bits := o_bits | bit), "X"
        for line in rules.masks_through[cell]:
            if mine & line == line:
                winner = turn if rules.misere else self._turn
                return Position(rules, x_bits, o_bits, turn, winner, True)
        return Position(rules, x_bits, o_bits, turn, None, x_bits | o_bits == rules.all_bits)

    @property
    def utility(self) -> int:
        """What a finished game is worth to the side to move."""
        if self._winner is None:
            return DRAW
        return WIN if self._winner == self._turn else LOSS

    @property
    def ply(self) -> int:
        """The number of marks on the board."""
        return (self._x | self._o).bit_count()

    @property
    def sides(self) -> tuple[int, int]:
        """The bit sets of the side to move and of its opponent."""
        return (self._x, self._o) if self._turn == "X" else (self._o, self._x)

    @property
    def marks(self) -> tuple[str | None, ...]:
        """Each cell's mark or None, in cell order."""
        return tuple(
            "X" if self._x >> cell & 1 else "O" if self._o >> cell & 1 else None
            for cell in range(self._rules.size)
        )

    @property
    def final_line(self) -> tuple[int, ...]:
        """The cells of the run, or runs, that ended the game."""
        if self._winner is None:
            return ()
        _, made = self.sides
        runs = (line for line in self._rules.line_masks if made & line == line)
        return tuple(sorted({cell for line in runs for cell in cells_in(line)}))

    @property
    def text(self) -> str:
        """Rows joined by "/", layers by "//", and the blocks of a 4D board by "///"."""
        parts = [mark or "." for mark in self.marks]
        for slashes, side in enumerate(reversed(self._rules.shape)):
            parts = [("/" * slashes).join(parts[i : i + side]) for i in range(0, len(parts), side)]
        return parts[0]

    @property
    def key(self) -> Hashable:
        """What makes positions equal, as plain data that is quick to hash."""
        return self._x, self._o, self._turn, self._rules.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.key == other.key

    def __hash__(self) -> int:
        return hash((self._x, self._o, self._turn == "X"))

    def __getitem__(self, cell: Cell) -> str | None:
        bit = 1 << read_cell(self._rules, cell)
        return "X" if self._x & bit else "O" if self._o & bit else None

    __iter__ = None  # Otherwise Python would loop through __getitem__ until it raised.

    def __repr__(self) -> str:
        return f"<Position {self.text} ({self._rules}): {describe(self)}>"

    def _repr_svg_(self) -> str:
        from ttt.board.picture import svg

        return svg(self, caption=describe(self))

    def _refusal(self, cell: int) -> str:
        label = labels(self._rules)[cell]
        if self._is_over:
            return f"Cannot play {label}: the game is over ({describe(self)})."
        free = list_cells(self._rules, self.moves)
        return f"Cell {label} is taken by {self[cell]}. Free cells: {free}."


def describe(position: Position) -> str:
    """ "X to move", "O wins" or "draw"."""
    if position.winner:
        return f"{position.winner} wins"
    return "draw" if position.is_over else f"{position.turn} to move"


def read_mark(mark: object, argument: str) -> str:
    if not isinstance(mark, str) or mark.upper() not in OTHER:
        raise ValueError(f'{argument} must be "X" or "O", not {quote(mark)}.')
    return mark.upper()


def check_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise ValueError(
            f"{quote(position)} is not a Position. "
            'Make one with ttt.Rules(3).start() or ttt.Position.parse("XO./.X./..O").'
        )
    return position


@lru_cache(maxsize=4096)
def _as_cells(bits: int) -> tuple[int, ...]:
    return Cells(cells_in(bits))
