"""What the four games share: a 3x3 square, as a string of nine marks with "." for a free cell."""

from collections.abc import Sequence
from functools import cache

FREE = "."
EMPTY = FREE * 9
ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
COLUMNS = ((0, 3, 6), (1, 4, 7), (2, 5, 8))
DIAGONALS = ((0, 4, 8), (2, 4, 6))
LINES = ROWS + COLUMNS + DIAGONALS


@cache  # There are few squares, and a search asks about them again and again.
def has_line(square: str, mark: str) -> bool:
    return any(square[a] == square[b] == square[c] == mark for a, b, c in LINES)


def line_of(square: str) -> list[int]:
    """The cells of every line of three X or three O."""
    lines = (line for line in LINES if {square[cell] for cell in line} in ({"X"}, {"O"}))
    return sorted({cell for line in lines for cell in line})


def free_cells(square: str) -> list[int]:
    return [cell for cell, mark in enumerate(square) if mark == FREE]


def marked(square: str, cell: int, mark: str) -> str:
    return square[:cell] + mark + square[cell + 1 :]


def rows_of(square: str) -> list[list[str]]:
    """Three rows, with "" for a free cell."""
    return [[square[cell].strip(FREE) for cell in row] for row in ROWS]


def label(row: int, column: int) -> str:
    """As on a board: "a1" is the top left."""
    return f"{'abcdefghi'[column]}{row + 1}"


def drawn(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(" ".join(mark or FREE for mark in row) for row in rows)
