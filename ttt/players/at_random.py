"""The player that does not think."""

from ttt.node import Move, Moves, Node, moves_of
from ttt.starts import as_node


def random(position: Node) -> tuple[Move, ...]:
    """Likes every legal move equally."""
    node = as_node(position)
    return Moves([] if node.is_over else moves_of(node))
