"""What a search did: its counters and, on request, every visit in order."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ttt.search.algorithms import Node
from ttt.search.cache import Bound

# Where a visit's value came from. A "twin" is a cache hit on a rotation or reflection.
Source = Literal["search", "leaf", "estimate", "cache", "twin"]


class Limit(NamedTuple):
    """Where a search stops short of the end, and how it guesses there."""

    ply: int
    heuristic: Callable[[Any], float]


@dataclass(slots=True)
class Stats:
    visits: int = 0  # Every call: the root and cache hits too.
    leaves: int = 0  # Finished games scored, and estimates made at the depth limit.
    cutoffs: int = 0  # Times that pruning skipped at least one move.
    cache_hits: int = 0
    cache_size: int = 0


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    """One call of the search. `alpha`, `beta` and `value` are for the side to move at `node`."""

    node: Node
    parent: Visit | None
    alpha: float
    beta: float
    entered: int  # The step at which the call began...
    left: int = -1  # ...and the one at which it returned.
    value: float = 0
    bound: Bound = "exact"
    source: Source = "search"
    best_move: int | None = None
    moves: tuple[int, ...] = ()  # In the order of trying; children[i] follows moves[i].
    children: list[Visit] = field(default_factory=list)

    @property
    def pruned(self) -> tuple[int, ...]:
        """The legal moves that were never visited."""
        return self.moves[len(self.children) :]

    def __repr__(self) -> str:
        return f"<Visit {self.node!r}: {self.value} ({self.bound}, {self.source})>"


class Trace:
    """A search as a sequence of steps: each visit once as it begins, and once as it returns."""

    def __init__(self, *, prune: bool, cut_on_tie: bool, cache: bool, limit: Limit | None) -> None:
        self.prune, self.cut_on_tie, self.cache, self.limit = prune, cut_on_tie, cache, limit
        self.steps: list[Visit] = []
        self._counters = array("i")  # Five to a step; objects would double the trace's size.

    @property
    def root(self) -> Visit:
        return self.steps[0]

    def record(self, visit: Visit, stats: Stats) -> int:
        self.steps.append(visit)
        self._counters.extend(
            (stats.visits, stats.leaves, stats.cutoffs, stats.cache_hits, stats.cache_size)
        )
        return len(self.steps) - 1

    def stats_at(self, step: int) -> Stats:
        return Stats(*self._counters[5 * step : 5 * step + 5])

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self) // 2:,} visits>"
