"""The observer pattern."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from ttt.checks import quote


class Observable:
    def __init__(self) -> None:
        self._observers: list[Callable[[Any], object]] = []
        self._holds = 0
        self._has_changed = False

    def observe(self, callback: Callable[[Self], object]) -> None:
        """Call `callback(self)` after every change."""
        if not callable(callback):
            raise ValueError(f"An observer must be a function, not {quote(callback)}.")
        if callback not in self._observers:
            self._observers.append(callback)

    def unobserve(self, callback: Callable[[Self], object]) -> None:
        if callback in self._observers:
            self._observers.remove(callback)

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Hold notifications back, and send a single one at the end."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if self._has_changed:
                self.notify()

    def notify(self) -> None:
        if self._holds:
            self._has_changed = True
            return
        self._has_changed = False
        errors = []
        for callback in list(self._observers):
            try:
                callback(self)
            except Exception as error:  # One broken observer must not leave the others stale.
                errors.append(error)
        if errors:
            raise errors[0]
