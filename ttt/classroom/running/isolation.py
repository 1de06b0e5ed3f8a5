"""A process for a student's code, so that nothing it does by mistake reaches ours."""

import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO, Any

import cloudpickle

from ttt.checks import WorkerError
from ttt.classroom.running.worker import JOB, STARTED, Parent, Stopped, end_descendants
from ttt.work import start_thread

MAX_START_SECONDS = 120
_ERRORS = ".errors"  # What the worker printed before it had started.
_CLOSED = object()

# This very copy of ttt is imported by its location. Its folder may be site-packages, which on
# PYTHONPATH would come before the standard library.
_BOOT = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("ttt", sys.argv[1])
sys.modules["ttt"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["ttt"])
sys.path += sys.argv[2:]
from ttt.classroom.running.worker import main
main()
"""


class Worker:
    """Runs `job(parent)` in an empty folder, with `paths` last on sys.path. Both ends can send."""

    def __init__(self, job: Callable[[Parent], None], paths: Iterable[str] = ()) -> None:
        folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._errors = Path(folder.name, _ERRORS)
        Path(folder.name, JOB).write_bytes(cloudpickle.dumps(job))
        package = Path(__file__).parents[2] / "__init__.py"
        try:
            with self._errors.open("wb") as errors:
                self._process = subprocess.Popen(
                    [sys.executable, "-B", "-P", "-c", _BOOT, package, *paths],
                    cwd=folder.name,
                    env=_environment(folder.name),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    start_new_session=True,
                )
        except OSError as error:
            folder.cleanup()
            raise _cannot_start(str(error)) from None
        self.close = weakref.finalize(self, _end, self._process, folder)
        self._launched = monotonic()
        self._started: float | None = None
        self._inbox: SimpleQueue[object] = SimpleQueue()
        stream, inbox = self._process.stdout, self._inbox
        assert stream is not None
        start_thread(lambda: _listen(stream, inbox), "ttt-worker", daemon=True)

    @property
    def seconds_running(self) -> float:
        """Since the job began. The time that Python takes to start is not the student's."""
        return 0 if self._started is None else monotonic() - self._started

    def send(self, message: object) -> None:
        assert self._process.stdin is not None
        data = cloudpickle.dumps(message)
        with suppress(OSError):  # If it has ended, `receive` says how.
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def receive(self, seconds: float = 0) -> Any:
        """The next message; None if none comes in time; `Stopped` once the process has ended."""
        # Asked first, since its last words may be on the way.
        has_ended = self._process.poll() is not None
        try:
            message = self._inbox.get(timeout=1 if has_ended else max(seconds, 0))
        except Empty:
            message = _CLOSED if has_ended else None  # A process that it forked holds the pipe.
        if self._started is None:
            self._expect_start(message)
            return None
        return self._how_it_ended() if message is _CLOSED else message

    def _expect_start(self, message: object) -> None:
        if message == STARTED:
            self._started = monotonic()
        elif message is not None:
            said = self._errors.read_text("utf-8", errors="replace").strip().splitlines()
            raise _cannot_start(said[-1] if said else "it ended at once")
        elif monotonic() - self._launched > MAX_START_SECONDS:
            raise _cannot_start(f"it was not ready after {MAX_START_SECONDS} s")

    def _how_it_ended(self) -> Stopped:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.close()
        code = self._process.returncode
        if code < 0:
            why = f"was ended by signal {-code}, as when memory or the stack runs out."
            return Stopped("crash", why)
        return Stopped("crash", f"ended Python itself, with exit code {code}.")


def paths_for(*sent: object) -> list[str]:
    """Where a worker finds our modules, if something of the user's is to be sent by its name."""
    are_ours = all(type(each).__module__.startswith("ttt.") for each in sent)
    return [] if are_ours else [os.path.abspath(path) for path in sys.path]


def _cannot_start(why: str) -> WorkerError:
    return WorkerError(
        f"Cannot start a process with {sys.executable}: {why.rstrip('.')}. "
        "The fault is in this installation, and not in any student's work."
    )


def _listen(stream: IO[bytes], inbox: SimpleQueue[object]) -> None:
    with stream, suppress(Exception):  # The end may come in the middle of a message.
        while True:
            inbox.put(pickle.load(stream))
    inbox.put(_CLOSED)


def _environment(folder: str) -> dict[str, str]:
    paths = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, paths)),
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",
        "TMPDIR": folder,
        "MPLBACKEND": "Agg",  # Or a plot would wait for its window to be closed.
        "OPENBLAS_NUM_THREADS": "1",  # Each thread's buffer would count against the memory limit.
    }


def _end(process: subprocess.Popen[bytes], folder: TemporaryDirectory[str]) -> None:
    if process.poll() is None:
        end_descendants(process.pid)
        process.kill()
    if sys.platform != "win32":
        with suppress(OSError):  # Its group also holds the processes whose parent has gone.
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()
    folder.cleanup()
