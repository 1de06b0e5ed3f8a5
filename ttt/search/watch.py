"""The link between a running search and whoever is waiting for it.

A player is a plain function of a position, so the link cannot be an argument. It travels in a
context variable instead, which gives each thread its own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(BaseException):
    """Nobody wants the answer now. Like KeyboardInterrupt, it passes `except Exception`."""


@dataclass
class Watch:
    # Set by the one who waits.
    hurried: bool = False  # Give the best answer so far.
    cancelled: bool = False  # Give up.

    # Set by the search.
    depth: int = 0
    nodes: int = 0
    compiling: bool = False
    remark: str = ""  # How the move was chosen: "proved: win in 3", "estimated at depth 6", a rule.

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled


_current: ContextVar[Watch] = ContextVar("watch")


def current_watch() -> Watch:
    """The watch of the job in hand; a throwaway one if nobody is watching."""
    return _current.get(None) or Watch()


@contextmanager
def watching(watch: Watch) -> Iterator[Watch]:
    token = _current.set(watch)
    try:
        yield watch
    finally:
        _current.reset(token)
