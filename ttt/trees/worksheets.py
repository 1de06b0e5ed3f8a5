"""A search with its answers left out."""

from ttt.drawing.numbers import number
from ttt.node import Node, sign_for
from ttt.search import Tree
from ttt.search.trace import Trace
from ttt.trees.scene import MAX_NODES, Sketch, grow, sketch_of


def worksheet(root: Node, depth: int, trace: Trace | None) -> Sketch:
    """Every node to `depth`, with empty boxes for its value and, if the search prunes, α and β."""
    limit = trace.limit if trace else None
    depth = min(depth, limit.depth) if limit else depth

    def children_of(sketch: Sketch) -> list[Sketch]:
        node = sketch.node
        assert node is not None
        is_on_last_row = len(sketch.moves) == depth and not node.is_over
        if is_on_last_row and limit and depth == limit.depth:
            guess = sign_for(sketch.maximiser, node) * limit.heuristic(node)
            sketch.value = f"≈ {number(guess)}"
        elif is_on_last_row and isinstance(node, Tree):
            raise ValueError(f"At depth={depth} the worksheet would lack its leaves. Leave it out.")
        moves = () if node.is_over or is_on_last_row else tuple(node.moves)
        if not sketch.value:
            has_window = moves and trace and trace.prune and sketch.side != "CHANCE"
            sketch.boxes = dict.fromkeys(("value", "α", "β") if has_window else ("value",), "")
        return [sketch.after(move) for move in moves]

    top = grow(sketch_of(root), children_of, MAX_NODES)
    longest = max((each.value.removeprefix("≈ ") for each in top.walk()), key=len)
    for sketch in top.walk():
        sketch.longest_answer = f"≤{longest}" if trace and trace.prune else longest
    return top
