"""The transposition table, and its counters."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

from ttt.checks import check_whole, quote
from ttt.node import Move
from ttt.search.algorithms import Reaches
from ttt.search.slots import slot_of

Bound = Literal["exact", "lower", "upper"]
POLICIES = ("lru", "newest", "deepest")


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
    """Remembers results between searches. With a `capacity`, the `policy` says what it forgets.

    "lru":     when it is full, the entry that was used longest ago.
    "newest":  a key's hash chooses one slot, and a new entry replaces whatever is there.
    "deepest": the same slots, but of the two it keeps the one that took more visits to find.
    """

    def __init__(self, capacity: int | None = None, policy: str = "lru") -> None:
        self.capacity = None if capacity is None else check_whole("capacity", capacity, 1)
        self.policy = check_policy(policy)
        self.entries: Any = {} if capacity is None else OrderedDict()
        self._slots: dict[int, tuple[Hashable, int]] = {}  # The key in each, and what it cost.
        self._lock = Lock()  # Threads must take turns at making room.
        self.hits = self.misses = self.evictions = 0

    def probe(self, key: Hashable, alpha: float, beta: float, reaches: Reaches) -> Entry | None:
        """The entry for `key`. A bound that does not settle the question is a miss."""
        entry: Entry | None = self.entries.get(key)
        if entry is None or (entry.bound != "exact" and not entry.settles(alpha, beta, reaches)):
            self.misses += 1
            return None
        self.hits += 1
        if self.capacity is not None and self.policy == "lru":
            self.store(key, entry)  # That makes it the most recently used.
        return entry

    def store(self, key: Hashable, entry: Entry, cost: int = 0) -> None:
        """`cost` is the visits that it would take to find the entry again."""
        if self.capacity is None:
            self.entries[key] = entry
            return
        with self._lock:
            if self.policy == "lru":
                self._store_as_latest(key, entry, self.capacity)
            else:
                self._store_in_slot(key, entry, cost, slot_of(key, self.capacity))

    def _store_as_latest(self, key: Hashable, entry: Entry, capacity: int) -> None:
        self.entries[key] = entry
        self.entries.move_to_end(key)
        if len(self.entries) > capacity:
            self.entries.popitem(last=False)
            self.evictions += 1

    def _store_in_slot(self, key: Hashable, entry: Entry, cost: int, slot: int) -> None:
        rival, rivals_cost = self._slots.get(slot, (None, 0))
        if rival != key and rival in self.entries:
            if self.policy == "deepest" and rivals_cost > cost:
                return
            del self.entries[rival]
            self.evictions += 1
        self.entries[key] = entry
        self._slots[slot] = key, cost

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_lock"}
        return Cache, (self.capacity,), state  # A lock cannot be sent to another process.

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Cache: {len(self):,} entries, {self.hits:,} hits, {self.misses:,} misses>"


def check_policy(policy: str) -> str:
    if policy not in POLICIES:
        raise ValueError(f'policy must be "lru", "newest" or "deepest", not {quote(policy)}.')
    return policy
