"""The transposition table, and its counters."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

from ttt.checks import check_whole
from ttt.node import Move
from ttt.search.algorithms import Reaches

Bound = Literal["exact", "lower", "upper"]


@dataclass(slots=True)
class Entry:
    """What a search found out about a node."""

    value: float
    bound: Bound
    move: Move

    def settles(self, alpha: float, beta: float, reaches: Reaches) -> bool:
        """A bound is as good as the value only if it lies outside the window."""
        if self.bound == "lower":
            return reaches(self.value, beta)
        if self.bound == "upper":
            return reaches(alpha, self.value)
        return True


class Cache:
    """Remembers results between searches. At `capacity` it drops the least recently used."""

    def __init__(self, capacity: int | None = None) -> None:
        self.capacity = None if capacity is None else check_whole("capacity", capacity, 1)
        # Only a bounded cache keeps its entries in order of use, which threads must take turns at.
        self.entries: Any = {} if capacity is None else OrderedDict()
        self._reordering = Lock()
        self.hits = self.misses = self.evictions = 0

    def probe(self, key: Hashable, alpha: float, beta: float, reaches: Reaches) -> Entry | None:
        """The entry for `key`. A bound that does not settle the question is a miss."""
        entry: Entry | None = self.entries.get(key)
        is_a_bound = entry is not None and entry.bound != "exact"
        if entry is None or (is_a_bound and not entry.settles(alpha, beta, reaches)):
            self.misses += 1
            return None
        self.hits += 1
        if self.capacity is not None:
            self.store(key, entry)  # That makes it the most recently used.
        return entry

    def store(self, key: Hashable, entry: Entry) -> None:
        if self.capacity is None:
            self.entries[key] = entry
            return
        with self._reordering:
            self.entries[key] = entry
            self.entries.move_to_end(key)
            if len(self.entries) > self.capacity:
                self.entries.popitem(last=False)
                self.evictions += 1

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_reordering"}
        return Cache, (self.capacity,), state  # A lock cannot be sent to another process.

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Cache: {len(self):,} entries, {self.hits:,} hits, {self.misses:,} misses>"
