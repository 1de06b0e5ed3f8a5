"""How long the table of a game is kept: only for as long as its rules cannot have changed.

A game of your own may read a global, or call a function that a later cell defines anew. So its
tables last for one call, or for the analysis or the match that is `remembering`. The rules of the
built-in games never change, so theirs last as long as the process.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any
from uuid import uuid4

from ttt.board import Position
from ttt.engine.general import graphs
from ttt.engine.general.retrograde import GeneralTable
from ttt.node import ByNode, Node
from ttt.search import Cache
from ttt.variants import NAMED

MAX_KEPT = 16  # Tables. Together they also hold no more positions than one may.
OPENINGS = {type(opening): opening for opening in NAMED.values()}


class Memory:
    """What has been found out about a game. That it is too large is plainest at its `opening`."""

    def __init__(self, opening: Node | None = None) -> None:
        self.opening, self._name, self._lock = opening, uuid4(), threading.Lock()
        self.clear()

    def clear(self) -> None:
        self._tables: list[GeneralTable] = []  # The newest is last.
        self._cell = _cell_number()
        self.refusals = ByNode[str]()  # Why a listing from there failed.
        self.is_too_large: dict[type, bool] = {}  # For each kind of node that has been sized up.
        self.cache = Cache()  # For the players that search.

    def clear_if_a_cell_has_run(self) -> None:
        if self._cell != _cell_number():
            self.clear()

    def table_with(self, node: Node) -> GeneralTable | None:
        with self._lock:
            tables = self._tables[::-1]
        return next((table for table in tables if table.holds(node)), None)

    def keep(self, table: GeneralTable) -> None:
        with self._lock:
            self._tables.append(table)
            del self._tables[:-MAX_KEPT]

    def make_room(self, positions: int) -> None:
        with self._lock:
            tables, room = self._tables, graphs.MAX_POSITIONS - positions
            while tables and sum(len(table.graph) for table in tables) > room:
                del tables[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_this_worker, (self._name,)


@lru_cache(maxsize=1)
def _in_this_worker(name: object) -> Memory:
    """In each process of a pool, the jobs of one analysis share a memory."""
    return Memory()


def _cell_number() -> int | None:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell.execution_count if shell else None


of_built_in_games = Memory()
_current: ContextVar[Memory] = ContextVar("memory")


@contextmanager
def remembering(memory: Memory | None = None) -> Iterator[None]:
    """Within this block the rules stay as they are. By default it joins any block around it."""
    token = _current.set(memory or _current.get(None) or Memory())
    try:
        yield
    finally:
        _current.reset(token)


def has_fixed_rules(node: Node) -> bool:
    return type(node) is Position or type(node) in OPENINGS


def memory_for(node: Node) -> Memory:
    if has_fixed_rules(node):
        return of_built_in_games
    memory = _current.get(None) or Memory()
    memory.clear_if_a_cell_has_run()
    return memory
