"""What the analyses of the cache share. Every figure is read from a real `Cache` of their own.

`options` are those of `ttt.search.run`: prune, cut_on_tie, symmetry, order, depth, heuristic and
deepen.
"""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, suppress
from typing import Any

from ttt.board import Position
from ttt.checks import TooLargeError, check_options
from ttt.engine import cost, minimax_visits
from ttt.node import Node
from ttt.search import Cache, run
from ttt.search.cache import Entry
from ttt.search.limits import MAX_VISITS
from ttt.search.searcher import Result
from ttt.work import current_watch, progress
from ttt.work.watch import Count

OPTIONS = ("prune", "cut_on_tie", "symmetry", "order", "depth", "heuristic", "deepen")
SWITCHES = {"symmetry": "symmetry", "order": "move ordering", "deepen": "deepening"}


def searching(title: str) -> AbstractContextManager[Count]:
    """Nobody knows how long a search will be, but it cannot pass the limit."""
    return progress(title, "visits", MAX_VISITS)


def search_with(root: Node, cache: Cache, options: dict[str, Any]) -> Result:
    check_options(options, OPTIONS)
    return run(root, cache=cache, **options)


def search_name(options: dict[str, Any]) -> str:
    name = "alpha-beta" if options.get("prune") else "minimax"
    extras = [word for key, word in SWITCHES.items() if options.get(key)]
    if options.get("depth") is not None:
        extras.append(f"depth {options['depth']}")
    return f"{name} with {' and '.join(extras)}" if extras else name


def uncached_visits(root: Node, options: dict[str, Any]) -> int | None:
    """The visits of the same search with no cache; None if they are too many to make."""
    is_whole_tree = options.get("depth") is None and not (
        options.get("prune") or options.get("deepen")
    )
    if is_whole_tree and cost(root).has_table:
        return minimax_visits(root)
    with suppress(TooLargeError), searching("Searching with no cache"):
        return run(root, **{**options, "symmetry": False}).stats.visits  # Symmetry needs a cache.
    return None


def bytes_of(cache: Cache) -> int:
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
