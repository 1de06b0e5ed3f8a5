"""Where thinking happens. A runner does `job()`, and hands the result to `done`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

Runner = Callable[[Callable[[], Any], Callable[[Any], None], float], None]

GLANCE = 0.02  # An answer this quick is waited for, which spares a flash of "thinking".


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

    worker = Thread(target=work, name="ttt-thinking", daemon=True)
    if delay:
        loop.call_later(delay, worker.start)
    else:
        worker.start()
        worker.join(GLANCE)
        deliver()


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
