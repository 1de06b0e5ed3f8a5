"""The one timer of the widgets. It runs on the kernel's loop, so ticks cannot pile up."""

from asyncio import TimerHandle
from collections.abc import Callable

from ttt.work import running_loop

TICK = 0.2  # Seconds between looks at work in the background.


class Ticker:
    """Calls `tick` every so many seconds, for as long as it returns true."""

    def __init__(self, tick: Callable[[], object], seconds: float = TICK) -> None:
        self._tick, self._seconds = tick, seconds
        self._next: TimerHandle | None = None

    @property
    def is_running(self) -> bool:
        return self._next is not None

    def start(self) -> None:
        """Does nothing if it is running already, or if there is no kernel to keep time."""
        loop = running_loop()
        if loop and not self.is_running:
            self._next = loop.call_later(self._seconds, self._fire)

    def stop(self) -> None:
        if self._next:
            self._next.cancel()
        self._next = None

    def _fire(self) -> None:
        self._next = None
        if self._tick():
            self.start()
