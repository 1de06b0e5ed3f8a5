"""A face as a small SVG picture, which needs no plotting library."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Mapping
from html import escape
from typing import Any

from ttt.drawing.colours import LIGHT
from ttt.drawing.sheet import FADED, Sheet, sheet_of, tiles_of
from ttt.node import Diagram, Face

_MARGIN = 20  # Room for the coordinates.
_LETTER = 10  # Room for a letter in a cell.
# An image cannot ask for the page's theme, so its colours lie midway or let the page through.
_GREY = "#767F8A"
MARK_COLOURS = {"X": "#1583C7", "O": "#CC5A00"}
_ON_ANY_GROUND = {
    "tile": 'fill="#8896A8" stroke="#8896A8" opacity=".2"',
    # Opaque, since over a dark page a tint comes out as dark as the marks.
    "glow": f'fill="{LIGHT.glow}" stroke="{_GREY}" stroke-width="1.5"',
    "x": f'stroke="{MARK_COLOURS["X"]}"',
    "o": f'fill="none" stroke="{MARK_COLOURS["O"]}"',
    "faded": f'fill="none" stroke="{_GREY}"',
    "word": 'font-size="14" font-weight="bold"',
}


def svg(
    face: Face,
    *,
    caption: str = "",
    highlight: Collection[int] = (),
    notes: Mapping[int, str] | None = None,
    cell_size: int = 40,
) -> str:
    """`highlight` frames cells; by default, the final line. `notes` are written in cells."""
    diagram = face.diagram
    assert diagram, "A game that has no grid is shown as text."
    stacks, layers, rows, columns = diagram.plan.grid
    cells_across = max(stacks * rows, layers * columns)
    size = max(18, min(cell_size, 7 * cell_size // cells_across))  # Past 7 across, cells shrink.
    if diagram.words:
        size = max(size, _LETTER * max(map(len, diagram.words)) + 8)
    head = _MARGIN + (16 if len(diagram.plan.shape) > 2 else 0)
    sheet = sheet_of(diagram.plan, gap=((_MARGIN + 6) / size, (head + 6) / size))
    width = max(round(sheet.width * size) + _MARGIN + 10, 7 * len(caption) + 16)
    height = round(sheet.height * size) + head + (28 if caption else 10)
    margin = (width - sheet.width * size + _MARGIN - 10) / 2
    corners = [(x * size, y * size) for x, y in sheet.places]

    parts = [tiles(diagram, sheet, size, highlight or diagram.line, _ON_ANY_GROUND)]
    for layer in sheet.layers:
        left, top = corners[layer.cells[0]]
        if layer.title:
            parts.append(_text(left + columns * size / 2, top - 21, layer.title))
        for column, name in enumerate(sheet.column_names):
            parts.append(_text(corners[layer.cells[column]][0] + size / 2, top - 5, name))
        for row, name in enumerate(sheet.row_names):
            _, y = corners[layer.cells[row * columns]]
            parts.append(_text(left - 9, y + size / 2 + 4, name))
    for cell, note in (notes or {}).items():
        left, top = corners[cell]
        chip = f'x="{left + 4:g}" y="{top + size * 0.3:g}" width="{size - 8}"'
        chip += f' height="{size * 0.4:g}"'
        # On a chip of its own, since grey on a glow is too faint to read.
        parts.append(f'<rect {chip} rx="3" fill="{LIGHT.tile}"/>')
        look = f' font-size="{size * 0.29:.0f}" font-weight="bold" fill="{LIGHT.ink}"'
        parts.append(_text(left + size / 2, top + size * 0.6, note, look))
    if caption:
        parts.append(_text(width / 2 - margin, height - head - 9, caption))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="{-margin:g} {-head} {width} {height}" font-family="sans-serif" font-size="12" '
        f'fill="{_GREY}" text-anchor="middle"><title>{escape(face.text)}</title>'
        f"{''.join(parts)}</svg>"
    )


def image_tag(face: Face, **options: Any) -> str:
    """The picture as an <img>, since Jupyter strips inline SVG from untrusted notebooks."""
    source = b64encode(svg(face, **options).encode()).decode()
    return f'<img alt="{escape(face.text)}" src="data:image/svg+xml;base64,{source}">'


def _text(x: float, y: float, text: str, look: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{look}>{escape(text)}</text>'


def tiles(
    diagram: Diagram, sheet: Sheet, size: float, lit: Collection[int], paint: Mapping[str, str]
) -> str:
    """The cells and marks, from (0, 0). `paint` has the attributes of each kind of shape."""
    inset = max(1.5, round(size / 12))  # Its outline rounds a tile off.
    grounds: dict[str, list[str]] = {"tile": [], "glow": []}
    marks: dict[tuple[str, float], list[str]] = defaultdict(list)  # By paint and by side.
    words = []
    for tile in tiles_of(diagram, sheet, lit):
        x, y, side = tile.x * size, tile.y * size, tile.side * size
        inner = f"{side - 2 * inset:g}"
        square = f"M{x + inset:g} {y + inset:g}h{inner}v{inner}h-{inner}z"
        grounds["tile"].append(square)
        if tile.is_lit:
            grounds["glow"].append(square)
        x, y = x + side / 2, y + side / 2
        if tile.mark in ("X", "O"):
            marks[tile.mark.lower(), side].append(_mark(tile.mark, x, y, side))
        elif tile.mark in ("x", "o"):
            marks["faded", side].append(_mark(tile.mark.upper(), x, y, FADED * side))
        elif tile.mark:
            words.append(_text(x, y + 5, tile.mark, f" {paint['word']}"))
    drawn = [f'<path {paint[key]} d="{"".join(path)}"/>' for key, path in grounds.items() if path]
    for (key, side), path in marks.items():
        pen = "" if side == size else f' stroke-width="{_pen(side):g}"'
        drawn.append(f'<path {paint[key]}{pen} d="{"".join(path)}"/>')
    look = f'stroke-width="{_pen(size):g}" stroke-linecap="round" stroke-linejoin="round"'
    return f"<g {look}>{''.join(drawn + words)}</g>"


def _pen(side: float) -> float:
    return max(1.7, side / 10)


def _mark(mark: str, x: float, y: float, side: float) -> str:
    """The path of an X or an O, round its centre."""
    arm = round(side / 4.2, 1)
    span, half = f"{2 * arm:g}", f"a{arm:g} {arm:g} 0 0 0 0 "
    if mark == "X":
        return f"M{x - arm:g} {y - arm:g}l{span} {span}m0-{span}l-{span} {span}"
    return f"M{x:g} {y - arm:g}{half}{span}{half}-{span}"
