"""`cache_growth`: how the cache grows with the board."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from ttt.analysis.arguments import listed
from ttt.analysis.searching.searches import bytes_of, search_name, search_with, searching
from ttt.board import Rules
from ttt.board.rules import Shape
from ttt.checks import TooLargeError
from ttt.engine import cost, table_of
from ttt.search import Cache
from ttt.starts import board_rules

GROWING_BOARDS = ("1x3 k=3", "2x3 k=3", "3x3", "3x4", "4x4")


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
        if cost(rules.start()).has_table:
            twins = table_of(rules).classes.twins
            row.update(positions=int(twins.sum()), classes=len(twins))
        with suppress(TooLargeError), searching(f"Searching {rules}"):
            cache = Cache()
            search_with(rules.start(), cache, options)
            row.update(entries=len(cache), bytes=bytes_of(cache))
        rows[str(rules)] = {"cells": rules.size, "bound": 2 * 3**rules.size, **row}
    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="rules"), dtype=object)
    table.attrs["about"] = search_name(options)
    return table.astype(dict.fromkeys(table.columns.drop("bound"), "Int64")).infer_objects()
