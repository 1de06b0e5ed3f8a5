"""What a search did: its counters and, on request, every visit in order."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ttt.node import Move, Node, key_of, max_side, sign_for
from ttt.search.cache import Bound, Entry

# Where a visit's value came from. A "twin" is a cache hit on a rotation or reflection.
Source = Literal["search", "leaf", "estimate", "cache", "twin"]


class Limit(NamedTuple):
    """Where a search stops short of the end, and how it guesses there."""

    depth: int  # In plies from the root.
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
    """One call of the search. `alpha`, `beta` and `value` are in `side_of(node)`'s view."""

    node: Node
    parent: Visit | None
    alpha: float
    beta: float
    entered: int  # The step at which the call began...
    left: int = -1  # ...and the one at which it returned.
    value: float = 0
    bound: Bound = "exact"
    source: Source = "search"
    best_move: Move = None
    moves: tuple[Move, ...] = ()  # In the order of trying; children[i] follows moves[i].
    children: list[Visit] = field(default_factory=list)
    returned: str = ""  # From `follow`: what the call gave back, as Python writes it.

    @property
    def pruned(self) -> tuple[Move, ...]:
        """The legal moves that were never visited."""
        return self.moves[len(self.children) :]

    @property
    def depth(self) -> int:
        """The plies from the root."""
        return self.parent.depth + 1 if self.parent else 0

    def __repr__(self) -> str:
        return f"<Visit {self.node!r}: {self.value} ({self.bound}, {self.source})>"


class Trace:
    """A search as a sequence of steps: each visit once as it begins, and once as it returns.

    Under iterative deepening the steps are those of the last depth, and `shallower` has a trace of
    each depth before it. The counters run on from one to the next.
    """

    def __init__(self, *, prune: bool, cut_on_tie: bool, cache: bool, limit: Limit | None) -> None:
        self.prune, self.cut_on_tie, self.cache, self.limit = prune, cut_on_tie, cache, limit
        self.steps: list[Visit] = []
        self.shallower: list[Trace] = []
        self.open_visits: list[Visit] = []  # The calls in progress, from the root down.
        self._searched: set[Hashable] = set()
        self._counters = array("i")  # Five to a step; objects would double the trace's size.
        self.search_again: Callable[..., Any] | None = None  # For where the cache ends a line.

    @property
    def root(self) -> Visit:
        return self.steps[0]

    @property
    def visited(self) -> list[str]:
        """Each node's name, in the order of entering. A leaf with no name goes by its value."""
        return [
            str(visit.node)
            for trace in (*self.shallower, self)
            for step, visit in enumerate(trace.steps)
            if step == visit.entered
        ]

    @property
    def line(self) -> list[Move]:
        """The best moves from the root on, up to the end, the depth limit or a chance node."""
        visit, line = self.root, list[Move]()
        while visit.best_move is not None:
            if self.search_again and not visit.children:
                depth = self.limit.depth - len(line) if self.limit else None
                visit = self.search_again(visit.node, depth=depth, trace=True).trace.root
            line.append(visit.best_move)
            visit = visit.children[visit.moves.index(visit.best_move)]
        return line

    def sign(self, node: Node) -> int:
        """1 or -1: what turns a value at `node` into MAX's view."""
        return sign_for(max_side(self.root.node), node)

    def begin(self, limit: Limit | None) -> None:
        """A search starts at the root. Any steps so far were those of a shallower one."""
        if self.steps:
            finished = copy(self)
            self.shallower, self.steps, self._counters = [*self.shallower, finished], [], array("i")
        self.limit = limit

    def enter(self, node: Node, alpha: float, beta: float, stats: Stats) -> None:
        parent = self.open_visits[-1] if self.open_visits else None
        visit = Visit(node, parent, alpha, beta, entered=len(self))
        if parent:
            parent.children.append(visit)
        self.open_visits.append(visit)
        self.record(visit, stats)

    def leave(self, entry: Entry, stats: Stats, folds_twins: bool = False) -> None:
        visit = self.open_visits.pop()
        visit.value, visit.bound, visit.best_move = entry.value, entry.bound, entry.move
        visit.source = self._source_of(visit, stats)
        if folds_twins and visit.source not in ("cache", "twin"):
            self._searched.add(key_of(visit.node))
        visit.left = self.record(visit, stats)

    def _source_of(self, visit: Visit, stats: Stats) -> Source:
        if visit.children:
            return "search"
        was_a_hit = stats.cache_hits > self.stats_at(visit.entered).cache_hits
        if not was_a_hit:
            return "leaf" if visit.node.is_over else "estimate"
        # A hit on a node that was itself never searched came from a rotation or a reflection.
        is_a_twin = self._searched and key_of(visit.node) not in self._searched
        return "twin" if is_a_twin else "cache"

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
        steps = len(self) + sum(map(len, self.shallower))
        return f"<Trace of {steps // 2:,} visits>"
