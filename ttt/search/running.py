"""`run`: the algorithm and the layers that the options ask for, put together."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from ttt.board import WIN, Position
from ttt.board.errors import check_whole, quote
from ttt.search import heuristics, layers, limits
from ttt.search.algorithms import Node, alpha_beta, minimax
from ttt.search.cache import Cache, Entry
from ttt.search.trace import Limit, Stats, Trace, Visit
from ttt.search.tree import Tree
from ttt.search.watch import current_watch

Order = Callable[[Any], Iterable[int]]


@dataclass(frozen=True)
class Result:
    value: float  # For the side to move at the root.
    move: int | None  # Keeps the value; None once the game is over.
    proved: bool  # False when the value may rest on the heuristic.
    stats: Stats
    trace: Trace | None = field(repr=False)
    root: Position | Tree = field(repr=False)


def run(
    root: Position | Tree,
    *,
    prune: bool = False,
    cut_on_tie: bool = True,
    cache: bool | Cache | None = False,
    symmetry: bool = False,
    order: bool | Order | None = None,
    depth: int | None = None,
    heuristic: Callable[[Any], float] | None = None,
    trace: bool = False,
) -> Result:
    """Search `root` with minimax, or with alpha-beta if `prune` is set.

    cut_on_tie: cut when a value equals beta (Russell and Norvig), or only above it (CS188).
    cache:      True for a fresh one, or a `Cache` to keep between runs.
    symmetry:   rotations and reflections share a cache entry; this turns the cache on.
    order:      True for the built-in ordering, or a function from a node to its moves in order.
    depth:      the plies to look ahead; there, `heuristic(node)` guesses for the side to move.
    trace:      record every visit in `result.trace`.
    """
    _check(root, cache, order, depth, heuristic)
    table = cache if isinstance(cache, Cache) else Cache() if cache or symmetry else None
    switches = {"prune": prune, "cache": table is not None, "symmetry": symmetry, "order": order}
    untried = [f"{name}=True" for name, is_on in switches.items() if not is_on]
    limit = limits.MAX_TRACED_VISITS if trace else limits.MAX_VISITS
    if isinstance(root, Position):
        if limits.is_hopeless(root, depth, prune, table is not None):
            raise limits.too_large(f"it would run far past {limit:,} visits", untried)
        height, guess, by_promise = len(root.moves), heuristics.open_lines, heuristics.busiest_first
    else:
        height, guess, by_promise = root.height, heuristics.mean_of_branches, heuristics.best_first  # type: ignore[assignment]

    stats = Stats(visits=1)  # The root.
    reaches = operator.ge if cut_on_tie else operator.gt
    ordering = _checked(order) if callable(order) else by_promise if order else None
    path: list[Visit] = []
    watch, reported = current_watch(), 0

    def report() -> None:
        nonlocal reported
        watch.nodes += stats.visits - reported
        reported = stats.visits
        watch.check()
        if stats.visits > limit:
            raise limits.too_large(f"it passed {limit:,} visits", untried)

    def value_of(node: Node, alpha: float = -inf, beta: float = inf) -> float:
        stats.visits += 1
        return step(node, alpha, beta).value

    def expand(node: Node, alpha: float, beta: float) -> Entry:
        if node.is_over:
            stats.leaves += 1
            return Entry(node.utility, "exact", None)
        if stats.visits > reported + 1000:
            report()
        moves = tuple(ordering(node)) if ordering else node.moves  # type: ignore[arg-type]
        if path:
            path[-1].moves = moves
        if not prune:
            value, move = minimax(node, moves, value_of)
            return Entry(value, "exact", move)
        value, move = alpha_beta(node, moves, value_of, alpha, beta, reaches)
        stats.cutoffs += reaches(value, beta) and move != moves[-1]
        if reaches(value, beta) and value < inf:
            return Entry(value, "lower", move)  # Fail-high: a skipped move may be better still.
        if reaches(alpha, value) and value > -inf:
            return Entry(value, "upper", move)  # Fail-low: the true value may be lower still.
        return Entry(value, "exact", move)

    step: layers.Step = expand
    horizon = None
    doubts: list[str] = []
    if depth is not None and depth < height:
        horizon = Limit(root.ply + depth, heuristic or guess)
        step = layers.with_depth_limit(step, horizon, stats, doubts)
    if table is not None:
        context = None if horizon is None else (horizon, symmetry)
        step = layers.with_cache(step, table, symmetry, context, reaches, stats)
    record = None
    if trace:
        record = Trace(prune=prune, cut_on_tie=cut_on_tie, cache=table is not None, limit=horizon)
        step = layers.with_tracer(step, record, path, stats, table, symmetry)

    found = step(root, -inf, inf)
    stats.cache_size = len(table or ())
    layers.warn_of(doubts)
    # Only real wins and losses are worth 100, provided that no guess was.
    decided = isinstance(root, Position) and abs(found.value) == WIN and not doubts
    return Result(found.value, found.move, horizon is None or decided, stats, record, root)


def _check(root: Any, cache: Any, order: Any, depth: Any, heuristic: Any) -> None:
    if not isinstance(root, Position | Tree):
        raise ValueError(
            f"Cannot search {quote(root)}. Pass a Position, such as ttt.Rules(3).start(), "
            "or a Tree, such as ttt.search.Tree([[3, 12], [2, 4]])."
        )
    if not isinstance(cache, bool | Cache | None):
        raise ValueError(f"cache must be True, False or a ttt.search.Cache, not {quote(cache)}.")
    if not (isinstance(order, bool | None) or callable(order)):
        raise ValueError(
            f"order must be True or a function from a position to its moves, not {quote(order)}."
        )
    if depth is not None:
        check_whole("depth", depth, 0)
    if heuristic is not None and not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")


def _checked(order: Order) -> Order:
    def ordered(node: Node) -> Iterable[int]:
        given = order(node)
        moves = list(given) if isinstance(given, Iterable) else []
        if len(moves) != len(node.moves) or any(move not in moves for move in node.moves):
            raise ValueError(
                f"order gave {quote(moves or given)} for {node!r}. "
                f"It must give each of the moves {quote(node.moves)} once."
            )
        return map(int, moves)

    return ordered
