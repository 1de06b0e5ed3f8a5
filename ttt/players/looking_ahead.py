"""The player that looks a few plies ahead, and guesses there."""

from math import inf

from ttt.checks import check_seconds, check_whole
from ttt.node import Heuristic, Move, Moves, Node
from ttt.search.deepening import MAX_DEPTH, deepen
from ttt.search.searcher import check_heuristic
from ttt.starts import as_node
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
    It may be on any scale: a win outranks every guess, and the quickest win comes first.
    With `seconds` in place of a depth, it deepens until they are spent or the result is sure.
    """
    if check_whole("depth", depth, 1) > MAX_DEPTH:
        raise ValueError(f"depth may be {MAX_DEPTH} at most, not {depth}.")
    check_heuristic(heuristic)
    clock = Clock(inf if seconds is None else check_seconds(seconds), can_hurry=True)
    node = as_node(position)
    if node.is_over:
        return Moves()
    for findings in deepen(node, heuristic, clock.has_passed):
        if seconds is None and findings.depth == depth:
            break
    current_watch().remark = findings.remark
    return Moves(findings.moves)
