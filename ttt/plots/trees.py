"""Game trees: a position's future, a finished search, or a worksheet."""

from textwrap import wrap

from matplotlib.axes import Axes

from ttt.board import Position
from ttt.checks import check_whole
from ttt.plots import style
from ttt.plots.tree_drawing import draw
from ttt.search import Tree, run
from ttt.search.node import Node, check_node
from ttt.search.searcher import Result
from ttt.trees.layout import sideways, tidy
from ttt.trees.next_plies import next_plies
from ttt.trees.scene import Sketch, key
from ttt.trees.shapes import LINE, Text
from ttt.trees.traces import TraceSketcher
from ttt.trees.worksheets import worksheet

NARROWEST, WIDEST = 480, 1200  # Pixels. A wider tree of boards is turned on its side.


def tree(
    result_or_position: Result | Node,
    *,
    depth: int | None = None,
    answers: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw a position's game tree, or the search behind a `search.run(..., trace=True)`.

    `depth` is in plies: by default 2, or all of a textbook tree. `answers=False` leaves the
    values blank and the pruning out, for a worksheet; the same call without it is the key.
    """
    sketch = sketch_tree(result_or_position, depth, answers)
    placed = tidy(sketch)
    if placed.width > WIDEST and not isinstance(sketch.node, Tree):
        placed = sideways(sketch)
    else:
        placed = placed.centred_in(NARROWEST, 0)
    for line in wrap(key(sketch), int(placed.width / 8)):
        placed.height += LINE + 2
        placed.backdrop.append(Text(placed.width / 2, placed.height - 8, line, "muted"))
    scale = min(1 / 96, 60 / max(placed.width, placed.height))  # Inches for each pixel.
    ax = style.axes(ax, (placed.width * scale + 0.1, placed.height * scale + 0.45))
    draw(ax, sketch, placed)
    return style.finish(ax, "Game tree" if answers else "Fill in the values", "", "", grid=False)


def _blank_out(top: Sketch) -> None:
    for sketch in top.walk():
        sketch.look = "plain"
        if sketch.node:
            sketch.value, sketch.boxes = "", {"value": ""}


def sketch_tree(source: Result | Node, depth: int | None, answers: bool) -> Sketch:
    root = source.root if isinstance(source, Result) else source
    check_node(root)
    if depth is None:
        depth = root.plies_left if isinstance(root, Tree) else 2
    check_whole("depth", depth, 0)
    if isinstance(source, Position):
        sketch = next_plies(source, depth)
        if not answers:
            _blank_out(sketch)
        return sketch
    trace = (source if isinstance(source, Result) else run(source, trace=True)).trace
    if not answers:
        return worksheet(root, depth, trace)
    if trace is None:
        raise ValueError("This search kept no trace to draw. Run it with trace=True.")
    return TraceSketcher(trace).whole(depth)
