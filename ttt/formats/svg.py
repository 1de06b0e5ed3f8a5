"""A position as a small SVG picture, which needs no plotting library."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import Any

from ttt.board.cells import cells_in
from ttt.board.position import Position
from ttt.formats.colours import LIGHT
from ttt.formats.sheet import Sheet, sheet_of

_MARGIN = 20  # Room for the coordinates.
# An image cannot ask for the page's theme, so its colours lie midway or let the page through.
_GREY = "#767F8A"
MARK_COLOURS = {"X": "#1583C7", "O": LIGHT.o}
_ON_ANY_GROUND = {
    "tile": 'fill="#8896A8" stroke="#8896A8" opacity=".2"',
    "glow": f'fill="#F5C518" fill-opacity=".3" stroke="{_GREY}" stroke-width="1.5"',
    "x": f'stroke="{MARK_COLOURS["X"]}"',
    "o": f'fill="none" stroke="{MARK_COLOURS["O"]}"',
}


def svg(
    position: Position,
    *,
    caption: str = "",
    highlight: Collection[int] = (),
    notes: Mapping[int, str] | None = None,
    cell_size: int = 40,
) -> str:
    """`highlight` frames cells; by default, the final line. `notes` are written in cells."""
    blocks, layers, rows, columns = position.rules.grid
    cells_across = max(blocks * rows, layers * columns)
    size = max(18, min(cell_size, 7 * cell_size // cells_across))  # Past 7 across, cells shrink.
    head = _MARGIN + (16 if len(position.rules.shape) > 2 else 0)
    sheet = sheet_of(position.rules, gap=((_MARGIN + 6) / size, (head + 6) / size))
    width = max(round(sheet.width * size) + _MARGIN + 10, 7 * len(caption) + 16)
    height = round(sheet.height * size) + head + (28 if caption else 10)
    margin = (width - sheet.width * size + _MARGIN - 10) / 2
    corners = [(x * size, y * size) for x, y in sheet.places]

    parts = [tiles(position, sheet, size, highlight or position.final_line, _ON_ANY_GROUND)]
    for layer in sheet.layers:
        left, top = corners[layer.cells[0]]
        if layer.title:
            parts.append(_text(left + columns * size / 2, top - 21, layer.title))
        for column, name in enumerate(sheet.column_names):
            parts.append(_text(left + (column + 0.5) * size, top - 5, name))
        for row, name in enumerate(sheet.row_names):
            parts.append(_text(left - 9, top + (row + 0.5) * size + 4, name))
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
        f'fill="{_GREY}" text-anchor="middle"><title>{position.text}</title>{"".join(parts)}</svg>'
    )


def image_tag(position: Position, **options: Any) -> str:
    """The picture as an <img>, since Jupyter strips inline SVG from untrusted notebooks."""
    source = b64encode(svg(position, **options).encode()).decode()
    return f'<img alt="{position.text}" src="data:image/svg+xml;base64,{source}">'


def _text(x: float, y: float, text: str, look: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{look}>{escape(text)}</text>'


def tiles(
    position: Position, sheet: Sheet, size: float, lit: Collection[int], paint: Mapping[str, str]
) -> str:
    """The cells and marks, from (0, 0). `paint` has an attribute for each of the four paths."""
    pen, inset = max(1.7, size / 10), max(1.5, round(size / 12))  # Its outline rounds a tile off.
    side, arm = f"{size - 2 * inset:g}", round(size / 4.2, 1)
    span, half = f"{2 * arm:g}", f"a{arm:g} {arm:g} 0 0 0 0 "

    def each(cells: Iterable[int], right: float, down: float, shape: str) -> str:
        places = (sheet.places[cell] for cell in cells)
        return "".join(f"M{x * size + right:g} {y * size + down:g}{shape}" for x, y in places)

    square, corner = f"h{side}v{side}h-{side}z", size / 2 - arm
    cross = f"l{span} {span}m0-{span}l-{span} {span}"
    paths = {
        "tile": each(range(position.rules.size), inset, inset, square),
        "glow": each(lit, inset, inset, square),
        "x": each(cells_in(position.x_bits), corner, corner, cross),
        "o": each(cells_in(position.o_bits), size / 2, corner, f"{half}{span}{half}-{span}"),
    }
    drawn = "".join(f'<path {paint[key]} d="{path}"/>' for key, path in paths.items() if path)
    return f'<g stroke-width="{pen:g}" stroke-linecap="round" stroke-linejoin="round">{drawn}</g>'
