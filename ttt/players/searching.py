"""The players that search. The first two run the textbook's loops, and `best` asks the engine."""

from collections.abc import Mapping
from math import inf

from ttt import engine
from ttt.board import DRAW
from ttt.board.position import check_position
from ttt.checks import TooLargeError, check_seconds, check_whole
from ttt.node import Heuristic, Move, Moves, Node, key_of
from ttt.players.memory import cache_for
from ttt.search import Cache
from ttt.search.deepening import MAX_DEPTH, deepen
from ttt.search.outcomes import Outcome, best_moves, move_outcomes, move_values
from ttt.search.searcher import check_heuristic
from ttt.starts import as_node
from ttt.work import Clock, current_watch

MAX_FREE_CELLS = 12  # 3x4 takes about a second, and each further cell triples that.


def minimax(position: Node, *, cache: Cache | None = None) -> tuple[Move, ...]:
    """Every move whose value equals the position's, however slow a win.

    Where positions repeat a slow win might never come, so there it takes the quickest.
    """
    node = as_node(position)
    if node.is_over:
        return Moves()
    with cache_for(node, cache) as memory:
        values = _values_of_moves(node, memory)
    top = max(values.values())
    current_watch().remark = f"proved: {Outcome(top, None)}"
    return Moves(move for move, value in values.items() if value == top)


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


def best(
    position: Node, seconds: float = 1, *, nodes: int | None = None, cache: Cache | None = None
) -> tuple[Move, ...]:
    """The quickest win or the slowest loss; in a big game, the best found in `seconds`.

    Given `nodes`, it searches that many positions instead, and so plays alike on every machine.
    """
    check_seconds(seconds)
    nodes = None if nodes is None else check_whole("nodes", nodes, 1)
    node = as_node(position)
    if node.is_over:
        return Moves()
    if engine.cost(node) is not engine.Cost.SEARCH:
        return Moves(engine.choose(node, seconds, nodes))
    with cache_for(node, cache) as memory:
        outcomes = move_outcomes(check_position(node), memory)
    moves = best_moves(outcomes)
    current_watch().remark = f"proved: {outcomes[moves[0]]}"
    return Moves(moves)


def _values_of_moves(node: Node, cache: Cache) -> Mapping[Move, float]:
    """By the search, unless that cannot finish because positions repeat or play is very long."""
    if key_of(node) not in cache.entries:
        engine.check_size(node, "minimax", "use the player 'best'", MAX_FREE_CELLS)
    try:
        return move_values(node, cache)
    except TooLargeError:
        outcomes = engine.evaluate(node, seconds=inf)
    if any(outcome.value > DRAW for outcome in outcomes.values()):
        return {move: outcomes[move].value for move in best_moves(outcomes)}
    return {move: outcome.value for move, outcome in outcomes.items()}
