"""Cells as people name them: a number, coordinates, or a label such as "b3"."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ttt.board.rules import Rules
from ttt.checks import IllegalMoveError, is_whole, quote

Cell = int | str | Sequence[int]


def cells_in(bits: int) -> Iterator[int]:
    """The cells of a bit set, ascending."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def column_numbers(rules: Rules, cells: Iterable[int]) -> list[int]:
    """Under gravity, how players name the moves on those cells: by column, from 1."""
    return sorted({cell % rules.shape[-1] + 1 for cell in cells})


def read_cell(rules: Rules, cell: Any) -> int:
    """The number of a cell that is given in any accepted way."""
    names = rules.plan.labels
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
