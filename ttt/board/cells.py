"""Cells as people name them: a number, coordinates, or a label such as "b3"."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from ttt.board.rules import Rules
from ttt.checks import IllegalMoveError, is_whole, quote

Cell = int | str | Sequence[int]


class Cells(tuple[int, ...]):
    """A tuple known to hold cell numbers, so that (1, 2) is never taken for coordinates."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Cells(found) if isinstance(index, slice) else found


def cells_in(bits: int) -> Iterator[int]:
    """The cells of a bit set, ascending."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def column_name(column: int) -> str:
    """a to z, then aa, ab and so on, as in a spreadsheet."""
    rounds, letter = divmod(column, 26)
    if rounds == 0:
        return ascii_lowercase[letter]
    return column_name(rounds - 1) + ascii_lowercase[letter]


def column_numbers(rules: Rules, cells: Iterable[int]) -> list[int]:
    """Under gravity, how players name the moves on those cells: by column, from 1."""
    return sorted(cell % rules.shape[-1] + 1 for cell in cells)


@lru_cache(maxsize=64)
def labels(rules: Rules) -> tuple[str, ...]:
    """Each cell's label: "b3" in 2D, "2b3" on layer 2, "1.2b3" on layer 2 of block 1."""
    names = []
    for point in rules.coordinates:
        if len(point) == 1:  # A board of one dimension is a single row.
            point = (0, *point)
        *layer, row, column = point
        prefix = ".".join(str(at + 1) for at in layer)
        names.append(f"{prefix}{column_name(column)}{row + 1}")
    return tuple(names)


def list_cells(rules: Rules, cells: Iterable[int], most: int = 12) -> str:
    """Labels for a message: "a1, c1, a3"."""
    names = [labels(rules)[cell] for cell in cells]
    if len(names) <= most:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most} more"


def read_cell(rules: Rules, cell: Any) -> int:
    """The number of a cell that is given in any accepted way."""
    names = labels(rules)
    if is_whole(cell) and 0 <= cell < rules.size:
        return int(cell)
    if isinstance(cell, str) and (name := cell.strip().lower()) in names:
        return names.index(name)
    if isinstance(cell, tuple | list) and all(map(is_whole, cell)):
        point = tuple(cell)
        if point in rules.coordinates:
            return rules.coordinates.index(point)
    raise IllegalMoveError(
        f"{quote(cell)} is not a cell of this board. Use a label from {names[0]} to {names[-1]}, "
        f"a number from 0 to {rules.size - 1}, or coordinates up to {rules.coordinates[-1]}."
    )
