"""The player that does not think."""

from ttt.search.node import Move, Node, as_choice, moves_of
from ttt.variants.names import as_node


def random(position: Node) -> tuple[Move, ...]:
    """Likes every legal move equally."""
    node = as_node(position)
    return as_choice(node, [] if node.is_over else moves_of(node))
