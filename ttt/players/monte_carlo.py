"""The player that plays games out at random."""

from ttt.board.cells import Cells
from ttt.board.position import Position, check_position
from ttt.checks import check_whole
from ttt.search import playouts as uct
from ttt.work import current_watch


def mcts(position: Position, playouts: int = 1000, *, c: float = uct.C, seed: int = 0) -> Cells:
    """The move of Monte Carlo tree search. The position seeds it, so it always answers alike."""
    mine, theirs = check_position(position).sides
    mixed = hash((check_whole("seed", seed, 0), mine, theirs))  # The same in every process.
    found = uct.mcts(position, playouts=playouts, c=c, seed=mixed)
    current_watch().remark = f"estimated from {sum(found.playouts.values()):,} playouts"
    return Cells([] if position.is_over else [found.move])
