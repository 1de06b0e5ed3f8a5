"""The inside of a student's process: its line to ours, and its limits."""

import os
import pickle
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from threading import Lock, RLock
from time import monotonic, sleep
from typing import Any, NamedTuple, NoReturn

import cloudpickle
import psutil

from ttt.work import start_thread

MAX_MEMORY = 1500 * 1024**2  # In use. Looked at now and then, while there is room to stop well.
MAX_REQUEST = 2 * 1024**3  # Asked for. Linux refuses more outright.
MAX_SECONDS = 604_800  # A week. Timers refuse an infinite wait.
JOB = ".job"  # The file that holds what to do.
STARTED = "started"  # The first message.


class Stopped(NamedTuple):
    """Why a process went no further."""

    cause: str  # "time", "memory" or "crash".
    complaint: str  # A sentence that lacks its subject.


OUT_OF_MEMORY = Stopped("memory", "ran out of memory.")


def out_of_time(seconds: float) -> Stopped:
    return Stopped("time", f"was still running when the time limit of {seconds:g} s ran out.")


class Parent:
    """The process that started this one, as a job sees it."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        # What to send if a limit is passed. A job may add what it has found so far.
        self.last_words: Callable[[Stopped], object] = lambda stopped: stopped
        self._seconds = self._deadline = inf
        self._finishing = Lock()
        self._sending = RLock()  # The guard may speak while the job does.
        self._lift_memory_limit = _limit_memory()

    def send(self, message: object) -> None:
        data = cloudpickle.dumps(message)
        with self._sending:
            self._outgoing.write(data)
            self._outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self._incoming)

    def limit_time(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, monotonic() + seconds
        if sys.platform != "win32":
            # A loop that prints or writes drops the GIL and retakes it so often that the guard
            # may never get a turn. The alarm makes that loop stand still.
            signal.signal(signal.SIGALRM, lambda *_: self._stand_still())
            signal.setitimer(signal.ITIMER_REAL, min(seconds, MAX_SECONDS))

    def _stand_still(self) -> None:
        if not self._finishing.locked():
            sleep(3600)

    def finish(self, message: Callable[[], object]) -> NoReturn:
        """Send a last message, and wait neither for an endless loop nor for any thread."""
        self._lift_memory_limit()  # The message needs some of its own.
        with self._finishing:
            try:
                self.send(message())
            finally:
                end_descendants(os.getpid())
                os._exit(0)

    def give_up(self, stopped: Stopped) -> NoReturn:
        self.finish(lambda: self.last_words(stopped))

    def guard(self) -> None:
        """Runs on a thread of its own, where the student's code cannot catch or stop it."""
        process, parent = psutil.Process(), os.getppid()
        while monotonic() < self._deadline and os.getppid() == parent:  # Or its terminal closed.
            if process.memory_info().rss > MAX_MEMORY:
                self.give_up(OUT_OF_MEMORY)
            sleep(0.05)
        self.give_up(out_of_time(self._seconds))


def main() -> None:
    parent = Parent()
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    job = pickle.loads(Path(JOB).read_bytes())
    Path(JOB).unlink()
    os.dup2(nowhere, 2)  # Only now, so that a failure to start can be read.
    parent.send(STARTED)
    start_thread(parent.guard, "ttt-limits", daemon=True)
    random.seed(0)  # So that a player that breaks ties at random gets the same grade twice.
    try:
        job(parent)
    except MemoryError:
        parent.give_up(OUT_OF_MEMORY)
    except EOFError:  # Nobody is left to ask anything.
        parent.finish(lambda: None)


def end_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def _limit_memory() -> Callable[[], None]:
    """Turn a huge allocation into a MemoryError, on Linux. Returns what undoes it."""
    if sys.platform != "linux":
        return lambda: None
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= before[0] < MAX_REQUEST:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_REQUEST, before[1]))
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, before)
