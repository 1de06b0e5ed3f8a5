"""Where a key goes in a table with a fixed number of slots.

Python hashes text differently in every process, and functions and `None` by their addresses. A
table that used `hash` would lose other entries in each run, and no figure would repeat.
"""

import re
from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from typing import Any
from zlib import crc32

from ttt.board import Position

ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


def slot_of(key: Hashable, slots: int) -> int:
    return _steady_hash(key) % slots


def _steady_hash(part: Any) -> int:
    if isinstance(part, Position | int | float):
        return hash(part)
    if isinstance(part, str):
        return crc32(part.encode(errors="replace"))
    if isinstance(part, tuple):
        return hash(tuple(map(_steady_hash, part)))
    if isinstance(part, frozenset):
        return hash(frozenset(map(_steady_hash, part)))
    if callable(part):  # A node's class, or a heuristic. One search has few of either.
        return 0
    if is_dataclass(part):
        compared = (getattr(part, field.name) for field in fields(part) if field.compare)
        return _steady_hash(tuple(compared))
    attributes = object.__getstate__(part)
    return _steady_hash(ADDRESS.sub("", repr(attributes or part)))
