"""The wrappers that stand between one level of the search and the next.

Each takes a step, a function from (node, alpha, beta) to an Entry, and returns a step.
"""

import warnings
from collections.abc import Callable, Hashable

from ttt.board import WIN, Position
from ttt.board.errors import quote
from ttt.board.symmetry import canonical
from ttt.search.algorithms import Node
from ttt.search.cache import Cache, Entry, Reaches
from ttt.search.trace import Limit, Stats, Trace, Visit
from ttt.search.tree import is_number

Step = Callable[[Node, float, float], Entry]


def with_depth_limit(step: Step, horizon: Limit, stats: Stats, doubts: list[str]) -> Step:
    """At the horizon, guess instead of searching. Guesses as large as a win go in `doubts`."""

    def limited(node: Node, alpha: float, beta: float) -> Entry:
        if node.is_over or node.ply < horizon.ply:
            return step(node, alpha, beta)
        stats.leaves += 1
        guess = horizon.heuristic(node)
        if not is_number(guess):
            raise ValueError(
                f"The heuristic gave {quote(guess)} for {node!r}; it must be a number."
            )
        if isinstance(node, Position) and abs(guess) >= WIN and not doubts:
            doubts.append(f"The heuristic gave {guess} for {node.text}, which outweighs a win.")
        return Entry(guess, "exact", None)

    return limited


def warn_of(doubts: list[str]) -> None:
    for doubt in doubts:
        warnings.warn(f"{doubt} Keep it strictly between -{WIN} and {WIN}.", stacklevel=3)


def with_cache(
    step: Step, cache: Cache, symmetry: bool, context: Hashable, reaches: Reaches, stats: Stats
) -> Step:
    """Look a node up before searching it. `context` keeps depth-limited results apart."""

    def cached(node: Node, alpha: float, beta: float) -> Entry:
        key, mapping = node.key, None
        if symmetry and isinstance(node, Position):
            twin, mapping = canonical(node)
            key = twin.key
        if context is not None:
            key = key, context

        entry = cache.probe(key, node.ply, alpha, beta, reaches)
        if entry is not None:
            stats.cache_hits += 1
            if mapping and entry.move is not None:  # The move was stored as the twin sees it.
                return Entry(entry.value, entry.bound, mapping.index(entry.move))
            return entry

        entry = step(node, alpha, beta)
        if mapping and entry.move is not None:
            cache.store(key, Entry(entry.value, entry.bound, mapping[entry.move]))
        else:
            cache.store(key, entry)
        return entry

    return cached


def with_tracer(
    step: Step, trace: Trace, path: list[Visit], stats: Stats, cache: Cache | None, symmetry: bool
) -> Step:
    """Record every visit. `path` holds the calls in progress, from the root down."""
    searched: set[Node] = set()

    def record(visit: Visit) -> int:
        stats.cache_size = len(cache or ())
        return trace.record(visit, stats)

    def traced(node: Node, alpha: float, beta: float) -> Entry:
        visit = Visit(node, path[-1] if path else None, alpha, beta, entered=len(trace))
        if path:
            path[-1].children.append(visit)
        record(visit)
        hits_before = stats.cache_hits
        path.append(visit)
        entry = step(node, alpha, beta)
        path.pop()

        visit.value, visit.bound, visit.best_move = entry.value, entry.bound, entry.move
        if not visit.children and stats.cache_hits > hits_before:
            visit.source = "twin" if symmetry and _has_twin_in(searched, node) else "cache"
        else:
            visit.source = "search" if visit.children else "leaf" if node.is_over else "estimate"
            if symmetry and isinstance(node, Position):
                searched.add(node)
        visit.left = record(visit)
        return entry

    return traced


def _has_twin_in(searched: set[Node], node: Node) -> bool:
    # A hit on a position that was itself never searched came from a rotation or a reflection.
    return bool(searched) and node not in searched
