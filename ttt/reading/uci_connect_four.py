"""The order of the UCI Connect-4 data, whose 42 cells run a column at a time, from the foot."""

from collections.abc import Sequence
from typing import TypeVar

from ttt.board.rules import Rules
from ttt.reading.errors import AmbiguousBoardError
from ttt.reading.marks import FREE, symbol

ROWS, COLUMNS = 6, 7
HEADERS = [f"{column}{row}" for column in "abcdefg" for row in range(1, ROWS + 1)]

Cell = TypeVar("Cell")


def has_its_board(rules: Rules | None) -> bool:
    return rules is not None and rules.gravity and rules.shape == (ROWS, COLUMNS)


def suggestion_for(cells: int) -> str:
    """The end of a sentence that asks for the rules."""
    return ', as in rules="connect four"' if cells == len(HEADERS) else ""


def has_its_letters(cells: Sequence[object]) -> bool:
    letters = {str(cell).lower() for cell in cells}
    return len(cells) == len(HEADERS) and "b" in letters and letters <= set("xob")


def by_rows(cells: Sequence[Cell]) -> list[Cell]:
    """From its order to ours, which is a row at a time, from the top."""
    return [cell for row in reversed(range(ROWS)) for cell in cells[row::ROWS]]


def is_its_order(ours: Sequence[Sequence[object]], its: Sequence[Sequence[object]]) -> bool:
    """Given the same boards as each order reads them: gravity has to tell which is meant."""
    floating_in_ours, floating_in_its = (sum(map(_floats, boards)) for boards in (ours, its))
    if floating_in_ours == floating_in_its == 0 and ours != its:
        raise AmbiguousBoardError(
            "Its cells could run by rows from the top, or by columns from the foot as UCI's do.",
            "Put / between the rows, or in a file give it UCI's headers, a1,a2 to g6.",
            "cells",
        )
    return floating_in_its < floating_in_ours


def _floats(cells: Sequence[object]) -> bool:
    is_free = [symbol(cell) in (FREE, 0) for cell in cells]
    pairs = zip(is_free, is_free[COLUMNS:], strict=False)
    return any(beneath and not above for above, beneath in pairs)
