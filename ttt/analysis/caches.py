"""The cache at work. Every figure is read from a real `Cache` of the analysis's own.

`options` are those of `ttt.search.run`: prune, cut_on_tie, symmetry, order, depth and heuristic.
"""

from __future__ import annotations

import sys
import time
from array import array
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from ttt.analysis.arguments import Start, about, listed, rules_or_name, start_of, table_of
from ttt.board import Position, Rules
from ttt.board.rules import Shape
from ttt.checks import TooLargeError, check_options, check_whole, quote, seeded
from ttt.engine.tables import MAX_TABLE_CELLS
from ttt.players.answers import Player, draw_move, name_of, weighted_moves
from ttt.players.names import as_player
from ttt.search import Cache, run
from ttt.search.cache import Entry
from ttt.search.keys import key_of, node_of
from ttt.search.limits import MAX_VISITS
from ttt.search.node import Node
from ttt.search.searcher import Result
from ttt.variants.names import board_rules, name_of_game
from ttt.work import current_watch, progress
from ttt.work.watch import Count

OPTIONS = ("prune", "cut_on_tie", "symmetry", "order", "depth", "heuristic")
SWITCHES = {"symmetry": "symmetry", "order": "move ordering"}
GROWING_BOARDS = ("1x3 k=3", "2x3 k=3", "3x3", "3x4", "4x4")
MAX_SAMPLES = 1000
# `cache_capacity` shrinks the cache by itself until it has this many rows, and this much work.
ENOUGH_ROWS, ENOUGH_VISITS = 5, 200_000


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
        return about(self.root, _search_name(self.options))

    @cached_property
    def work(self) -> pd.DataFrame:
        visits = {"no cache": _uncached(self.root, self.options), **self.runs["visits"]}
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
    return CacheProfile(root, len(cache), _bytes_of(cache), growth, by_ply, runs, options)


def cache_history(
    rules: Rules | Shape | None = None,
    *,
    k: int | None = None,
    misere: bool = False,
    matches: int = 20,
    opponent: str | Player = "random",
    first: str = "X",
    seed: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A search opens every match against `opponent`, and keeps one cache throughout.

    There is a row for each of its moves: match, ply, size, hits and misses. `first` is its mark,
    or "XO" to take them in turn. `ttt.plots.cache` draws the result.
    """
    rules, reply = board_rules(rules, "cache_history", k, misere), as_player(opponent)
    matches = check_whole("matches", matches, 1)
    if first not in ("X", "O", "XO", "OX"):
        raise ValueError(f'first must be "X", "O", or "XO" to alternate, not {quote(first)}.')
    cache, chance, rows = Cache(), seeded(seed), []
    with progress("Searching", "visits"):
        for match, mark in enumerate(islice(cycle(first), matches), 1):
            position = rules.start(mark)
            while not position.is_over:
                if position.turn != mark:
                    position = position.after(draw_move(weighted_moves(reply, position), chance))
                    continue
                hits, misses = cache.hits, cache.misses
                move = _search(position, cache, options).move
                rows.append(
                    (match, position.ply, len(cache), cache.hits - hits, cache.misses - misses)
                )
                if move is None:
                    raise ValueError("A search with depth=0 chooses no move. Use 1 or more.")
                position = position.after(move)
    table = pd.DataFrame(rows, columns=["match", "ply", "size", "hits", "misses"])
    players = f"{_search_name(options)} v {name_of(opponent)}"
    table.attrs.update(about=about(rules.start(), players), row="search")
    return table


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
        with _searching(f"Search {len(rows) + 1}, with room for {room}"):
            visits = _search(root, cache, options).stats.visits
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
    table["no_cache"] = pd.Series(_uncached(root, options), table.index, "Int64")
    table.attrs["about"] = about(root, _search_name(options))
    return table


def cache_growth(
    boards: Iterable[Rules | Shape] = GROWING_BOARDS,
    *,
    k: int | None = None,
    misere: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """For each board: its cells, the rough `bound` 2 * 3^cells, the true `positions` and `classes`,
    and the `entries` and `bytes` that one search leaves. What is too large to count is missing.
    """
    rows = {}
    for board in listed("boards", boards):
        rules = board_rules(board, "cache_growth", k, misere)
        row: dict[str, Any] = dict.fromkeys(("positions", "classes", "entries", "bytes"))
        if rules.size <= MAX_TABLE_CELLS:
            twins = table_of(rules).classes.twins
            row.update(positions=int(twins.sum()), classes=len(twins))
        with suppress(TooLargeError), _searching(f"Searching {rules}"):
            cache = Cache()
            _search(rules.start(), cache, options)
            row.update(entries=len(cache), bytes=_bytes_of(cache))
        rows[str(rules)] = {"cells": rules.size, "bound": 2 * 3**rules.size, **row}
    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="rules"), dtype=object)
    table.attrs["about"] = _search_name(options)
    return table.astype(dict.fromkeys(table.columns.drop("bound"), "Int64")).infer_objects()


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
        stand_in: Node = node.canonical()[0] if symmetry and hasattr(node, "canonical") else node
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


def _searching(title: str) -> AbstractContextManager[Count]:
    """Nobody knows how long a search will be, but it cannot pass the limit."""
    return progress(title, "visits", MAX_VISITS)


def _search(root: Node, cache: Cache, options: dict[str, Any]) -> Result:
    check_options(options, OPTIONS)
    return run(root, cache=cache, **options)


def _search_name(options: dict[str, Any]) -> str:
    name = "alpha-beta" if options.get("prune") else "minimax"
    extras = [word for key, word in SWITCHES.items() if options.get(key)]
    if options.get("depth") is not None:
        extras.append(f"depth {options['depth']}")
    return f"{name} with {' and '.join(extras)}" if extras else name


def _uncached(root: Node, options: dict[str, Any]) -> int | None:
    """The visits of the same search with no cache; None if they are too many to make."""
    is_whole_tree = not options.get("prune") and options.get("depth") is None
    if is_whole_tree and isinstance(root, Position) and root.rules.size <= MAX_TABLE_CELLS:
        return table_of(root.rules).endings(root)[-1]
    with suppress(TooLargeError), _searching("Searching with no cache"):
        return run(root, **{**options, "symmetry": False}).stats.visits  # Symmetry needs a cache.
    return None


def _timed(root: Node, cache: Cache, options: dict[str, Any]) -> dict[str, float]:
    hits, misses, began = cache.hits, cache.misses, time.perf_counter()
    with _searching("Searching"):
        visits = _search(root, cache, options).stats.visits
    return {
        "visits": visits,
        "hits": cache.hits - hits,
        "misses": cache.misses - misses,
        "seconds": time.perf_counter() - began,
    }


def _bytes_of(cache: Cache) -> int:
    """The table with its keys and entries, and their parts. What they share counts once."""
    sizes: dict[int, int] = {}
    waiting: list[object] = [*cache.entries, *cache.entries.values()]
    while waiting:
        if len(waiting) % 10_000 == 0:
            current_watch().check()
        part = waiting.pop()
        sizes[id(part)] = sys.getsizeof(part)
        if isinstance(part, tuple):
            waiting += (each for each in part if not isinstance(each, type))
        elif isinstance(part, Position):
            waiting += part.x_bits, part.o_bits
        elif isinstance(part, Entry):
            waiting += part.value, part.bound, part.move
    return sys.getsizeof(cache.entries) + sum(sizes.values())
