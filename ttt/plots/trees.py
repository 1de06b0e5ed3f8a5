"""Game trees: a position's future, a finished search, or a worksheet."""

from textwrap import wrap

from matplotlib.axes import Axes

from ttt.checks import check_whole, quote
from ttt.node import Heuristic, Node, check_node
from ttt.plots import style
from ttt.plots.tree_drawing import draw
from ttt.search import Tree, run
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
    heuristic: Heuristic | None = None,
    answers: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw any game's tree from a node on, or the search behind a `search.run(..., trace=True)`.

    `depth` is in plies: by default 2, or all of a textbook tree. With a `heuristic`, the values
    are its guesses at that depth, backed up by minimax. `answers=False` leaves the values blank
    and the pruning out, for a worksheet; the same call without it is the key.
    """
    sketch = sketch_tree(result_or_position, depth, answers, heuristic)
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


def _blank_out(top: Sketch, keeps_leaves: bool) -> None:
    for sketch in top.walk():
        sketch.look = "plain"
        is_given = sketch.node is None or (keeps_leaves and not sketch.children)
        if not is_given:
            sketch.value, sketch.boxes = "", {"value": ""}


def sketch_tree(
    source: Result | Node, depth: int | None, answers: bool, heuristic: Heuristic | None = None
) -> Sketch:
    root = source.root if isinstance(source, Result) else source
    check_node(root)
    if depth is None:
        depth = root.plies_left if isinstance(root, Tree) else 2
    check_whole("depth", depth, 0)
    if heuristic is not None and not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")
    if isinstance(source, Result):
        if heuristic:
            raise ValueError("This search has already run. Give the heuristic to run instead.")
        trace = source.trace
    elif isinstance(source, Tree):
        limit = depth if heuristic else None
        trace = run(source, depth=limit, heuristic=heuristic, trace=True).trace
    else:
        sketch = next_plies(source, depth, heuristic)
        if not answers:
            _blank_out(sketch, keeps_leaves=heuristic is not None)
        return sketch
    if not answers:
        return worksheet(root, depth, trace)
    if trace is None:
        raise ValueError("This search kept no trace to draw. Run it with trace=True.")
    return TraceSketcher(trace).whole(depth)
