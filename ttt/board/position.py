"""An immutable position: the marks on a board and the side to move."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar

from ttt.board.cells import Cell, cells_in, column_numbers, read_cell
from ttt.board.estimates import balance_of_lines, promise_of
from ttt.board.face import BoardFace, GravityFace
from ttt.board.rules import Rules
from ttt.board.symmetry import Symmetry, least_image
from ttt.checks import IllegalMoveError, quote
from ttt.node import OTHER, Face, Moves, column_name, face_of

WIN, DRAW, LOSS = 100, 0, -100


@dataclass(frozen=True, slots=True)
class Position:
    """Make one with `Rules.start`, `Position.parse` or `after`."""

    rules: Rules
    x_bits: int  # Bit n is set when cell n holds an X.
    o_bits: int
    turn: str
    winner: str | None
    is_over: bool

    @staticmethod
    def parse(
        board: Any,
        rules: Rules | None = None,
        *,
        turn: str | None = None,
        marks: str | tuple[str, ...] | None = None,
    ) -> Position:
        """Read a position from text such as "XO./.X./..O", from lists, or from an array.

        `marks` are those that stand for X and O, and perhaps for a free cell, as in "RY".
        """
        from ttt.reading.notation import read_position

        return read_position(board, rules, turn, marks)

    @property
    def moves(self) -> tuple[int, ...]:
        """The cells that can be marked, ascending; none once the game is over."""
        if self.is_over:
            return ()
        return _as_cells(self.playable_bits)

    @property
    def playable_bits(self) -> int:
        """The free cells; under gravity, only those with no free cell beneath."""
        free = self.rules.all_bits - self.x_bits - self.o_bits
        if self.rules.gravity:
            _, columns = self.rules.shape
            above_a_free_cell = free >> columns
            return free & ~above_a_free_cell
        return free

    def landing(self, column: int) -> int:
        """Under gravity, the cell on which a mark lands in `column`, which counts from 0."""
        _, columns = self.rules.shape
        open_columns = {cell % columns: cell for cell in cells_in(self.playable_bits)}
        if column in open_columns and not self.is_over:
            return open_columns[column]
        if column not in range(columns):
            raise IllegalMoveError(f"{quote(column)} is not a column. Use 0 to {columns - 1}.")
        raise IllegalMoveError(self._column_refusal(column))

    def after(self, cell: Cell) -> Position:
        """The position once the side to move has marked `cell`."""
        rules, x_bits, o_bits = self.rules, self.x_bits, self.o_bits
        if type(cell) is not int or not 0 <= cell < rules.size:  # A plain number needs no reading.
            cell = read_cell(rules, cell)
        bit = 1 << cell
        if self.is_over or (x_bits | o_bits) & bit:
            raise IllegalMoveError(self._refusal(cell))
        if rules.gravity and not self.playable_bits & bit:
            raise IllegalMoveError(self._refusal(cell))
        if self.turn == "X":
            mine = x_bits = x_bits | bit
        else:
            mine = o_bits = o_bits | bit
        opponent = OTHER[self.turn]
        for line in rules.masks_through[cell]:
            if (mine & line) == line:
                winner = opponent if rules.misere else self.turn
                return Position(rules, x_bits, o_bits, opponent, winner, True)
        is_full = (x_bits | o_bits) == rules.all_bits
        return Position(rules, x_bits, o_bits, opponent, None, is_full)

    @property
    def utility(self) -> int:
        """What a finished game is worth to the side to move."""
        if self.winner is None:
            return DRAW
        return WIN if self.winner == self.turn else LOSS

    @property
    def ply(self) -> int:
        """The number of marks on the board."""
        return (self.x_bits | self.o_bits).bit_count()

    @property
    def sides(self) -> tuple[int, int]:
        """The bit sets of the side to move and of its opponent."""
        return (self.x_bits, self.o_bits) if self.turn == "X" else (self.o_bits, self.x_bits)

    def bits_of(self, side: str) -> int:
        return self.x_bits if side == "X" else self.o_bits

    @property
    def marks(self) -> tuple[str | None, ...]:
        """Each cell's mark or None, in cell order."""
        return _marks(self.rules.size, self.x_bits, self.o_bits)

    @property
    def final_line(self) -> tuple[int, ...]:
        """The cells of the run, or runs, that ended the game."""
        if self.winner is None:
            return ()
        made = self.bits_of(OTHER[self.turn])
        runs = (line for line in self.rules.line_masks if (made & line) == line)
        return tuple(sorted({cell for line in runs for cell in cells_in(line)}))

    @property
    def text(self) -> str:
        """Rows joined by "/", layers by "//", and the blocks of a 4D board by "///"."""
        parts = [mark or "." for mark in self.marks]
        # Join cells into rows with no slash, then rows into layers with one, and so on.
        for slashes, side in enumerate(reversed(self.rules.shape)):
            groups = [parts[start : start + side] for start in range(0, len(parts), side)]
            parts = [("/" * slashes).join(group) for group in groups]
        return parts[0]

    # What a search may ask of a node, beyond the rules: see ttt.node.

    win_value: ClassVar[int] = WIN

    def canonical(self) -> tuple[Position, Symmetry]:
        """The one position that stands for all its twins, and the symmetry that leads to it."""
        x_bits, o_bits, symmetry = least_image(self.rules, self.x_bits, self.o_bits)
        return Position(self.rules, x_bits, o_bits, self.turn, self.winner, self.is_over), symmetry

    def promising_moves(self) -> list[int]:
        """Wins, then blocks, then the busiest cells. Under misère, the reverse."""
        promise = partial(promise_of, self.rules, *self.sides)
        return sorted(self.moves, key=promise, reverse=not self.rules.misere)

    def guess(self) -> int:
        """The balance of open lines, kept short of a real win or loss."""
        balance = balance_of_lines(self.rules, *self.sides, self.playable_bits)
        return max(LOSS + 1, min(WIN - 1, balance))

    @property
    def plies_left(self) -> int:
        return 0 if self.is_over else self.rules.size - self.ply

    def move_name(self, move: int) -> str:
        return self.rules.plan.labels[move]

    def fresh_start(self, first: str) -> Position:
        return self.rules.start(first)

    def own_face(self) -> Face:
        return GravityFace(self) if self.rules.gravity else BoardFace(self)

    def __hash__(self) -> int:
        return hash((self.x_bits, self.o_bits, self.turn == "X"))

    def __getitem__(self, cell: Cell) -> str | None:
        bit = 1 << read_cell(self.rules, cell)
        if self.x_bits & bit:
            return "X"
        return "O" if self.o_bits & bit else None

    __iter__ = None  # Otherwise Python would loop through __getitem__ until it raised.

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For `np.asarray`: the board in its own shape, with 1 for X, -1 for O and 0 if free."""
        import numpy as np

        if dtype is not None and np.dtype(dtype) == object:  # An array of positions themselves.
            holder = np.empty((), object)
            holder[()] = self
            return holder
        numbers = [{"X": 1, "O": -1, None: 0}[mark] for mark in self.marks]
        return np.array(numbers, dtype).reshape(self.rules.shape)

    def __repr__(self) -> str:
        return f"<Position {self.text} ({self.rules}): {face_of(self).state}>"

    def _repr_svg_(self) -> str:
        from ttt.drawing.svg import svg

        return svg(face_of(self), caption=face_of(self).state)

    def _refusal(self, cell: int) -> str:
        label = self.rules.plan.labels[cell]
        if self.is_over:
            return f"Cannot play {label}: the game is over ({face_of(self).state})."
        if not self.rules.gravity:
            free = face_of(self).in_words(self.moves)
            return f"Cell {label} is taken by {self[cell]}. Free cells: {free}."
        _, column = self.rules.coordinates[cell]
        if self[0, column]:
            return self._column_refusal(column)
        fault = f"is taken by {self[cell]}" if self[cell] else "has a free cell beneath it"
        landing = self.move_name(self.landing(column))
        return f"Cell {label} {fault}. In that column a mark lands on {landing}; row 1 is the top."

    def _column_refusal(self, column: int) -> str:
        name = f"{column + 1} ({column_name(column)})"
        if self.is_over:
            return f"Cannot play column {name}: the game is over ({face_of(self).state})."
        numbers = column_numbers(self.rules, self.moves)
        return f"Column {name} is full. Open columns: {', '.join(map(str, numbers))}."


def check_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise ValueError(
            f"{quote(position)} is not a Position. "
            'Make one with ttt.Rules(3).start() or ttt.Position.parse("XO./.X./..O").'
        )
    return position


@lru_cache(maxsize=4096)
def _as_cells(bits: int) -> tuple[int, ...]:
    return Moves(cells_in(bits))


@lru_cache(maxsize=8)  # A heuristic may ask for `node.marks[cell]` hundreds of times in a row.
def _marks(size: int, x_bits: int, o_bits: int) -> tuple[str | None, ...]:
    marks: list[str | None] = [None] * size
    for side, bits in (("X", x_bits), ("O", o_bits)):
        for cell in cells_in(bits):
            marks[cell] = side
    return tuple(marks)
