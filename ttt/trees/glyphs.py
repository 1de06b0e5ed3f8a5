"""One node as shapes, round its own centre: its body, what is written above it, and below."""

from dataclasses import dataclass, field
from itertools import accumulate
from textwrap import wrap

from ttt.drawing.sheet import is_cropped, thumbnail, window
from ttt.node import Diagram, Face, picture_of
from ttt.search import Tree
from ttt.trees.scene import Sketch
from ttt.trees.shapes import (
    FONT,
    LINE,
    TYPED_EMS,
    Box,
    Drawable,
    Line,
    MiniBoard,
    Text,
    columns_of,
    text_width,
)

ACCENTS = {"best": "good", "path": "path", "current": "path", "wrong": "bad"}
FAINT = ("pruned", "ahead")
PENS = {"current": 3.5, "wrong": 3.5, "best": 2.5, "path": 2.5, "pruned": 1, "ahead": 1}
LETTERS, MAX_LINES = 14, 3  # Longer names are wrapped, and then cut short.
SHORT_LABEL = 5  # A row of boards has no room for "#12 column 4" on one line.
MAX_TYPED_COLUMNS, MAX_TYPED_LINES = 60, 30  # Of a node that draws itself in text.
BLANK_WIDTH, BLANK_HEIGHT = 46, 24


@dataclass(eq=False)
class Glyph:
    shapes: list[Drawable] = field(default_factory=list)
    boxes: dict[str, Box] = field(default_factory=dict)
    # How far it reaches from its centre.
    left: float = 0
    right: float = 0
    above: float = 0
    below: float = 0

    @property
    def width(self) -> float:
        """Of the room that it needs with its centre in the middle."""
        return 2 * max(self.left, self.right)

    def add(self, shape: Drawable, x: float, width: float) -> None:
        self.shapes.append(shape)
        self.left, self.right = max(self.left, width / 2 - x), max(self.right, width / 2 + x)

    def write(self, text: str, x: float, y: float, colour: str, bold: bool = False) -> None:
        self.add(Text(x, y, text, colour, bold), x, text_width(text, bold))

    def write_above(self, text: str, colour: str, bold: bool = False) -> None:
        for line in reversed(_lines(text)):
            self.write(line, 0, -self.above - LINE / 2, colour, bold)
            self.above += LINE

    def write_below(self, text: str, colour: str, bold: bool = False) -> None:
        if text:
            self.write(text, 0, self.below + LINE / 2 + 1, colour, bold)
            self.below += LINE


def glyph_of(sketch: Sketch) -> Glyph:
    glyph, node, look = Glyph(), sketch.node, sketch.look
    accent = ACCENTS.get(look, "")
    ink = "muted" if look in FAINT else "ink"
    pen = PENS.get(look, 1.5)
    frame = Box(0, 0, 0, 0, "glow" if look == "current" else "paper", accent or ink, pen)
    name, value = sketch.name, sketch.value
    if node is None:
        _add_box(glyph, frame._replace(fill="tile", stroke=""), [value, "more"], "ink")
        value = ""
    elif (face := picture_of(node)).diagram:
        _add_board(glyph, sketch, face, face.diagram)
    elif not isinstance(node, Tree):
        _add_text(glyph, frame, str(node), ink)
    elif node.is_over:
        _add_box(glyph, frame, [value], ink)
        value = ""
    else:
        _add_turn(glyph, sketch.side, frame, name if len(name) == 1 else "", ink)
        if value:
            glyph.write(value, 16 + text_width(value, True) / 2, _beside(sketch.side), ink, True)
        name, value = "" if len(name) == 1 else name, ""
    if look == "pruned":
        reach = min(glyph.above, glyph.left)
        glyph.shapes.append(Line(((-reach, reach), (reach, -reach)), "bad", 1.2))
    glyph.write_above(name, ink, bold=True)
    order = "" if sketch.order is None else f"#{sketch.order}"
    is_long = len(sketch.label) > SHORT_LABEL and not isinstance(node, Tree)
    for line in (sketch.label, order) if is_long else (f"{order} {sketch.label}",):
        glyph.write_above(line, accent or "muted", bold=bool(accent))
    glyph.write_below(value, ink, bold="≈" not in value and not sketch.remark)
    glyph.write_below(sketch.remark, "muted")
    _add_captions(glyph, sketch)
    return glyph


def _add_box(glyph: Glyph, frame: Box, lines: list[str], ink: str) -> None:
    width = max([18, *map(text_width, lines)]) + 8
    height = max(1, len(lines)) * LINE + 9
    glyph.add(frame._replace(width=width, height=height), 0, width)
    for index, line in enumerate(lines):
        glyph.write(line, 0, (index - (len(lines) - 1) / 2) * LINE, ink)
    glyph.above = glyph.below = height / 2


def _add_text(glyph: Glyph, frame: Box, text: str, ink: str) -> None:
    """One line is a name, and is wrapped. Several are a drawing, which keeps its columns."""
    lines = [line.rstrip() for line in text.expandtabs().strip("\r\n").splitlines()]
    if len(lines) < 2:
        _add_box(glyph, frame, _lines(text), ink)
        return
    if len(lines) > MAX_TYPED_LINES:
        lines = [*lines[:MAX_TYPED_LINES], "…"]
    lines = [_cut(line, MAX_TYPED_COLUMNS) for line in lines]
    columns = max(map(columns_of, lines))
    width, height = columns * TYPED_EMS * FONT + 12, len(lines) * LINE + 9
    glyph.add(frame._replace(width=width, height=height), 0, width)
    for index, line in enumerate(lines):
        padded = line + " " * (columns - columns_of(line))
        glyph.shapes.append(Text(0, (index - (len(lines) - 1) / 2) * LINE, padded, ink, typed=True))
    glyph.above = glyph.below = height / 2


def _cut(line: str, most: int) -> str:
    return line if len(line) <= most else f"{line[:most]}…"


def _add_turn(glyph: Glyph, side: str, frame: Box, letter: str, ink: str) -> None:
    """MAX points up, MIN points down, and chance is round."""
    glyph.above = glyph.below = 15
    if side == "CHANCE":
        glyph.add(frame._replace(width=28, height=28, radius=14), 0, 28)
    else:
        base = 15 if side == "MAX" else -15
        corners = ((0, -base), (18, base), (-18, base))
        glyph.add(Line(corners, frame.stroke, frame.pen, frame.fill), 0, 36)
    if letter:
        glyph.write(letter, 0, -_beside(side), ink)


def _beside(side: str) -> float:
    """The height at which a shape is narrow, and leaves room for its value."""
    return {"MAX": -5, "MIN": 5}.get(side, 0)


def _add_board(glyph: Glyph, sketch: Sketch, face: Face, diagram: Diagram) -> None:
    """It has a frame only if it stands out, but always the room for one."""
    look, lit = sketch.look, tuple[int, ...]()
    if face.node is sketch.node:  # Otherwise its moves are another game's.
        lit = sketch.lit
        # The top of a picture has no last move, so it shows the place of the next that matters.
        onward = [cell for child in sketch.children if child.look in ACCENTS for cell in child.lit]
        if is_cropped(face) and (lit or onward):
            diagram, lit = window(diagram, [*lit, *onward][0], lit)
    sheet = thumbnail(diagram.plan)
    cell = max(10 if diagram.plan.has_blocks else 11, min(16, 64 // max(sheet.width, sheet.height)))
    if diagram.words:
        cell = max(18, round(max(map(text_width, diagram.words))) + 4)
    width, height = sheet.width * cell + 7, sheet.height * cell + 7
    if look == "current":
        glyph.shapes.append(Box(0, 0, width + 5, height + 5, "", "glow", 3, 9))
    if look in ACCENTS:
        glyph.shapes.append(Box(0, 0, width - 1, height - 1, "", ACCENTS[look], PENS[look], 6))
    glyph.add(MiniBoard(0, 0, diagram, cell, () if look in FAINT else lit, look in FAINT), 0, width)
    glyph.above = glyph.below = height / 2


def _add_captions(glyph: Glyph, sketch: Sketch) -> None:
    if sketch.shares:
        ends = [48 * count / sum(sketch.shares) - 24 for count in accumulate(sketch.shares)]
        # Draws are thin and lie between the wins, so the bar can be read without colour.
        parts = zip([-24, *ends], ends, ("x", "muted", "o"), (6, 2, 6), strict=False)
        for start, end, colour, height in parts:
            if end > start:
                middle = (start + end) / 2
                glyph.shapes.append(
                    Box(middle, glyph.below + 4, end - start, height, colour, radius=0)
                )
        glyph.below += 9
    if sketch.moves_again:
        glyph.write_below(f"{sketch.side} again", "muted")
    for note in sketch.notes:
        glyph.write_below(note, "muted" if sketch.look in FAINT else "path")
    tags = [sketch.tag] if sketch.tag else []
    if sketch.look == "wrong":
        tags.append("wrong")
    for tag in tags:
        width = text_width(tag) + 6
        glyph.add(Box(0, glyph.below + LINE / 2 + 1, width, LINE - 1, "glow"), 0, width)
        glyph.write_below(tag, "ink")
    for caption, content in sketch.boxes.items():
        y = glyph.below + 3 + BLANK_HEIGHT / 2
        width = max(BLANK_WIDTH, text_width(content) + 8, text_width(sketch.longest_answer) + 8)
        glyph.boxes[caption] = Box(0, y, width, BLANK_HEIGHT, "paper", "muted", 1, 2)
        glyph.add(glyph.boxes[caption], 0, width)
        if len(sketch.boxes) > 1:
            letter = "v" if caption == "value" else caption
            glyph.write(letter, -(width + text_width(letter)) / 2 - 4, y, "muted")
        glyph.write(content, 0, y, "ink")
        glyph.below += BLANK_HEIGHT + 3


def _lines(text: str) -> list[str]:
    text = " ".join(text.split())
    if len(text) <= LETTERS:
        return [text] if text else []
    lines = wrap(text[: 2 * LETTERS * MAX_LINES], LETTERS)
    if len(lines) > MAX_LINES:
        lines = lines[:MAX_LINES]
        lines[-1] += "…"
    return lines
