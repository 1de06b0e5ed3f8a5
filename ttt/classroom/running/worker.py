"""The inside of a student's process: its line to ours, and the limits that the system keeps."""

import os
import pickle
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, RLock
from time import sleep
from typing import Any, NamedTuple, NoReturn

import cloudpickle

from ttt.classroom.running.errors import explain
from ttt.classroom.running.limits import OUT_OF_MEMORY, Limits, Stopped
from ttt.work import start_thread

JOB = ".job"  # The file that holds what to do.
STARTED = "started"  # The first message.


class NotTheirFault(NamedTuple):
    """The last message, if our own code or the machine has failed."""

    why: str


class Parent:
    """The process that started this one, as a job sees it."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        # What to send if a limit is passed. A job may add what it has found so far.
        self.last_words: Callable[[Stopped], object] = lambda stopped: stopped
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._finishing = Lock()
        self._sending = RLock()  # The listener may speak while the job does.
        self._lift_memory_limit: Callable[[], None] = lambda: None

    def send(self, message: object) -> None:
        data = cloudpickle.dumps(message)
        with self._sending:
            self._outgoing.write(data)
            self._outgoing.flush()

    def receive(self) -> Any:
        return pickle.loads(self._inbox.get())

    def finish(self, message: Callable[[], object]) -> NoReturn:
        """Send a last message, and wait neither for an endless loop nor for any thread."""
        self._lift_memory_limit()  # The message needs some of its own.
        with self._finishing:
            try:
                self.send(message())
            except Exception as error:
                self.send(NotTheirFault(f"its report {explain(error)}"))
            finally:
                with suppress(BaseException):
                    end_descendants(os.getpid())
                os._exit(0)

    def give_up(self, stopped: Stopped) -> NoReturn:
        self.finish(lambda: self.last_words(stopped))

    def listen(self) -> None:
        """Runs on a thread of its own, where the student's code cannot catch or stop it."""
        try:
            while isinstance(message := pickle.load(self._incoming), bytes):
                self._inbox.put(message)
        except MemoryError:
            message = OUT_OF_MEMORY
        except Exception:  # However the parent ends, and on any system, its pipe closes.
            self.finish(lambda: None)
        self.give_up(message)

    def keep_to(self, limits: Limits) -> None:
        """The parent looks only now and then. These catch what happens at a stroke."""
        if sys.platform == "win32":
            return
        import resource

        def lower(kind: int, most: int) -> Callable[[], None]:
            before = resource.getrlimit(kind)
            if not 0 <= before[0] < most:
                resource.setrlimit(kind, (most, before[1]))
            return lambda: resource.setrlimit(kind, before)

        lower(resource.RLIMIT_FSIZE, limits.disk)
        signal.signal(signal.SIGXFSZ, lambda *_: self._unless_finishing(limits.out_of_disk))
        # A loop that prints or writes drops the GIL and retakes it so often that the listener may
        # never get a turn. So the parent, once it has said to stop, makes that loop stand still.
        signal.signal(signal.SIGUSR1, lambda *_: self._stand_still())
        # This wakes a process that is held when its parent dies. The listener then clears up.
        signal.signal(signal.SIGHUP, lambda *_: None)
        if sys.platform == "linux":  # What is asked for is always more than what is in use.
            self._lift_memory_limit = lower(resource.RLIMIT_DATA, limits.memory * 4 // 3)

    def _stand_still(self) -> None:
        if not self._finishing.locked():
            sleep(3600)

    def _unless_finishing(self, stopped: Stopped) -> None:
        if not self._finishing.locked():
            self.give_up(stopped)


def main() -> None:
    parent = Parent()
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    job, limits = pickle.loads(Path(JOB).read_bytes())
    Path(JOB).unlink()
    start_thread(parent.listen, "ttt-listener", daemon=True)
    parent.keep_to(limits)
    os.dup2(nowhere, 2)  # Only now, so that a failure to start can be read.
    parent.send(STARTED)
    random.seed(0)  # So that a player that breaks ties at random gets the same grade twice.
    try:
        job(parent)
    except MemoryError:
        parent.give_up(OUT_OF_MEMORY)
    except Exception as error:  # A job lets none of the student's own errors through.
        failure = NotTheirFault(f"it {explain(error)}")
        parent.finish(lambda: failure)


def end_descendants(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
