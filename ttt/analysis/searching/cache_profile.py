"""`cache_profile`: the cache during one search."""

from __future__ import annotations

import time
from array import array
from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ttt.analysis.arguments import Start, about, rules_or_name, start_of
from ttt.analysis.searching.searches import (
    bytes_of,
    search_name,
    search_with,
    searching,
    uncached_visits,
)
from ttt.board import Position
from ttt.node import Node, canonical, key_of, name_of_game, node_of
from ttt.search import Cache
from ttt.search.cache import Entry

MAX_SAMPLES = 1000


@dataclass(frozen=True, eq=False, repr=False)
class CacheProfile:
    """One search with an empty cache, and then the same search again.

    sizes:   the cache's `size` as the first search goes on, by `probes` made
    by_ply:  its probes, hits and misses, and the entries left: exact, lower and upper bounds
    runs:    the visits, hits, misses and seconds of the "cold" search and of the "warm" one
    work:    their visits again, below those of the same search with "no cache"
    """

    root: Node
    entries: int
    bytes: int
    sizes: pd.DataFrame
    by_ply: pd.DataFrame
    runs: pd.DataFrame
    options: dict[str, Any]

    @property
    def about(self) -> str:
        return about(self.root, search_name(self.options))

    @cached_property
    def work(self) -> pd.DataFrame:
        visits = {"no cache": uncached_visits(self.root, self.options), **self.runs["visits"]}
        return pd.Series(visits, dtype="Int64").to_frame("visits")

    def __repr__(self) -> str:
        cold, warm = self.runs["visits"]
        return (
            f"{rules_or_name(self.root)}: {self.entries:,} entries in {self.bytes:,} bytes; "
            f"{cold:,} visits cold, {warm:,} warm"
        )

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(repr(self))}</b></p>{self.by_ply.to_html(border=0)}"


def cache_profile(
    rules: Start = None, *, k: int | None = None, misere: bool = False, **options: Any
) -> CacheProfile:
    """Watch the cache during one search: of a board, or from a position of any game.

    A position that can come at several plies is counted at the earliest.
    """
    root, cache = start_of(rules, k, misere), _SampledCache()
    cold = _timed(root, cache, options)
    sizes = np.append(cache.sizes, len(cache))
    probes = np.unique(np.linspace(0, len(sizes) - 1, MAX_SAMPLES).round().astype(int))

    ply_of = _plies(root, cache.misses_by_node, bool(options.get("symmetry")))
    kinds = Counter(
        (ply_of[_without_horizon(key)], entry.bound) for key, entry in cache.entries.items()
    )
    hits, misses = Counter[int](), Counter[int]()
    for node, ply in ply_of.items():
        hits[ply] += cache.hits_by_node[node]
        misses[ply] += cache.misses_by_node[node]
    plies = sorted(misses)
    by_ply = pd.DataFrame(
        {"probes": hits[ply] + misses[ply], "hits": hits[ply], "misses": misses[ply]}
        | {bound: kinds[ply, bound] for bound in ("exact", "lower", "upper")}
        for ply in plies
    ).set_axis(pd.Index(plies, name="ply"))

    runs = pd.DataFrame([cold, _timed(root, cache, options)], ["cold", "warm"])
    growth = pd.DataFrame({"size": sizes[probes]}, pd.Index(probes, name="probes"))
    return CacheProfile(root, len(cache), bytes_of(cache), growth, by_ply, runs, options)


class _SampledCache(Cache):
    def __init__(self) -> None:
        super().__init__()
        self.sizes = array("i")  # Before each probe.
        self.hits_by_node, self.misses_by_node = Counter[Hashable](), Counter[Hashable]()

    def probe(self, key: Hashable, *window: Any, **named: Any) -> Entry | None:
        self.sizes.append(len(self.entries))
        entry = super().probe(key, *window, **named)
        counter = self.hits_by_node if entry else self.misses_by_node
        counter[_without_horizon(key)] += 1
        return entry


def _without_horizon(key: Any) -> Any:
    """With a depth limit, a cache files a node's key together with how far it looked."""
    return key if hasattr(node_of(key), "after") else key[0]


def _plies(root: Any, probed: Collection[Any], symmetry: bool) -> dict[Hashable, int]:
    """For each node that was probed: the marks on its board, or else its distance from the root."""
    if isinstance(root, Position):
        return {position: position.ply for position in probed}

    def as_probed(node: Any) -> Node:
        stand_in: Node = canonical(node) if symmetry else node
        return stand_in

    plies, reached = {key_of(as_probed(root)): 0}, [as_probed(root)]
    for node in reached:  # The list grows as it is read.
        for move in () if node.is_over else node.moves:
            child = as_probed(node.after(move))
            if key_of(child) in probed and key_of(child) not in plies:
                plies[key_of(child)] = plies[key_of(node)] + 1
                reached.append(child)
    if len(plies) < len(probed):
        raise ValueError(
            f"Equal positions of {name_of_game(root)} do not compare equal, so a cache finds "
            "nothing. Make it a NamedTuple or a frozen dataclass."
        )
    return plies


def _timed(root: Node, cache: Cache, options: dict[str, Any]) -> dict[str, float]:
    hits, misses, began = cache.hits, cache.misses, time.perf_counter()
    with searching("Searching"):
        visits = search_with(root, cache, options).stats.visits
    return {
        "visits": visits,
        "hits": cache.hits - hits,
        "misses": cache.misses - misses,
        "seconds": time.perf_counter() - began,
    }
