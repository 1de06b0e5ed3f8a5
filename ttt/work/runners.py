"""Where a job runs: at once, or in the background. An `Errand` runs one and can cancel it."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import Any

from ttt.work.watch import Cancelled, Watch, watching

GLANCE = 0.02  # An answer this quick is waited for, which spares a flash of "thinking".

# After a delay in seconds, a runner does `job()` and hands the result to `done`.
Runner = Callable[[Callable[[], Any], Callable[[Any], None], float], None]


def inline(job: Callable[[], Any], done: Callable[[Any], None], delay: float = 0) -> None:
    """At once, on this thread: for scripts and the terminal."""
    done(job())


def threaded(job: Callable[[], Any], done: Callable[[Any], None], delay: float = 0) -> None:
    """After `delay` seconds, on a worker thread; `done` runs on the caller's event loop."""
    loop = running_loop()
    if loop is None:
        return inline(job, done)
    results: list[Any] = []

    def deliver() -> None:
        if results:
            done(results.pop())

    def work() -> None:
        results.append(job())
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            loop.call_soon_threadsafe(deliver)

    def begin(patience: float) -> None:
        if worker := start_thread(work, "ttt-thinking", daemon=True):
            worker.join(patience)
        deliver()

    if delay:
        loop.call_later(delay, begin, 0)
    else:
        begin(GLANCE)


def start_thread(job: Callable[[], object], name: str, daemon: bool = False) -> Thread | None:
    """Do `job` on a new thread. Where none can be started, as in a browser's Python, do it now."""
    thread = Thread(target=job, name=name, daemon=daemon)
    with suppress(RuntimeError):
        thread.start()
        return thread
    job()
    return None


@cache
def usable_cores() -> int:
    """Within a container's quota, which the process's affinity does not show."""
    if sys.platform == "emscripten":  # Pyodide has no threads, and no loky.
        return 1
    from loky import cpu_count

    return int(cpu_count())


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Errand:
    """Runs one job at a time under a watch of its own. A new job cancels the one before."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.watch: Watch | None = None  # Set while a job is under way.
        self._on_error = on_error

    def start(
        self,
        job: Callable[[], Any],
        done: Callable[[Any], None],
        delay: float = 0,
        runner: Runner = threaded,
    ) -> None:
        self.cancel()
        watch = self.watch = Watch()

        def guarded() -> Any:
            try:
                with watching(watch):
                    watch.check()
                    return job()
            except (Cancelled, Exception) as error:
                return error
            except SystemExit as error:  # It would end a worker thread in silence.
                return RuntimeError(f"The code called exit({error.code!r}).")
            except KeyboardInterrupt:
                self.cancel()
                raise

        def deliver(result: Any) -> None:
            if watch.cancelled:
                return
            self.watch = None
            if isinstance(result, Exception):
                self._on_error(result)
            else:
                done(result)

        runner(guarded, deliver, delay)

    def cancel(self) -> None:
        if self.watch:
            self.watch.cancelled = True
        self.watch = None
