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
from ttt.search.cache import check_policy

# `cache_capacity` shrinks the cache by itself until it has this many rows, and this much work.
ENOUGH_ROWS, ENOUGH_VISITS = 5, 200_000


def cache_capacity(
    rules: Start = None,
    capacities: Iterable[int] | None = None,
    *,
    policies: Iterable[str] | None = None,
    k: int | None = None,
    misere: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """The same search with a cache of each capacity: visits, hits, misses, evictions and size.

    `no_cache` is the visits with none, and is missing if they pass the search's limit. By default
    the capacity starts with room for everything, and shrinks until the work is large.
    With `policies`, those of `ttt.search.Cache`, there is a row for each policy and capacity.
    """
    root = start_of(rules, k, misere)
    names = ["lru"] if policies is None else listed("policies", policies)
    names = list(dict.fromkeys(map(check_policy, names)))
    rows: dict[int, dict[str, dict[str, int]]] = {}  # By capacity, and then by policy.

    def counters(cache: Cache) -> dict[str, int]:
        room = "everything" if cache.capacity is None else f"{cache.capacity:,}"
        with searching(f"Search {len(rows) + 1}, with room for {room}"):
            visits = search_with(root, cache, options).stats.visits
        counts = {"hits": cache.hits, "misses": cache.misses, "evictions": cache.evictions}
        return {"visits": visits, **counts, "size": len(cache)}

    def measure(capacity: int) -> int:
        """Returns the most visits that a policy needs."""
        rows[capacity] = {policy: counters(Cache(capacity, policy)) for policy in names}
        return max(row["visits"] for row in rows[capacity].values())

    if capacities is not None:
        wanted = [check_whole("capacity", each, 1) for each in listed("capacities", capacities)]
        for capacity in wanted:
            measure(capacity)
    else:
        visits = measure(counters(Cache())["size"])
        with suppress(TooLargeError):  # The rows so far still stand.
            while min(rows) > 1 and (visits < ENOUGH_VISITS or len(rows) < ENOUGH_ROWS):
                kept = 0.5 if visits < ENOUGH_VISITS else 0.8  # Smaller steps near the limit.
                visits = measure(int(kept * min(rows)))
    index = pd.MultiIndex.from_product([names, sorted(rows)], names=["policy", "capacity"])
    table = pd.DataFrame([rows[capacity][policy] for policy, capacity in index], index)
    if policies is None:
        table = table.droplevel("policy")
    table["no_cache"] = pd.Series(uncached_visits(root, options), table.index, "Int64")
    table.attrs["about"] = about(root, search_name(options))
    return table
