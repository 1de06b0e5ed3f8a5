"""The player that plays games out at random."""

from ttt.board import Position
from ttt.checks import check_whole
from ttt.node import Move, Moves, Node
from ttt.search import playouts as uct
from ttt.starts import as_node
from ttt.work import current_watch


def mcts(
    position: Node, playouts: int = 1000, *, c: float = uct.C, seed: int = 0
) -> tuple[Move, ...]:
    """The move of Monte Carlo tree search. It is seeded, so it always answers a position alike."""
    node, seed = as_node(position), check_whole("seed", seed, 0)
    if isinstance(node, Position):
        seed = hash((seed, *node.sides))  # The same in every process, as few nodes' hashes are.
    found = uct.mcts(node, playouts=playouts, c=c, seed=seed, draw_after=uct.ENDLESS)
    current_watch().remark = f"estimated from {sum(found.playouts.values()):,} playouts"
    return Moves([] if node.is_over else [found.move])
