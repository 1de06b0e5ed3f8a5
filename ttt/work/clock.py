"""Time limits, and work that can be paused to look at the clock."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from ttt.work.watch import current_watch

T = TypeVar("T")
# Work that can be paused: it yields after each millisecond or so, and returns its answer.
Task = Generator[None, None, T]


class Clock:
    """The time allowed for one call, counted from now."""

    def __init__(self, seconds: float, *, can_hurry: bool = False) -> None:
        self._began, self._seconds, self.can_hurry = monotonic(), seconds, can_hurry
        self._watch = current_watch()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        began = monotonic()
        yield
        self._began += monotonic() - began

    def has_passed(self, share: float = 1) -> bool:
        """Whether that share of the time is gone. Raises Cancelled if nobody waits any more."""
        self._watch.check()
        return (self.can_hurry and self._watch.hurried) or self.share_used() >= share

    def share_used(self) -> float:
        return (monotonic() - self._began) / self._seconds

    def run(self, task: Task[T], until: float = 1) -> T | None:
        """The task's answer, or None once the share `until` of the time is gone."""
        while not self.has_passed(until):
            try:
                next(task)
            except StopIteration as finished:
                answer: T = finished.value
                return answer
        return None


class Budget(Clock):
    """A clock that runs on the positions searched, and so alike on every machine."""

    def __init__(self, nodes: int) -> None:
        super().__init__(1, can_hurry=True)
        self._nodes, self._before = nodes, self._watch.nodes

    def share_used(self) -> float:
        return (self._watch.nodes - self._before) / self._nodes


def at_most(slices: int, task: Task[T]) -> Task[T | None]:
    """The task's answer, or None if it yields more often than that."""
    for _ in range(slices):
        try:
            next(task)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
        yield
    return None
