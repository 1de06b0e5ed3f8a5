"""The cache, as a layer around one level of the search."""

from collections.abc import Callable, Hashable
from typing import Any

from ttt.node import key_of
from ttt.search.algorithms import Reaches
from ttt.search.cache import Cache, Entry
from ttt.search.trace import Stats

SearchLevel = Callable[[Any, float, float], Entry]  # From a node, alpha and beta.


def with_cache(
    step: SearchLevel,
    cache: Cache,
    symmetry: bool,
    context: Hashable,
    reaches: Reaches,
    stats: Stats,
) -> SearchLevel:
    """Look a node up before searching it. `context` keeps depth-limited results apart."""

    def cached(node: Any, alpha: float, beta: float) -> Entry:
        # Mirror images share their twin's entry. `to_twin` turns our moves into the twin's.
        twin, to_twin = node.canonical() if symmetry else (node, None)
        key = key_of(twin) if context is None else (key_of(twin), context)

        entry = cache.probe(key, alpha, beta, reaches)
        if entry is not None:
            stats.cache_hits += 1
            if to_twin and entry.move is not None:  # The move was stored as the twin sees it.
                move = next(move for move in node.moves if to_twin[move] == entry.move)
                return Entry(entry.value, entry.bound, move)
            return entry

        visits_before = stats.visits
        entry = step(node, alpha, beta)
        cost = stats.visits - visits_before  # A full cache may prefer to keep what was dear.
        if to_twin and entry.move is not None:
            cache.store(key, Entry(entry.value, entry.bound, to_twin[entry.move]), cost)
        else:
            cache.store(key, entry, cost)
        return entry

    return cached
