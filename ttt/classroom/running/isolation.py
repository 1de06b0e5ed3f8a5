"""A process for a student's code, so that nothing it does by mistake reaches ours."""

import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO, Any

import cloudpickle

from ttt.checks import WorkerError
from ttt.classroom.running import limits
from ttt.classroom.running.limits import KILLED, Limits, Meter, Stopped
from ttt.classroom.running.worker import JOB, STARTED, NotTheirFault, Parent, end_descendants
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

    def __init__(
        self, job: Callable[[Parent], None], paths: Iterable[str] = (), memory: int | None = None
    ) -> None:
        if find_spec("psutil") is None:
            raise WorkerError(
                "A file, or a player on a clock, runs in a process of its own. That needs psutil, "
                "which is not installed. Install it, or pass functions and leave `seconds` out."
            )
        allowed = Limits(memory or limits.MEMORY, limits.DISK)
        data = cloudpickle.dumps((job, allowed))
        with ExitStack() as unless_started:
            try:
                folder = TemporaryDirectory(ignore_cleanup_errors=True)
                unless_started.callback(folder.cleanup)
                Path(folder.name, JOB).write_bytes(data)
                self._errors = Path(folder.name, _ERRORS)
                self._process = _launch(folder.name, paths, self._errors)
            except OSError as error:
                raise _cannot_start(str(error)) from None
            unless_started.pop_all()
        self.close = weakref.finalize(self, _end, self._process, folder)
        self._meter = Meter(self._process.pid, Path(folder.name), allowed)
        self._launched = monotonic()
        self._has_started = False
        self._seconds = inf
        self._inbox: SimpleQueue[object] = SimpleQueue()
        stream, inbox = self._process.stdout, self._inbox
        assert stream is not None
        start_thread(lambda: _listen(stream, inbox), "ttt-worker", daemon=True)

    def start_clock(self, seconds: float) -> None:
        """From now, or from when the job begins: Python's own start is not the student's."""
        self._seconds = seconds
        self._meter.start_clock(seconds)

    def limit_passed(self) -> Stopped | None:
        return self._meter.limit_passed() if self._has_started else None

    def send(self, message: object) -> None:
        """A process that was held goes on."""
        self._write(cloudpickle.dumps(message))

    def hold(self) -> None:
        """None of its threads or children runs until the next `send`.

        Not on Windows, where nothing would wake it to end if we were killed.
        """
        if sys.platform != "win32":
            self._signal_group(signal.SIGSTOP)

    def ask_to_stop(self, why: Stopped) -> None:
        """Its last words follow, if it can still speak."""
        self._write(why)
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)

    def receive(self, seconds: float = 0) -> Any:
        """The next message; None if none comes in time; `Stopped` once the process has ended."""
        # Asked first, since its last words may be on the way.
        has_ended = self._process.poll() is not None
        try:
            message = self._inbox.get(timeout=1 if has_ended else max(seconds, 0))
        except Empty:
            message = _CLOSED if has_ended else None  # A process that it forked holds the pipe.
        if not self._has_started:
            self._expect_start(message)
            return None
        if isinstance(message, NotTheirFault):
            raise WorkerError(f"The run failed through no fault of the student's: {message.why}")
        return self._how_it_ended() if message is _CLOSED else message

    def _write(self, message: bytes | Stopped) -> None:
        assert self._process.stdin is not None
        if sys.platform != "win32":
            self._signal_group(signal.SIGCONT)
        with suppress(OSError):  # If it has ended, `receive` says how.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _signal_group(self, number: int) -> None:
        with suppress(OSError):
            os.killpg(self._process.pid, number)

    def _expect_start(self, message: object) -> None:
        if message == STARTED:
            self._has_started = True
            self.start_clock(self._seconds)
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
        if sys.platform != "win32" and -code in (signal.SIGKILL, signal.SIGTERM):
            return KILLED
        if code < 0:
            why = f"was ended by signal {-code}, as when memory or the stack runs out."
            return Stopped("crash", why)
        return Stopped("crash", f"ended Python itself, with exit code {code}.")


def paths_for(*sent: object) -> list[str]:
    """Where a worker finds our modules, if something of the user's is to be sent by its name."""
    are_ours = all(type(each).__module__.startswith("ttt.") for each in sent)
    return [] if are_ours else [os.path.abspath(path) for path in sys.path]


def _launch(folder: str, paths: Iterable[str], errors: Path) -> subprocess.Popen[bytes]:
    package = Path(__file__).parents[2] / "__init__.py"
    with errors.open("wb") as stderr:
        return subprocess.Popen(
            [sys.executable, "-B", "-P", "-c", _BOOT, package, *paths],
            cwd=folder,
            env=_environment(folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            # Not a session of its own, or nothing would wake it if we died while it was held.
            process_group=0,
        )


def _cannot_start(why: str) -> WorkerError:
    return WorkerError(
        f"Cannot start a process with {sys.executable}: {why.rstrip('.')}. "
        "The fault is in this installation, and not in any student's work."
    )


def _listen(stream: IO[bytes], inbox: SimpleQueue[object]) -> None:
    with stream:
        try:
            while True:
                inbox.put(pickle.load(stream))
        except (EOFError, pickle.UnpicklingError):  # The end may come in the middle of a message.
            pass
        except Exception as error:
            inbox.put(NotTheirFault(f"its answer could not be read ({error!r})."))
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
