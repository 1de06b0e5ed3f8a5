"""The watch, which links long work to whoever waits for it.

A player is a plain function of a position, so the link cannot be an argument. It travels in a
context variable instead, which gives each thread its own.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(BaseException):
    """Nobody wants the answer now. Like KeyboardInterrupt, it passes `except Exception`."""


@dataclass
class Count:
    """How far a job has come, in its own unit."""

    title: str
    unit: str
    total: int | None
    done: int = 0
    detail: str = ""  # Finer work, for when one unit takes long.
    may_end_early: bool = False  # The total is only a limit.

    def __str__(self) -> str:
        if self.unit == "%":
            amount = f"{self.done}%"
        elif self.total is None:
            amount = f"{self.done:,} {self.unit}"
        elif self.may_end_early:
            amount = f"{self.done:,} of at most {self.total:,} {self.unit}"
        else:
            amount = f"{self.done:,} of {self.total:,} {self.unit}"
        detail = f", {self.detail}" if self.detail else ""
        return f"{self.title}: {amount}{detail}"


@dataclass
class Watch:
    # Set by the one who waits.
    hurried: bool = False  # Give the best answer so far.
    cancelled: bool = False  # Give up.
    on_check: Callable[[], object] | None = None

    # Set by the work.
    depth: int = 0
    nodes: int = 0
    compiling: bool = False
    remark: str = ""  # How the move was chosen: "proved: win in 3", "estimated at depth 6", a rule.
    table: tuple[int, int, int] | None = None  # The engine's entries, hits and misses so far.
    progress: Count | None = None

    def check(self) -> None:
        """Work calls this often, to be seen and to be stopped."""
        if self.cancelled:
            raise Cancelled
        if self.on_check:
            self.on_check()


_current: ContextVar[Watch] = ContextVar("watch")


def current_watch() -> Watch:
    """The watch of the job in hand; a throwaway one if nobody is watching."""
    return _current.get(None) or Watch()


def is_watched() -> bool:
    return _current.get(None) is not None


@contextmanager
def watching(watch: Watch) -> Iterator[Watch]:
    token = _current.set(watch)
    try:
        yield watch
    finally:
        _current.reset(token)
