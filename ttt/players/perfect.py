"""The players that search."""

from collections.abc import Mapping

from ttt import engine
from ttt.board import DRAW, Position
from ttt.checks import TooLargeError, check_seconds, check_whole
from ttt.engine.exact import MAX_READABLE_CELLS
from ttt.engine.graphs import check_seems_to_fit
from ttt.engine.listing import general_table, kept_table
from ttt.players.memory import cache_for
from ttt.search import Cache
from ttt.search.node import Move, Node, as_choice
from ttt.search.outcomes import Outcome, best_moves, move_outcomes, move_values
from ttt.variants.names import as_node
from ttt.work import current_watch

MAX_FREE_CELLS = 12  # 3x4 takes about a second, and each further cell triples that.


def minimax(position: Node, *, cache: Cache | None = None) -> tuple[Move, ...]:
    """Full-depth negamax: every move whose value equals the position's, however slow a win.

    Where positions can repeat a slow win might never come, so there it takes the quickest.
    """
    node = as_node(position)
    if isinstance(node, Position):
        values = _values_by_search(node, cache)
    else:
        values = _values_by_table(node)
    top = max(values.values(), default=DRAW)
    current_watch().remark = f"proved: {Outcome(top, None)}"
    return as_choice(node, (move for move, value in values.items() if value == top))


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
        return as_choice(node, [])
    if not isinstance(node, Position) or node.rules.size > MAX_READABLE_CELLS:
        return as_choice(node, engine.choose(node, seconds, nodes))
    with cache_for(node, cache) as memory:
        outcomes = move_outcomes(node, memory)
    moves = best_moves(outcomes)
    current_watch().remark = f"proved: {outcomes[moves[0]]}"
    return as_choice(node, moves)


def _values_by_search(position: Position, cache: Cache | None) -> Mapping[Move, float]:
    if position.plies_left > MAX_FREE_CELLS:
        raise TooLargeError(
            f"{position.rules} is too large for minimax, which takes {MAX_FREE_CELLS} free cells "
            "at most. Use the player 'best'."
        )
    with cache_for(position, cache) as memory:
        return move_values(position, memory)


def _values_by_table(node: Node) -> Mapping[Move, float]:
    """Of the moves that make progress. A search could not finish where positions repeat."""
    table = kept_table(node) or general_table(check_seems_to_fit(node))
    outcomes = table.outcomes(node)
    current_watch().table = len(table.graph), len(outcomes), 0
    is_won = any(outcome.value > DRAW for outcome in outcomes.values())
    moves = best_moves(outcomes) if is_won and table.can_repeat(node) else outcomes
    return {move: outcomes[move].value for move in moves}
