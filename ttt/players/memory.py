"""Which cache the searching players use, and what they did with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from ttt.engine import memory_for
from ttt.node import Node
from ttt.search import Cache

MAX_ENTRIES = 500_000  # Only many games on different big boards get this far.


class Usage(NamedTuple):
    """How a cache, or the engine's table, fared in the search for one move."""

    size: int = 0
    hits: int = 0
    misses: int = 0
    store: Cache | str | None = None  # The cache, or "engine". None if neither was asked.
    growth: tuple[tuple[int, int], ...] = ()  # Visits and size, as the search went on.


@dataclass
class Loan:
    """A cache lent for one turn. If the player has its own, `used` is that one."""

    lent: Cache
    used: Cache | None = None
    hits: int = 0
    misses: int = 0


_loan: ContextVar[Loan] = ContextVar("loan")


@contextmanager
def lending(cache: Cache) -> Iterator[Loan]:
    token = _loan.set(Loan(cache))
    try:
        yield _loan.get()
    finally:
        _loan.reset(token)


@contextmanager
def cache_for(node: Node, own: Cache | None) -> Iterator[Cache]:
    """The player's own cache, or else the one on loan, or else the one that the game has now."""
    loan = _loan.get(None) or Loan(memory_for(node).cache)
    if len(loan.lent) > MAX_ENTRIES:
        loan.lent.entries.clear()
    cache = loan.lent if own is None else own
    loan.used = cache
    hits, misses = cache.hits, cache.misses
    yield cache
    loan.hits += cache.hits - hits
    loan.misses += cache.misses - misses
