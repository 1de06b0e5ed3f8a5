"""`cache_history`: one cache, kept through many matches."""

from __future__ import annotations

from itertools import cycle, islice
from typing import Any

import pandas as pd

from ttt.analysis.arguments import about
from ttt.analysis.searching.searches import search_name, search_with
from ttt.board import Rules
from ttt.board.rules import Shape
from ttt.checks import check_whole, quote, seeded
from ttt.players.answers import Player, draw_move, name_of, weighted_moves
from ttt.players.names import as_player
from ttt.search import Cache
from ttt.starts import board_rules
from ttt.work import progress


def cache_history(
    rules: Rules | Shape | None = None,
    *,
    k: int | None = None,
    misere: bool = False,
    matches: int = 20,
    opponent: str | Player = "random",
    first: str = "X",
    seed: int | None = None,
    capacity: int | None = None,
    policy: str = "lru",
    **options: Any,
) -> pd.DataFrame:
    """A search opens every match against `opponent`, and keeps one cache throughout.

    There is a row for each of its moves: match, ply, size, hits and misses. `first` is its mark,
    or "XO" to take them in turn. `capacity` and `policy` are those of `ttt.search.Cache`, and add
    the column evictions. `ttt.plots.cache` draws the result.
    """
    rules, reply = board_rules(rules, "cache_history", k, misere), as_player(opponent)
    matches = check_whole("matches", matches, 1)
    if first not in ("X", "O", "XO", "OX"):
        raise ValueError(f'first must be "X", "O", or "XO" to alternate, not {quote(first)}.')
    cache, chance, rows = Cache(capacity, policy), seeded(seed), []
    with progress("Searching", "visits"):
        for match, mark in enumerate(islice(cycle(first), matches), 1):
            position = rules.start(mark)
            while not position.is_over:
                if position.turn != mark:
                    position = position.after(draw_move(weighted_moves(reply, position), chance))
                    continue
                hits, misses, evictions = cache.hits, cache.misses, cache.evictions
                move = search_with(position, cache, options).move
                counts = cache.hits - hits, cache.misses - misses, cache.evictions - evictions
                rows.append((match, position.ply, len(cache), *counts))
                if move is None:
                    raise ValueError("A search with depth=0 chooses no move. Use 1 or more.")
                position = position.after(move)
    table = pd.DataFrame(rows, columns=["match", "ply", "size", "hits", "misses", "evictions"])
    players = f"{search_name(options)} v {name_of(opponent)}"
    if capacity is None:
        table = table.drop(columns="evictions")
    else:
        players += f", policy {policy}"
    table.attrs.update(about=about(rules.start(), players), row="search", capacity=cache.capacity)
    return table
