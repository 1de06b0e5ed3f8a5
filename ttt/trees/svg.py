"""The painter for widgets and saved pages."""

from functools import lru_cache
from html import escape
from urllib.parse import quote

from ttt.drawing.colours import LIGHT
from ttt.drawing.sheet import thumbnail
from ttt.drawing.svg import tiles
from ttt.node import Move
from ttt.trees.glyphs import ACCENTS
from ttt.trees.layout import Layout, Piece
from ttt.trees.scene import Gap, Sketch
from ttt.trees.shapes import FONT, Box, Drawable, Line, MiniBoard, Text

COLOURS = ("ink", "muted", "tile", "glow", "paper", "x", "o", "good", "bad", "path")
# A class for each fill and stroke, such as f-ink. A page that sets no variables gets LIGHT.
STYLE = ".ttt-tree text{white-space:pre}" + "".join(
    f".ttt-tree .{prefix}-{name}{{{kind}:var(--ttt-{name},{LIGHT.by_css_name()[name]})}}"
    for name in COLOURS
    for prefix, kind in (("f", "fill"), ("s", "stroke"))
)
_BOARD_PAINT = {
    "tile": 'class="f-tile s-tile"',
    "glow": 'class="f-glow s-glow"',
    "x": 'class="s-x"',
    "o": 'class="s-o"',
    "faded": 'class="s-muted"',
    "word": 'class="f-ink"',
}


def svg(root: Sketch, layout: Layout, *, styled: bool = True) -> str:
    """At its natural size all text is 14 px. Unless `styled`, the page must hold `STYLE`."""
    pieces = list(layout.pieces(root))
    # Thick edges go last, so that no thin one crosses them.
    edges = sorted(pieces[1:], key=lambda each: each.sketch.look in ACCENTS)
    width, height = round(layout.width), round(layout.height)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="ttt-tree" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" font-size="{FONT}" fill="none" '
        'text-anchor="middle" stroke-linejoin="round">'
    )
    style = [f"<style>{STYLE}</style>"] if styled else []
    parts = [*style, *map(_shape, layout.backdrop), *map(_edge, edges), *map(_node, pieces)]
    # A line for each part lets a live tree replace only those that change.
    return "\n".join([opening, *(part.replace("\n", "&#10;") for part in parts), "</svg>"])


def moves_attribute(sketch: Sketch) -> str:
    return " ".join(map(word_for, sketch.moves))


def word_for(move: Move) -> str:
    """Any move, with no space in it and nothing that HTML minds. A number stays as it is."""
    if type(move) is int:
        return str(move)
    return move.value if isinstance(move, Gap) else quote(repr(move))


def _edge(piece: Piece) -> str:
    assert piece.edge
    return f'<g class="ttt-edge" data-to="{moves_attribute(piece.sketch)}">{_shape(piece.edge)}</g>'


@lru_cache(maxsize=1024)  # A sketch that has changed comes with a new glyph.
def _node(piece: Piece) -> str:
    sketch, x, y, glyph, _ = piece
    kind, target = "ttt-more" if sketch.node is None else "ttt-node", ""
    body = "".join(map(_shape, glyph.shapes))
    if sketch.hint:  # The pointer finds it anywhere on the node, between its shapes too.
        target = (
            f'<title>{escape(sketch.hint)}</title><rect class="ttt-target" pointer-events="all" '
            f'x="{-glyph.left:.0f}" y="{-glyph.above:.0f}" width="{glyph.left + glyph.right:.0f}" '
            f'height="{glyph.above + glyph.below + 1:.0f}" rx="6"/>'
        )
    return (
        f'<g class="{kind}" data-look="{sketch.look}" data-moves="{moves_attribute(sketch)}" '
        f'transform="translate({x:.0f} {y:.0f})">{target}{body}</g>'
    )


@lru_cache(maxsize=4096, typed=True)
def _shape(shape: Drawable) -> str:
    match shape:
        case Text(x, y, text, colour, bold, typed):
            font = ' font-weight="bold"' if bold else ""
            font += ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"' if typed else ""
            place = f'x="{x:.0f}" y="{y + 5:.0f}"'
            return f'<text {place} class="f-{colour}"{font}>{escape(text)}</text>'
        case Box(x, y, width, height, fill, stroke, pen, radius):
            return (
                f'<rect x="{x - width / 2:.4g}" y="{y - height / 2:.4g}" width="{width:.4g}" '
                f'height="{height:.4g}" rx="{radius:g}" {_paint(fill, stroke, pen)}/>'
            )
        case Line(points, stroke, pen, fill, dashed, curved):
            spots = [f"{x:.0f} {y:.0f}" for x, y in points]
            path = "M{}C{} {} {}L{}".format(*spots) if curved else f"M{' '.join(spots)}"
            path += "z" if fill else ""
            dashes = ' stroke-dasharray="4 4"' if dashed else ""
            return f'<path d="{path}" {_paint(fill, stroke, pen)}{dashes}/>'
        case MiniBoard(x, y, diagram, cell, lit, faint):
            sheet = thumbnail(diagram.plan)
            corner = f"{x - sheet.width * cell / 2:g} {y - sheet.height * cell / 2:g}"
            opacity = ' opacity=".45"' if faint else ""
            drawn = tiles(diagram, sheet, cell, lit, _BOARD_PAINT)
            return f'<g transform="translate({corner})"{opacity}>{drawn}</g>'


def _paint(fill: str, stroke: str, pen: float) -> str:
    classes = [f"{kind}-{colour}" for kind, colour in (("f", fill), ("s", stroke)) if colour]
    return f'class="{" ".join(classes)}"' + (f' stroke-width="{pen:g}"' if stroke else "")
