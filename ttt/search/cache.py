"""The transposition table, and its counters."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal

from ttt.board.errors import check_whole

Bound = Literal["exact", "lower", "upper"]
Reaches = Callable[[float, float], bool]  # >= to cut on ties, > not to.


@dataclass(slots=True)
class Entry:
    """What a search found out about a node."""

    value: float
    bound: Bound
    move: int | None

    def settles(self, alpha: float, beta: float, reaches: Reaches) -> bool:
        """A bound is as good as the value only if it lies outside the window."""
        return reaches(self.value, beta) if self.bound == "lower" else reaches(alpha, self.value)


class Cache:
    """Remembers results between searches. At `capacity` it drops the least recently used."""

    def __init__(self, capacity: int | None = None) -> None:
        self.capacity = None if capacity is None else check_whole("capacity", capacity, 1)
        # Only a bounded cache pays for keeping its entries in order of use.
        self.entries: Any = {} if capacity is None else OrderedDict()
        self.hits_by_ply: defaultdict[int, int] = defaultdict(int)
        self.misses_by_ply: defaultdict[int, int] = defaultdict(int)
        self.evictions = 0

    @property
    def hits(self) -> int:
        # Summing a copy is safe while a search on another thread adds a ply.
        return sum(list(self.hits_by_ply.values()))

    @property
    def misses(self) -> int:
        return sum(list(self.misses_by_ply.values()))

    def probe(
        self, key: Hashable, ply: int, alpha: float, beta: float, reaches: Reaches
    ) -> Entry | None:
        """The entry for `key`. A bound that does not settle the question is a miss."""
        entry: Entry | None = self.entries.get(key)
        if entry is None or (entry.bound != "exact" and not entry.settles(alpha, beta, reaches)):
            self.misses_by_ply[ply] += 1
            return None
        self.hits_by_ply[ply] += 1
        if self.capacity is not None:
            self.entries.move_to_end(key)
        return entry

    def store(self, key: Hashable, entry: Entry) -> None:
        self.entries[key] = entry
        if self.capacity is not None and len(self.entries) > self.capacity:
            self.entries.popitem(last=False)
            self.evictions += 1

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Cache: {len(self):,} entries, {self.hits:,} hits, {self.misses:,} misses>"
