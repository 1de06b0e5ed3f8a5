"""A grid of cells with their marks: all that a painter needs to know about a game."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from string import ascii_lowercase
from typing import NamedTuple

MAX_CELLS = 625


@dataclass(frozen=True)
class Plan:
    """The empty grid. Cells are numbered from 0, row by row from the top left, layer by layer."""

    shape: tuple[int, ...]
    gravity: bool = False  # A mark drops to the foot of its column.
    blocks: tuple[int, int] = (1, 1)  # Equal parts, down and across, such as Ultimate's boards.

    @cached_property
    def size(self) -> int:
        return prod(self.shape)

    @cached_property
    def grid(self) -> tuple[int, ...]:
        """The shape in four dimensions, the last two its rows and columns."""
        return (1,) * (4 - len(self.shape)) + self.shape

    @property
    def has_blocks(self) -> bool:
        return self.blocks != (1, 1)

    @property
    def block_shape(self) -> tuple[int, int]:
        """The rows and columns of one block."""
        *_, rows, columns = self.grid
        down, across = self.blocks
        return rows // down, columns // across

    def block_of(self, cell: int) -> int:
        """Blocks are numbered as cells are."""
        row, column = divmod(cell, self.grid[-1])
        rows, columns = self.block_shape
        return row // rows * self.blocks[1] + column // columns

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each cell's label: "b3" in 2D, "2b3" on layer 2, "1.2b3" on layer 2 of block 1."""
        names = []
        for point in product(*map(range, self.shape)):
            if len(point) == 1:  # A board of one dimension is a single row.
                point = (0, *point)
            *layer, row, column = point
            prefix = ".".join(str(at + 1) for at in layer)
            names.append(f"{prefix}{column_name(column)}{row + 1}")
        return tuple(names)


class Diagram(NamedTuple):
    plan: Plan
    marks: tuple[str, ...]  # "" is a free cell, and "x" or "o" a faded mark.
    blocks: tuple[str, ...] = ()  # Who has won each, if the plan has any.
    line: tuple[int, ...] = ()  # The cells that ended the game.

    @property
    def words(self) -> set[str]:
        """X and O are drawn at any size. Other marks are lettering, which needs its room."""
        return set(self.marks) - {"", "X", "O", "x", "o"}


def column_name(column: int) -> str:
    """a to z, then aa, ab and so on, as in a spreadsheet."""
    rounds, letter = divmod(column, 26)
    if rounds == 0:
        return ascii_lowercase[letter]
    return column_name(rounds - 1) + ascii_lowercase[letter]
