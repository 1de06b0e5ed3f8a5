"""The engine's four questions, for any game. A board goes to its own, faster, machinery."""

from ttt.board import Position
from ttt.checks import check_seconds
from ttt.engine import exact, playing
from ttt.engine.estimating import estimated_moves, estimates
from ttt.engine.exact import Solution
from ttt.engine.listing import table_for_a_move
from ttt.engine.playing import _Budget
from ttt.engine.proving import proved_outcomes
from ttt.engine.threads import check_threads
from ttt.search.node import Move, Node, utility_of
from ttt.search.outcomes import Outcome, best_moves
from ttt.variants.names import as_node
from ttt.work import Clock, current_watch, watching


def solve(position: Node | str, *, seconds: float = 60, threads: int | None = None) -> Solution:
    """The value of a position with best play, and a move that keeps it. Endless play is a draw.

    Raises TimeoutError if there is no proof within `seconds`. The one-off compilation of the
    engine is not counted. A long proof on a board uses every core, unless `threads` says otherwise.
    """
    node = as_node(position)
    if isinstance(node, Position):
        return exact.solve(node, seconds=seconds, threads=threads)
    check_threads(threads)
    outcomes = best_outcomes(node, seconds=seconds)
    if not outcomes:
        return Solution(utility_of(node), None)
    move = best_moves(outcomes)[0]
    return Solution(outcomes[move].value, move)


def evaluate(position: Node | str, *, seconds: float = 60) -> dict[Move, Outcome]:
    """For each move, what it leads to with best play, and in how many plies.

    Raises TimeoutError unless all of it is proved within `seconds`. The one-off compilation of
    the engine is not counted.
    """
    node = as_node(position)
    if isinstance(node, Position):
        return exact.evaluate(node, seconds=seconds)
    return proved_outcomes(node, check_seconds(seconds), every_move=True)


def best_outcomes(node: Node, *, seconds: float = 60) -> dict[Move, Outcome]:
    """As `evaluate`, for the best moves alone. A short win needs no proof of the other moves."""
    if isinstance(node, Position):
        outcomes = exact.evaluate(node, seconds=seconds)
        return {move: outcomes[move] for move in best_moves(outcomes)}
    return proved_outcomes(node, check_seconds(seconds), every_move=False)


def choose(position: Node, seconds: float, nodes: int | None = None) -> tuple[Move, ...]:
    """Equally good moves. The watch's remark says whether they are proved or estimated.

    Making the table of a game that fits one is one-off work, and is not counted in `seconds`.
    With `nodes`, that many positions are searched in place of any time.
    """
    node = as_node(position)
    if isinstance(node, Position):
        return playing.choose(node, seconds, nodes)
    with watching(current_watch()) as watch:
        clock = Clock(check_seconds(seconds), can_hurry=True) if nodes is None else _Budget(nodes)
    if node.is_over:
        return ()
    if outcomes := _from_table(node, clock):
        moves = best_moves(outcomes)
        watch.remark = f"proved: {outcomes[moves[0]]}"
        return moves
    with watching(watch):  # A budget counts on it.
        estimated, watch.remark = estimated_moves(node, clock)
    return tuple(estimated)


def appraise(position: Node, seconds: float) -> dict[Move, Outcome | int]:
    """For each move an Outcome if it is proved in time, or else an estimate for the mover.

    An estimate is an int strictly between -100 and 100. `seconds` is counted as in `choose`.
    """
    node = as_node(position)
    if isinstance(node, Position):
        return playing.appraise(node, seconds)
    clock = Clock(check_seconds(seconds), can_hurry=True)
    if node.is_over:
        return {}
    return {**(_from_table(node, clock) or estimates(node, clock))}


def _from_table(node: Node, clock: Clock) -> dict[Move, Outcome] | None:
    table = table_for_a_move(node, clock)
    if table is None:
        return None
    outcomes = table.outcomes(node)
    current_watch().table = len(table.graph), len(outcomes), 0  # It holds every position.
    return outcomes
