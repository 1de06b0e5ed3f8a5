"""`cache_capacity`: the same search, with less and less room."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from ttt.analysis.arguments import Start, about, listed, start_of
from ttt.analysis.searching.searches import search_name, search_with, searching, uncached_visits
from ttt.checks import TooLargeError, check_whole
from ttt.search import Cache

# `cache_capacity` shrinks the cache by itself until it has this many rows, and this much work.
ENOUGH_ROWS, ENOUGH_VISITS = 5, 200_000


def cache_capacity(
    rules: Start = None,
    capacities: Iterable[int] | None = None,
    *,
    k: int | None = None,
    misere: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """The same search with a cache of each capacity: visits, hits, misses, evictions and size.

    `no_cache` is the visits with none, and is missing if they pass the search's limit. By default
    the capacity starts with room for everything, and shrinks until the work is large.
    """
    root = start_of(rules, k, misere)
    rows: dict[int, dict[str, int]] = {}

    def measure(capacity: int | None) -> int:
        cache = Cache(capacity)
        room = "everything" if capacity is None else f"{capacity:,}"
        with searching(f"Search {len(rows) + 1}, with room for {room}"):
            visits = search_with(root, cache, options).stats.visits
        counters = {"hits": cache.hits, "misses": cache.misses, "evictions": cache.evictions}
        rows[capacity or len(cache)] = {"visits": visits, **counters, "size": len(cache)}
        return visits

    if capacities is not None:
        wanted = [check_whole("capacity", each, 1) for each in listed("capacities", capacities)]
        for capacity in wanted:
            measure(capacity)
    else:
        visits = measure(None)
        with suppress(TooLargeError):  # The rows so far still stand.
            while min(rows) > 1 and (visits < ENOUGH_VISITS or len(rows) < ENOUGH_ROWS):
                kept = 0.5 if visits < ENOUGH_VISITS else 0.8  # Smaller steps near the limit.
                visits = measure(int(kept * min(rows)))
    table = pd.DataFrame.from_dict(rows, orient="index").sort_index().rename_axis("capacity")
    table["no_cache"] = pd.Series(uncached_visits(root, options), table.index, "Int64")
    table.attrs["about"] = about(root, search_name(options))
    return table
