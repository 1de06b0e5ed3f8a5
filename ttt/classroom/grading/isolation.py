"""Grading each file in a process of its own, so that nothing it does by mistake reaches ours."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

import psutil

from ttt.classroom.grading import key
from ttt.classroom.grading.report import Finding, Report, printable
from ttt.work import Task, current_watch

SECONDS = 300  # Several times what a plain minimax with deepcopy and no cache needs.
REPORT, TALLY = ".report.json", ".tally"  # What the worker leaves in its folder.
_GRACE = 15  # For the worker to start, and to write its own report when time is up.
_A_WEEK = 604_800  # Timers refuse an infinite wait.


def as_finished(tasks: Iterable[Task[Report]], jobs: int) -> Generator[tuple[int, Report]]:
    """Each task's number and report, with `jobs` of them under way. Closing this ends them."""
    waiting = enumerate(tasks)
    running: dict[int, Task[Report]] = {}
    try:
        while running := running | dict(islice(waiting, jobs - len(running))):
            for number, task in list(running.items()):
                try:
                    next(task)
                except StopIteration as finished:
                    del running[number]
                    yield number, finished.value
            current_watch().check()
            sleep(0.01)
    finally:
        for task in running.values():
            task.close()


def grading(
    file: Path, name: str, player: str | None, side: str | None, seconds: float
) -> Task[Report]:
    seconds = min(seconds, _A_WEEK)
    deadline = monotonic() + seconds + _GRACE
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [sys.executable, "-B", "-P", "-m", "ttt.classroom.grading.worker"]
        worker = subprocess.Popen(
            [*command, str(file.absolute()), folder, str(seconds), player or "", side or ""],
            cwd=folder,
            env=_environment(folder),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            while (code := worker.poll()) is None and monotonic() < deadline:
                yield
        finally:
            _end(worker)
        with suppress(OSError, ValueError, LookupError, TypeError):
            report = _from_json(Path(folder, REPORT).read_text(encoding="utf-8"))
            return replace(report, name=printable(name))
        tally = Path(folder, TALLY)
        right = tally.stat().st_size if tally.exists() else 0
    if code is None:
        message = out_of_time(seconds)
    elif code < 0:
        message = f"was ended by signal {-code}, as when memory or the stack runs out."
    else:
        message = f"ended Python itself, with exit code {code}."
    return replace(ungraded(name, message), right=right, side=side)


def _environment(folder: str) -> dict[str, str]:
    theirs = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    paths = [str(Path(__file__).parents[3]), *theirs]  # First this very copy of ttt.
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, paths)),
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",
        "TMPDIR": folder,
        "MPLBACKEND": "Agg",  # Or a plot would wait for its window to be closed.
        "OPENBLAS_NUM_THREADS": "1",  # Each thread's buffer would count against the memory limit.
    }


def _end(worker: subprocess.Popen[bytes]) -> None:
    if worker.poll() is None:
        end_descendants(worker.pid)
        worker.kill()
    if sys.platform != "win32":
        with suppress(OSError):  # Its group also holds the processes whose parent has gone.
            os.killpg(worker.pid, signal.SIGKILL)
    worker.wait()


def end_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def ungraded(name: str, message: str) -> Report:
    failure = Finding(key.START, "file", "unfinished", printable(message))
    return Report(printable(name), 0, {"file": 1}, (failure,), (), ())


def out_of_time(seconds: float) -> str:
    return f"was still running when the time limit of {seconds:g} s ran out."


def to_json(report: Report) -> str:
    def fields(finding: Finding) -> dict[str, Any]:
        return vars(finding) | {"position": finding.position.text}

    return json.dumps(vars(report), default=fields)


def _from_json(text: str) -> Report:
    fields = json.loads(text)
    positions = {position.text: position for position in key.all_positions()}
    for name in ("failures", "slower_wins"):
        fields[name] = tuple(
            Finding(**each | {"position": positions[each["position"]]}) for each in fields[name]
        )
    return Report(**fields | {"causes": tuple(fields["causes"])})
