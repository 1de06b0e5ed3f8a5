"""`graph`: the game as a tree, or with equal positions merged into one."""

from itertools import islice
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ttt.analysis.arguments import about
from ttt.analysis.plies import with_parents
from ttt.board import Position
from ttt.checks import TooLargeError, check_whole
from ttt.plots.miniboards import draw_boards
from ttt.plots.style import axes, finish, palette
from ttt.starts import boards_only

MAX_NODES = 10_000
MAX_BOARDS_ACROSS = 26  # A wider level is drawn as dots.

Level = list[tuple[Position, list[int]]]  # Each node, with its parents' places in the level above.


def graph(
    position: Position,
    *,
    depth: int = 3,
    merge: bool = True,
    symmetry: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """The next `depth` plies. `merge` joins transpositions, and `symmetry` mirror images too."""
    position = boards_only(position, "plots.graph")
    levels = _levels(position, check_whole("depth", depth, 0), merge, symmetry)
    across = min(max(12, *map(len, levels)), MAX_BOARDS_ACROSS)
    gap = across * min(0.085, 0.6 / len(levels))
    size = min(0.76, 0.6 * gap)
    ax = axes(ax, (10, 0.7 + 9 * len(levels) * gap / across))
    colours = palette(ax)

    centres = [
        [((place + 0.5) * across / len(level), row * gap) for place in range(len(level))]
        for row, level in enumerate(levels)
    ]
    reach = [size / 2 if len(level) <= MAX_BOARDS_ACROSS else 0 for level in levels]  # 0 for dots.
    for row, level in enumerate(levels):
        edges = [
            [(centres[row - 1][parent][0], y - gap + reach[row - 1]), (x, y - reach[row])]
            for (_, parents), (x, y) in zip(level, centres[row], strict=True)
            for parent in parents
        ]
        width = max(0.05, min(0.8, 60 / (1 + len(edges))))
        ax.add_collection(LineCollection(edges, colors=colours.muted, linewidths=width))
        if reach[row]:
            draw_boards(ax, [node for node, _ in level], centres[row], size)
        else:
            xs, ys = zip(*centres[row], strict=True)
            ax.scatter(xs, ys, s=5, color=colours.ink, linewidths=0, zorder=3)

    ax.set(xlim=(0, across), ylim=((len(levels) - 1) * gap + size, -size), aspect="equal")
    rows = [f"{level[0][0].ply} ({len(level):,})" for level in levels]
    ax.set_yticks([row * gap for row in range(len(levels))], rows)
    ax.set_xticks([])
    kind = "As a graph" if merge else "As a tree"
    if symmetry:
        kind = "With symmetries merged"
    title = f"{kind}: {sum(map(len, levels)):,} nodes"
    finish(ax, title, "", "ply (nodes)", about=about(position), grid=False)
    ax.spines[:].set_visible(False)
    return ax


def _levels(root: Position, depth: int, merge: bool, symmetry: bool) -> list[Level]:
    levels: list[Level] = [[(root, [])]]
    for ply in islice(with_parents(root, fold=symmetry), 1, depth + 1):
        places: dict[Position, list[int]] = {}
        for place, (node, _) in enumerate(levels[-1]):
            places.setdefault(node, []).append(place)
        level = [(node, [at for parent in ply[node] for at in places[parent]]) for node in ply]
        if not merge and not symmetry:  # A copy of the node for each way to reach it.
            level = [(node, [at]) for node, parents in level for at in parents]
        # Under the middle of its parents, a node's edges cross fewer others.
        levels.append(sorted(level, key=lambda entry: fmean(entry[1])))
        onward = sum(len(node.moves) for node, _ in level) if len(levels) <= depth else 0
        if sum(map(len, levels)) > MAX_NODES or onward > 20 * MAX_NODES:
            fitting = len(levels) - (2 if sum(map(len, levels)) > MAX_NODES else 1)
            raise TooLargeError(
                f"depth={depth} from {root.text} gives over {MAX_NODES:,} nodes, too many to "
                f"draw. Use depth={fitting}, or a later position."
            )
    return levels
