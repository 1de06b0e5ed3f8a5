"""Slow work for a view: hints, values and pictures."""

from collections.abc import Callable
from typing import Any

from ttt.game.runners import threaded
from ttt.search.watch import Cancelled, Watch, watching


class Errand:
    """Runs one job at a time off the kernel's loop. A new job cancels the one before."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.watch: Watch | None = None  # Set while a job is under way.
        self._on_error = on_error

    def start(self, job: Callable[[], Any], done: Callable[[Any], None], delay: float = 0) -> None:
        self.cancel()
        watch = self.watch = Watch()

        def guarded() -> Any:
            try:
                with watching(watch):
                    watch.check()
                    return job()
            except (Cancelled, Exception) as error:
                return error

        def deliver(result: Any) -> None:
            if not watch.cancelled:
                self.watch = None
                (self._on_error if isinstance(result, Exception) else done)(result)

        threaded(guarded, deliver, delay)

    def cancel(self) -> None:
        if self.watch:
            self.watch.cancelled = True
        self.watch = None
