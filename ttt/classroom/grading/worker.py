"""The process that loads one student's file, grades it, and writes the report as JSON."""

import os
import random
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from types import ModuleType

import psutil

from ttt.classroom.grading import key
from ttt.classroom.grading.cs50 import FUNCTIONS, check_module
from ttt.classroom.grading.examiner import Examiner
from ttt.classroom.grading.isolation import REPORT, TALLY, end_descendants, out_of_time, to_json
from ttt.classroom.grading.loading import load
from ttt.classroom.grading.moves import check_player
from ttt.classroom.grading.silence import silenced
from ttt.work import start_thread

MAX_MEMORY = 1500 * 1024**2  # In use. Looked at now and then, while there is room to stop well.
MAX_REQUEST = 2 * 1024**3  # Asked for. Linux refuses more outright.
_OUT_OF_MEMORY = "ran out of memory."


def main(path: str, folder: str, seconds: str, player: str, side: str) -> None:
    examiner = Examiner(path, side or None, Path(folder, TALLY).open("wb", buffering=0))  # noqa: SIM115
    finishing = Lock()

    def finish(complaint: str = "") -> None:
        lift_memory_limit()  # The report needs some of its own.
        with finishing:
            if complaint:
                examiner.fail("unfinished", complaint)
            Path(folder, REPORT).write_text(to_json(examiner.report()), encoding="utf-8")
            end_descendants(os.getpid())
            os._exit(0)  # Waits neither for an endless loop nor for the student's threads.

    key.outcomes(key.START)  # Now, so that it costs none of the student's time.
    lift_memory_limit = _limit_memory()
    random.seed(0)  # So that a player that breaks ties at random gets the same grade twice.
    with _limits(float(seconds), finish):
        try:
            _examine(examiner, Path(path), player)
        except MemoryError:
            finish(_OUT_OF_MEMORY)
    finish()


def _examine(examiner: Examiner, path: Path, player: str) -> None:
    sys.argv = [str(path)]
    module = sys.modules["submission"] = ModuleType("submission")
    with examiner.asking("file", key.START):
        mishap = load(path, module)
        names = [player] if player else FUNCTIONS
        if mishap and not any(callable(getattr(module, name, None)) for name in names):
            raise mishap
        if player and not callable(getattr(module, player, None)):
            examiner.fail("missing", f"has no function called {player}.")
    if examiner.failures:
        return
    with silenced():
        if player:
            check_player(examiner, getattr(module, player))
        else:
            check_module(examiner, module)
    lacking = [
        each for each in examiner.failures if each.kind == "missing" or each.error == "NameError"
    ]
    if mishap and lacking:
        with examiner.asking("file", key.START):
            raise mishap  # It may be why.


@contextmanager
def _limits(seconds: float, give_up: Callable[[str], None]) -> Iterator[None]:
    """Call `give_up` on a thread of its own, where the student's code cannot catch or stop it."""
    deadline, process, parent = monotonic() + seconds, psutil.Process(), os.getppid()

    def guard() -> None:
        while monotonic() < deadline and os.getppid() == parent:  # Or its terminal has closed.
            if process.memory_info().rss > MAX_MEMORY:
                give_up(_OUT_OF_MEMORY)
            sleep(0.05)
        give_up(out_of_time(seconds))

    start_thread(guard, "ttt-limits", daemon=True)
    if sys.platform == "win32":
        yield
        return
    # A loop that prints or writes drops the GIL and retakes it so often that the guard may never
    # get a turn. The alarm makes that loop stand still.
    signal.signal(signal.SIGALRM, lambda *_: sleep(3600))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _limit_memory() -> Callable[[], None]:
    """Turn a huge allocation into a MemoryError, on Linux. Returns what undoes it."""
    if sys.platform != "linux":
        return lambda: None
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= before[0] < MAX_REQUEST:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_REQUEST, before[1]))
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, before)


if __name__ == "__main__":
    main(*sys.argv[1:])
