"""A game with `rows`, as a small grid round its own centre."""

from collections import defaultdict
from typing import NamedTuple

from ttt.formats.grids import Rows
from ttt.trees.shapes import Drawable, Point, Stamps, Text, text_width

MARKS = ("X", "O")
SEAM = 3  # Between two blocks.
FADED = 0.65  # A faded mark is smaller too, so that colour never speaks alone.


class Grid(NamedTuple):
    shapes: list[Drawable]
    width: float
    height: float


def grid_of(rows: Rows, blocks: Rows | None, lit: tuple[int, int] | None, faint: bool) -> Grid:
    """`lit` is the row and column of the last move. A block that is won is one large mark."""
    blocks = blocks or [[""]]
    down, across = len(rows), max(map(len, rows))
    block_rows, block_columns = max(1, down // len(blocks)), max(1, across // len(blocks[0]))
    cell = _cell_size(rows)
    width = across * cell + (across - 1) // block_columns * SEAM
    height = down * cell + (down - 1) // block_rows * SEAM

    def centre(row: float, column: float) -> Point:
        x = (column + 0.5) * cell + column // block_columns * SEAM
        y = (row + 0.5) * cell + row // block_rows * SEAM
        return x - width / 2, y - height / 2

    tiles: dict[tuple[str, float], list[Point]] = defaultdict(list)  # By colour and side.
    marks: dict[tuple[str, str, float], list[Point]] = defaultdict(list)  # And by figure.
    words: list[Drawable] = []

    def fill(at: Point, side: float, text: str, is_lit: bool) -> None:
        tiles["glow" if is_lit and not faint else "tile", side].append(at)
        if text in MARKS:
            marks[text, "muted" if faint else text.lower(), side].append(at)
        elif text.upper() in MARKS:
            marks[text.upper(), "muted", FADED * side].append(at)
        elif text:
            words.append(Text(*at, text, "muted" if faint else "ink"))

    won = {
        (row, column): winner
        for row, winners in enumerate(blocks)
        for column, winner in enumerate(winners)
        if winner in MARKS
    }
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if (row // block_rows, column // block_columns) not in won:
                fill(centre(row, column), cell, text, lit == (row, column))
    lit_block = lit and (lit[0] // block_rows, lit[1] // block_columns)
    for (row, column), winner in won.items():
        middle = centre((row + 0.5) * block_rows - 0.5, (column + 0.5) * block_columns - 0.5)
        fill(middle, cell * min(block_rows, block_columns), winner, lit_block == (row, column))

    shapes: list[Drawable] = [Stamps("tile", *paint, tuple(at)) for paint, at in tiles.items()]
    shapes += [Stamps(*paint, tuple(at)) for paint, at in marks.items()]
    return Grid([*shapes, *words], width, height)


def _cell_size(rows: Rows) -> float:
    """X and O are drawn at any size. Other marks are lettering, which needs its room."""
    words = {text for row in rows for text in row if text and text.upper() not in MARKS}
    if words:
        return max(18, round(max(map(text_width, words))) + 4)
    return max(10, min(16, 64 // max(len(rows), *map(len, rows))))
