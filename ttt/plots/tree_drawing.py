"""The painter for notebook cells and paper."""

from matplotlib.axes import Axes
from matplotlib.patches import BoxStyle
from matplotlib.path import Path

from ttt.drawing.sheet import thumbnail
from ttt.plots.canvas import Canvas, polygon
from ttt.plots.miniboards import add_board
from ttt.trees.layout import Layout
from ttt.trees.scene import Sketch
from ttt.trees.shapes import FONT, Box, Drawable, Line, MiniBoard, Point, Text, text_width


def draw(ax: Axes, root: Sketch, layout: Layout) -> None:
    """Fits the picture into the Axes, whose data coordinates become those of the layout."""
    canvas = Canvas()
    for shape in layout.backdrop:
        _add(canvas, shape, (0, 0))
    for piece in layout.pieces(root):
        if piece.edge:
            _add(canvas, piece.edge, (0, 0))
        for shape in piece.glyph.shapes:
            _add(canvas, shape, (piece.x, piece.y))
    canvas.paint(ax)
    ax.set(xlim=(0, layout.width), ylim=(layout.height, 0), aspect="equal")
    ax.set_axis_off()


def _add(canvas: Canvas, shape: Drawable, at: Point) -> None:
    match shape:
        case Text(x, y, text, colour, typed=True):
            canvas.type(text, (at[0] + x, at[1] + y), FONT, colour)
        case Text(x, y, text, colour, bold):
            room = text_width(text, bold)
            canvas.write(text, (at[0] + x, at[1] + y), FONT, colour, room, bold)
        case Box(x, y, width, height, fill, stroke, pen, radius):
            if width == height == 2 * radius:
                path = Path.circle((x, y), radius)
            else:
                path = BoxStyle.Round(0, radius)(x - width / 2, y - height / 2, width, height, 1)
            canvas.outline(path, at, fill, stroke, pen)
        case Line(points, stroke, pen, fill, dashed, curved):
            middle = [Path.CURVE4 if curved else Path.LINETO] * (len(points) - 2)
            codes = [Path.MOVETO, *middle, Path.LINETO]
            path = polygon(points) if fill else Path(points, codes)
            canvas.outline(path, at, fill, stroke, pen, dashed)
        case MiniBoard(x, y, diagram, cell, lit, faint):
            sheet, centre = thumbnail(diagram.plan), (at[0] + x, at[1] + y)
            size = cell * max(sheet.width, sheet.height)
            add_board(canvas, diagram, centre, size, highlight=lit, faint=faint, font=FONT)
