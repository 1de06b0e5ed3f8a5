"""The players that search."""

from ttt import engine
from ttt.board import Position
from ttt.board.cells import Cells
from ttt.board.position import check_position
from ttt.checks import TooLargeError, check_seconds, check_whole
from ttt.engine.exact import MAX_READABLE_CELLS
from ttt.players.memory import cache_for
from ttt.search import Cache
from ttt.search.outcomes import Outcome, best_moves, move_outcomes, move_values
from ttt.work import current_watch

MAX_FREE_CELLS = 12  # 3x4 takes about a second, and each further cell triples that.


def minimax(position: Position, *, cache: Cache | None = None) -> Cells:
    """Full-depth negamax: every move whose value equals the position's, however slow a win."""
    if len(check_position(position).moves) > MAX_FREE_CELLS:
        raise TooLargeError(
            f"{position.rules} is too large for minimax, which takes {MAX_FREE_CELLS} free cells "
            "at most. Use the player 'best'."
        )
    with cache_for(cache) as memory:
        values = move_values(position, memory)
    top = max(values.values(), default=0)
    current_watch().remark = f"proved: {Outcome(top, None)}"
    return Cells(move for move, value in values.items() if value == top)


def best(
    position: Position, seconds: float = 1, *, nodes: int | None = None, cache: Cache | None = None
) -> Cells:
    """The quickest win or the slowest loss; on a big board, the best found in `seconds`.

    Given `nodes`, it searches that many positions instead, and so plays alike on every machine.
    """
    check_seconds(seconds)
    nodes = None if nodes is None else check_whole("nodes", nodes, 1)
    if check_position(position).is_over:
        return Cells()
    if position.rules.size > MAX_READABLE_CELLS:
        return Cells(engine.choose(position, seconds, nodes))
    with cache_for(cache) as memory:
        outcomes = move_outcomes(position, memory)
    moves = best_moves(outcomes)
    current_watch().remark = f"proved: {outcomes[moves[0]]}"
    return Cells(moves)
