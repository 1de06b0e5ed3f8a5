"""Where the nodes of a scene go, and the scene as shapes in those places."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from ttt.node import side_name
from ttt.search import Node, Tree
from ttt.trees.glyphs import ACCENTS, FAINT, Glyph, glyph_of
from ttt.trees.scene import Moves, Sketch
from ttt.trees.shapes import LINE, Box, Drawable, Line, Text, text_width

MARGIN, GAP, FAMILY_GAP = 4, 4, 8
PITCH = 96  # From node to node in a row that has room to spare.
GUTTER, SPARE = 66, 32  # In a walk: for "plays X", and the most between two nodes.
MAX_ACROSS = 10  # Nodes on a line of a tree that lies on its side.
DROP = 30  # The height that edges have between two levels.

Rooms = dict[Moves, Glyph]

_kept_glyph = lru_cache(maxsize=1024)(glyph_of)  # For sketches that never change, as in a walk.


class Place(NamedTuple):
    x: float  # Of the node's centre.
    y: float
    top: float  # Edges keep out from here to `bottom`, which is the height of its whole row.
    bottom: float


class Piece(NamedTuple):
    """A node as it is painted. The glyph is drawn round (x, y); the edge is already in place."""

    sketch: Sketch
    x: float
    y: float
    glyph: Glyph
    edge: Line | None


@dataclass
class Layout:
    """Places by `Sketch.moves`, so that one layout serves every step of a search."""

    width: float = 0
    height: float = 0
    places: dict[Moves, Place] = field(default_factory=dict)
    backdrop: list[Drawable] = field(default_factory=list)  # Says who moves on each level.
    framed: set[Moves] = field(default_factory=set)  # Their edges stop at a frame round the row.
    glyphs: Rooms = field(default_factory=dict)  # Kept if it serves one scene only.

    def pieces(self, sketch: Sketch, parent: Piece | None = None) -> Iterator[Piece]:
        """The nodes that show, parents first."""
        if sketch.look == "hidden":
            return
        x, y, _, _ = self.places[sketch.moves]
        piece = Piece(sketch, x, y, self.glyphs.get(sketch.moves) or glyph_of(sketch), None)
        if parent:
            accent = ACCENTS.get(sketch.look)
            line = Line((), accent or "muted", 3 if accent else 1, dashed=sketch.look in FAINT)
            piece = piece._replace(edge=self.route(line, parent, piece))
        yield piece
        for child in sketch.children:
            yield from self.pieces(child, piece)

    def route(self, line: Line, parent: Piece, child: Piece) -> Line:
        """The edge: straight in a textbook's tree, and curved between boards."""
        above, below = self.places[parent.sketch.moves], self.places[child.sketch.moves]
        foot, head = parent.y + parent.glyph.below + 1, child.y - child.glyph.above
        start = above.x, above.bottom if parent.sketch.moves in self.framed else foot
        end = below.x, below.top if child.sketch.moves in self.framed else head
        if isinstance(child.sketch.node, Tree):
            return line._replace(points=(start, (above.x, above.bottom), (below.x, below.top), end))
        curve = (above.x, below.top), (below.x, above.bottom), (below.x, below.top)
        return line._replace(points=(start, *curve, end), curved=True)

    def boxes(self, sketch: Sketch) -> dict[str, Box]:
        """Where a node's boxes lie in the picture, by caption."""
        x, y, _, _ = self.places[sketch.moves]
        return {key: box._replace(x=x, y=y + box.y) for key, box in glyph_of(sketch).boxes.items()}

    def centred_in(self, width: float, height: float) -> "Layout":
        """The same in a larger frame, with the tree at its top."""
        shift = max(0, width - self.width) / 2
        places = {moves: place._replace(x=place.x + shift) for moves, place in self.places.items()}
        width, height = max(width, self.width), max(height, self.height)
        return replace(self, width=width, height=height, places=places)


class _Sideways(Layout):
    """A place ends with the height at which its edge leaves the trunk, and the trunk's x."""

    def route(self, line: Line, parent: Piece, child: Piece) -> Line:
        """Along a trunk, and from there to the child's side or, on the last level, its top."""
        _, _, turn, trunk = self.places[child.sketch.moves]
        start = (parent.x + parent.glyph.right, parent.y), (trunk, parent.y)
        end = [(child.x - child.glyph.left, child.y)]
        if turn != child.y:
            end = [(child.x, turn), (child.x, child.y - child.glyph.above)]
        return line._replace(points=(*start, (trunk, turn), *end))


def tidy(root: Sketch, *later: Sketch) -> Layout:
    """Leaves left to right, and each parent above its children.

    `later` scenes show the same nodes at other moments, and there is room for those too.
    """
    rooms = _rooms(root, *later)
    levels = list(_levels(root))
    xs: dict[Moves, float] = {}
    taken: dict[int, float] = defaultdict(lambda: _gutter(levels))  # By level, from the left.

    def place(sketch: Sketch, level: int, least: float) -> float:
        """Puts a subtree to the right of `least`, and returns where its leaves end."""
        room, end = rooms[sketch.moves], least
        x = max(least, taken[level]) + room.left
        for child in sketch.children:
            end = place(child, level + 1, end)
        if sketch.children:
            middle = fmean(xs[sketch.children[index].moves] for index in (0, -1))
            x = max(middle, taken[level] + room.left)
            if x > middle:  # The parent lacked room, and its family follows it.
                shift_family(sketch, level, x - middle)
            end += x - middle
            if not sketch.children[-1].children:
                end += FAMILY_GAP
        else:
            end = x + room.right + GAP
        xs[sketch.moves], taken[level] = x, x + room.right + GAP
        return end

    def shift_family(parent: Sketch, level: int, distance: float) -> None:
        _, *generations = _levels(parent)
        for depth, row in enumerate(generations, level + 1):
            for each in row:
                xs[each.moves] += distance
                taken[depth] = max(taken[depth], xs[each.moves] + rooms[each.moves].right + GAP)

    place(root, 0, 0)
    layout = Layout(max(taken.values()) - GAP + MARGIN)
    for level in levels:
        _add_row(layout, level, [xs[each.moves] for each in level], rooms, _heading(level))
    return layout


def in_rows(root: Sketch, width: float) -> Layout:
    """For a scene that opens one node on each level. A row lies under that, if it can."""
    rooms, levels = _rooms(root), list(_levels(root))
    gutter = _gutter(levels)
    needs = [_least_pitch([rooms[each.moves] for each in level]) for level in levels]
    widest = max(need * len(level) for need, level in zip(needs, levels, strict=True))
    layout = Layout(max(width, gutter + widest + MARGIN))
    span = layout.width - gutter - MARGIN
    middle = gutter + span / 2
    for need, level in zip(needs, levels, strict=True):
        pitch = max(need, min(PITCH, span / len(level)))
        length = pitch * len(level)
        left = max(gutter, min(middle - length / 2, gutter + span - length))
        xs = [left + pitch * (index + 0.5) for index in range(len(level))]
        _add_row(layout, level, xs, rooms, _heading(level))
        middle = next((x for x, each in zip(xs, level, strict=True) if each.children), middle)
    return layout


def wrapped(root: Sketch, width: float) -> Layout:
    """For a walk. A row that is too long for `width` goes on in further lines, within a frame."""
    glyphs = {each.moves: _kept_glyph(each) for each in root.walk()}
    layout = Layout(width, glyphs=glyphs)
    span = width - GUTTER - MARGIN
    for level in _levels(root):
        needs = [glyphs[each.moves].width + 1 for each in level]
        across = len(level)
        if sum(needs) > span:
            lines = ceil(len(level) / max(1, span // max(needs)))
            across = ceil(len(level) / lines)  # Lines of like length, and no straggler.
            needs = [max(needs)] * across
        spare = max(0, min(SPARE, (span - sum(needs)) / across))
        left = GUTTER + max(0, span - sum(needs) - spare * across) / 2
        edges = list(accumulate((need + spare for need in needs), initial=left))
        xs = [fmean(pair) for pair in pairwise(edges)]
        layout.width = max(layout.width, edges[-1])
        for start in range(0, len(level), across):
            if start:  # No edges lead to a further line, so it lies closer.
                layout.height -= DROP - 2 * GAP
            row = level[start : start + across]
            _add_row(layout, row, xs[: len(row)], glyphs, [] if start else _heading(level))
        if across < len(level):
            top, bottom = layout.places[level[0].moves].top - GAP, layout.height
            size = edges[-1] - left + GAP, bottom - top
            layout.backdrop.append(Box(fmean(xs), (top + bottom) / 2, *size, "", "muted", 1, 8))
            for each in level:
                x, y, _, _ = layout.places[each.moves]
                layout.places[each.moves] = Place(x, y, top, bottom)
                layout.framed.add(each.moves)
            layout.height += MARGIN
    return layout


def most_in_a_row(node: Node, width: float) -> int:
    """How many like `node` fit on a line of `wrapped`, the last a stub; but at least two."""
    board = glyph_of(Sketch(node, (0,), lit=(0,), label="a1 ×8 ★", look="best"))
    stub = glyph_of(Sketch(None, value="+888"))
    room = width - GUTTER - MARGIN - stub.width - 1
    return max(2, int(room // (board.width + 1))) + 1


def sideways(root: Sketch) -> Layout:
    """For a wide tree: a column for each level, and a row for each family of the last."""
    rooms, levels, layout = _rooms(root), list(_levels(root)), _Sideways(height=2 * LINE + GAP)
    widths = [max(rooms[each.moves].width for each in level) + GAP for level in levels]
    lefts = list(accumulate((width + DROP for width in widths), initial=MARGIN))
    above = 2 * GAP + max(room.above for room in rooms.values())
    for level, left, width in zip(levels, lefts, widths, strict=False):
        for index, line in enumerate(_heading(level)):
            at = left + width / 2, (index + 0.5) * LINE
            layout.backdrop.append(Text(*at, line, "muted", bold=not index))

    def put(sketch: Sketch, level: int, column: int, y: float, turn: float) -> None:
        x = lefts[level] + (column + 0.5) * widths[level]
        layout.places[sketch.moves] = Place(x, y, turn, lefts[level] - DROP / 2)
        layout.width = max(layout.width, x + widths[level] / 2)
        layout.height = max(layout.height, y + rooms[sketch.moves].below + GAP)

    def place(sketch: Sketch, level: int) -> float:
        """Level with its first child, as in an outline. Returns that height."""
        y = layout.height + above
        if level == len(levels) - 2 and sketch.children:
            for index, child in enumerate(sketch.children):
                if index % MAX_ACROSS == 0:
                    turn = layout.height + GAP
                put(child, level + 1, index % MAX_ACROSS, turn + above, turn)
            y = layout.places[sketch.children[0].moves].y
        elif sketch.children:
            y, *_ = [place(child, level + 1) for child in sketch.children]
        put(sketch, level, 0, y, y)
        return y

    place(root, 0)
    return layout


def _least_pitch(row: list[Glyph]) -> float:
    between = (first.right + second.left for first, second in pairwise(row))
    return max(2 * row[0].left, 2 * row[-1].right, *between) + 1


def _rooms(*scenes: Sketch) -> Rooms:
    rooms: Rooms = defaultdict(Glyph)
    for sketch in (each for scene in scenes for each in scene.walk()):
        room, glyph = rooms[sketch.moves], glyph_of(sketch)
        room.left, room.right = max(room.left, glyph.left), max(room.right, glyph.right)
        room.above, room.below = max(room.above, glyph.above), max(room.below, glyph.below)
    return rooms


def _levels(root: Sketch) -> Iterator[list[Sketch]]:
    level = [root]
    while level:
        yield level
        level = [child for sketch in level for child in sketch.children]


def _add_row(
    layout: Layout, row: list[Sketch], xs: list[float], rooms: Rooms, heading: list[str]
) -> None:
    top = layout.height - MARGIN + DROP if layout.places else MARGIN
    y = top + max(rooms[each.moves].above for each in row)
    bottom = y + max(rooms[each.moves].below for each in row) + 1
    for sketch, x in zip(row, xs, strict=True):
        layout.places[sketch.moves] = Place(x, y, top, bottom)
    for index, line in enumerate(heading):
        x = MARGIN + text_width(line, not index) / 2
        at = y + (index - (len(heading) - 1) / 2) * LINE
        layout.backdrop.append(Text(x, at, line, "muted", bold=not index))
    layout.height = bottom + MARGIN


def _heading(level: list[Sketch]) -> list[str]:
    """Who moves on a level, unless its nodes differ in that or the game is over in all."""
    live = [
        (each.side, each.node) for each in level if each.node is not None and not each.node.is_over
    ]
    if len({side for side, _ in live}) != 1:
        return []
    side, node = live[0]
    if node.turn in ("X", "O"):
        return [side, f"plays {node.turn}"]
    name = side_name(node.turn)
    if name == side or text_width(name) > GUTTER:
        return [side]
    return [side, name]


def _gutter(levels: list[list[Sketch]]) -> float:
    lines = [line for level in levels for line in _heading(level)]
    return MARGIN + max((text_width(line, True) + GAP for line in lines), default=0)
