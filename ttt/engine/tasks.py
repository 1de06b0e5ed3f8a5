"""Searches that can be paused, and the clock that runs them.

A task is a generator that yields after each millisecond or so of work and returns its answer.
Between two slices Python is in charge, so time limits, cancelling and Ctrl-C all work at once.
"""

from collections.abc import Generator
from time import monotonic
from typing import TypeVar

from ttt.engine.loading import Kernel
from ttt.search.watch import current_watch

Answer = TypeVar("Answer")
Task = Generator[None, None, Answer]

SLICE = 1_000_000  # The work in one call of a kernel, in rough nanoseconds.


class Clock:
    """The time allowed for one call, counted from now."""

    def __init__(self, seconds: float, *, can_hurry: bool = False) -> None:
        self._began, self._seconds, self._can_hurry = monotonic(), seconds, can_hurry
        self._watch = current_watch()

    def load(self, *kernels: Kernel) -> bool:
        """Wait for the kernels with the clock stopped. False if hurried before they are ready."""
        began = monotonic()
        is_ready = all(kernel.load(can_hurry=self._can_hurry) for kernel in kernels)
        self._began += monotonic() - began
        return is_ready

    def has_passed(self, share: float = 1) -> bool:
        """Whether that share of the time is gone. Raises Cancelled if nobody waits any more."""
        self._watch.check()
        return (self._can_hurry and self._watch.hurried) or self.share_used() >= share

    def share_used(self) -> float:
        return (monotonic() - self._began) / self._seconds

    def run(self, task: Task[Answer], until: float = 1) -> Answer | None:
        """The task's answer, or None once the share `until` of the time is gone."""
        while not self.has_passed(until):
            try:
                next(task)
            except StopIteration as finished:
                answer: Answer = finished.value
                return answer
        return None


def at_most(slices: int, task: Task[Answer]) -> Task[Answer | None]:
    """The task's answer, or None if it takes more slices than that."""
    for _ in range(slices):
        try:
            next(task)
        except StopIteration as finished:
            answer: Answer = finished.value
            return answer
        yield
    return None
