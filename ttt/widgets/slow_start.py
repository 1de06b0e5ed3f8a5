"""Work that a widget must do before it has anything to show."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from html import escape
from threading import RLock
from typing import Any

import ipywidgets as widgets

from ttt.widgets import parts, scoreboard
from ttt.widgets.ticker import Ticker
from ttt.work import Cancelled, Errand


class SlowStart(widgets.HBox):
    """Shows the progress of `job`, with Stop, until it has handed the result to `done`."""

    def __init__(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        self._job, self._done = job, done
        self.is_done = False
        self._taking = RLock()  # A waiting cell and a click may be on different threads.
        self._errand, self._ticker = Errand(self._refuse), Ticker(self._report)
        self.note = parts.html("ttt-note")
        self.stop = parts.button("Stop", self.give_up, "Give up")
        self.again = parts.button("Start again", self.begin, "Work on it once more")
        super().__init__([self.stop, self.again, self.note])
        self.add_class("ttt-row")

    def begin(self) -> None:
        # The errand's answer comes by the kernel's loop, which stands still while a cell waits.
        self._outcome = outcome = Future[Any]()

        def job() -> Any:
            try:
                outcome.set_result(self._job())
            except BaseException as error:
                outcome.set_exception(error)
            return outcome.result()

        self._say("Working…", is_busy=True)
        self._errand.start(job, self._take)
        self._ticker.start()

    def wait(self, seconds: float | None = None) -> None:
        """For code that needs the result. The job's error is raised here."""
        if self._errand.watch:
            wait([self._outcome], seconds)
        if self._outcome.done() and not isinstance(self._outcome.exception(), Cancelled):
            self._take(self._outcome.result())
        elif not self._errand.watch:
            raise ValueError("This widget was stopped before it was ready. Press its Start again.")

    def give_up(self) -> None:
        if self._errand.watch:
            self._errand.cancel()
            self._say("Stopped.")

    def _take(self, result: Any) -> None:
        with self._taking:
            if not self.is_done:
                self._errand.cancel()
                parts.set_visible(self, False)
                self._done(result)
                self.is_done = True

    def _report(self) -> bool:
        watch = self._errand.watch
        if watch and (watch.progress or watch.compiling):
            said = scoreboard.progress(watch) if watch.compiling else str(watch.progress)
            self.note.value = escape(said)
        return watch is not None

    def _refuse(self, error: Exception) -> None:
        self._say(parts.error_html(error))

    def _say(self, html: str, is_busy: bool = False) -> None:
        self.note.value = html
        parts.set_visible(self.stop, is_busy)
        parts.set_visible(self.again, not is_busy)
