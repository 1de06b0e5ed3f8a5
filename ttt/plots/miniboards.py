"""Many small boards in one Axes."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.path import Path

from ttt.drawing.sheet import FADED, Sheet, Tile, thumbnail, tiles_of
from ttt.node import Diagram, Node, Plan, face_of
from ttt.plots.canvas import MARKS, SQUARE, Canvas, moved
from ttt.trees.shapes import Point

FILLED = 0.92  # The share of a cell's side that its tile takes.


def draw_boards(
    ax: Axes,
    nodes: Iterable[Node],
    centres: Iterable[Point],
    size: float,
    highlights: Iterable[Collection[int]] = (),
) -> None:
    """Each node within a square of side `size`. The caller sets the limits, y downwards."""
    canvas, lit_cells = Canvas(), iter(highlights)
    for face, centre in zip(map(face_of, nodes), centres, strict=True):
        lit = next(lit_cells, ())
        if face.diagram:
            add_board(canvas, face.diagram, centre, size, highlight=lit)
        else:
            canvas.write(" ".join(face.text.split()), centre, size / 5, "ink", size)
    canvas.paint(ax)


def add_board(
    canvas: Canvas,
    diagram: Diagram,
    centre: Point,
    size: float,
    *,
    highlight: Collection[int] = (),
    faint: bool = False,
    font: float | None = None,
) -> None:
    """`font` is the size of any marks that are lettering. By default it follows the cells'."""
    sheet = thumbnail(diagram.plan)
    canvas.stamp(
        _ground(diagram.plan, diagram.blocks), centre, size, "tile" if faint else "grid", 5
    )
    for tile in tiles_of(diagram, sheet, highlight):
        if not (tile.mark or tile.is_lit):
            continue
        (x, y), share = _in_unit_square(tile, sheet)
        at, side = (centre[0] + x * size, centre[1] + y * size), share * size
        if tile.is_lit:
            canvas.stamp(SQUARE, at, FILLED * side, "glow", layer=6)
        if tile.mark in MARKS:
            colour = "draw" if faint else tile.mark.lower()
            canvas.stamp(MARKS[tile.mark], at, side, colour, layer=7)
        elif tile.mark.upper() in MARKS:
            canvas.stamp(MARKS[tile.mark.upper()], at, FADED * side, "muted", layer=7)
        elif tile.mark:
            ink = "muted" if faint else "ink"
            canvas.write(tile.mark, at, font or side / 2, ink, FILLED * side)


@lru_cache(maxsize=256)
def _ground(plan: Plan, blocks: tuple[str, ...]) -> Path:
    """The empty tiles as one path, which is far quicker to place than each of them."""
    sheet = thumbnail(plan)
    tiles = tiles_of(Diagram(plan, ("",) * plan.size, blocks), sheet, ())
    places = (_in_unit_square(tile, sheet) for tile in tiles)
    return Path.make_compound_path(*(moved(SQUARE, at, FILLED * side) for at, side in places))


def _in_unit_square(tile: Tile, sheet: Sheet) -> tuple[Point, float]:
    """Its centre and its side, with the whole sheet fitted round (0, 0)."""
    scale = 1 / max(sheet.width, sheet.height)
    x, y = tile.x + (tile.side - sheet.width) / 2, tile.y + (tile.side - sheet.height) / 2
    return (x * scale, y * scale), tile.side * scale


def draw_captioned(ax: Axes, diagram: Diagram, caption: str) -> None:
    """One board that fills the Axes."""
    canvas = Canvas()
    add_board(canvas, diagram, (0, 0), 1, highlight=diagram.line)
    canvas.write(caption, (0, 0.6), 0.07, "ink", 1.1)
    canvas.paint(ax)
    ax.set(xlim=(-0.6, 0.6), ylim=(0.7, -0.56), aspect="equal")
    ax.set_axis_off()
