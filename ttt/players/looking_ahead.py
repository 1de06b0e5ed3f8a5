"""The player that looks a few plies ahead, and guesses there."""

from math import inf

from ttt.checks import check_seconds, check_whole, quote
from ttt.engine.deepening import MAX_DEPTH, Deepener
from ttt.search.node import Move, Node, as_choice
from ttt.search.outcomes import Outcome
from ttt.search.searcher import Heuristic
from ttt.variants.names import as_node
from ttt.work import Clock, current_watch


def alpha_beta(
    position: Node,
    depth: int = 2,
    *,
    heuristic: Heuristic | None = None,
    seconds: float | None = None,
) -> tuple[Move, ...]:
    """All the moves that tie for the best value, `depth` plies ahead.

    There `heuristic(node)` guesses for the side to move; by default the game's `guess()`, or 0.
    With `seconds` in place of a depth, it deepens until they are spent or the result is sure.
    """
    if check_whole("depth", depth, 1) > MAX_DEPTH:
        raise ValueError(f"depth may be {MAX_DEPTH} at most, not {depth}.")
    if heuristic is not None and not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")
    clock = Clock(inf if seconds is None else check_seconds(seconds), can_hurry=True)
    position = as_node(position)
    if position.is_over:
        return as_choice(position, [])
    deepener = Deepener(position, heuristic)
    for scores in deepener.deepen(clock.has_passed):
        if seconds is None and scores.depth == depth:
            break
        if seconds is not None and deepener.is_whole_result(scores.top):
            break
    is_proved = scores.saw_every_end or deepener.is_result(scores.top)
    watch = current_watch()
    watch.remark = f"estimated at depth {scores.depth}"
    if is_proved:
        watch.remark = f"proved: {Outcome(scores.top, None)}"
    return as_choice(position, scores.best_moves)
