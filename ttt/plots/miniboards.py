"""Many small boards in one Axes."""

from collections.abc import Iterable
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.path import Path

from ttt.board import Position, Rules
from ttt.board.cells import cells_in
from ttt.formats.sheet import thumbnail
from ttt.plots.canvas import MARKS, SQUARE, Canvas, moved
from ttt.trees.shapes import Point


def draw_boards(
    ax: Axes, positions: Iterable[Position], centres: Iterable[Point], size: float
) -> None:
    """Each position within a square of side `size`. The caller sets the limits, y downwards."""
    canvas = Canvas()
    for position, centre in zip(positions, centres, strict=True):
        add_board(canvas, position, centre, size)
    canvas.paint(ax)


def add_board(
    canvas: Canvas,
    position: Position,
    centre: Point,
    size: float,
    *,
    highlight: Iterable[int] = (),
    faint: bool = False,
) -> None:
    tiles, offsets, cell_size = _geometry(position.rules)

    def place(cell: int) -> Point:
        return centre[0] + offsets[cell][0] * size, centre[1] + offsets[cell][1] * size

    canvas.stamp(tiles, centre, size, "tile" if faint else "grid", layer=5)
    for cell in highlight:
        canvas.stamp(SQUARE, place(cell), cell_size * size * 0.92, "glow", layer=6)
    for mark, bits in (("X", position.x_bits), ("O", position.o_bits)):
        colour = "draw" if faint else mark.lower()
        for cell in cells_in(bits):
            canvas.stamp(MARKS[mark], place(cell), cell_size * size, colour, layer=7)


@lru_cache(maxsize=32)
def _geometry(rules: Rules) -> tuple[Path, list[Point], float]:
    """The empty board within a unit square, each cell's centre, and a cell's side."""
    sheet = thumbnail(rules)
    side = 1 / max(sheet.width, sheet.height)
    left, top = (sheet.width - 1) / 2, (sheet.height - 1) / 2
    offsets = [((x - left) * side, (y - top) * side) for x, y in sheet.places]
    tiles = Path.make_compound_path(*(moved(SQUARE, at, side * 0.92) for at in offsets))
    return tiles, offsets, side


def draw_captioned(ax: Axes, position: Position, caption: str) -> None:
    """One board that fills the Axes."""
    canvas = Canvas()
    add_board(canvas, position, (0, 0), 1, highlight=position.final_line)
    canvas.write(caption, (0, 0.6), 0.07, "ink", 1.1)
    canvas.paint(ax)
    ax.set(xlim=(-0.6, 0.6), ylim=(0.7, -0.56), aspect="equal")
    ax.set_axis_off()
