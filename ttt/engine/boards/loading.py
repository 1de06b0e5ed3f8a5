"""Loading numba and the kernels on first need, without freezing whoever waits."""

import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from threading import RLock
from typing import Any

from ttt.checks import TooLargeError
from ttt.work import Clock, current_watch, start_thread

_compiler_lock = RLock()

if hasattr(os, "register_at_fork"):
    # A child would inherit numba's own locks, held by a thread that it does not have.
    os.register_at_fork(
        before=_compiler_lock.acquire,
        after_in_parent=_compiler_lock.release,
        after_in_child=_compiler_lock.release,
    )


class Kernel:
    """A compiled function. `example` makes arguments of the types that it will be called with."""

    def __init__(self, module: str, name: str, example: Callable[[], tuple[Any, ...]]) -> None:
        self._module, self._name, self._example = (
            f"ttt.engine.boards.kernels.{module}",
            name,
            example,
        )
        self._function: Callable[..., bool] | None = None
        self._jobs: dict[int, Future[Callable[..., bool]]] = {}  # By process: threads do not fork.

    def __call__(self, *arguments: Any) -> bool:
        return (self._function or self.start().result())(*arguments)

    def start(self) -> Future[Callable[..., bool]]:
        """Begin to compile, if that has not begun. It cannot be interrupted, so it has a thread."""
        fresh: Future[Callable[..., bool]] = Future()
        job = self._jobs.setdefault(os.getpid(), fresh)
        if job is fresh:
            start_thread(lambda: self._compile(job), "ttt compiler")
        return job

    def load(self, *, can_hurry: bool = False) -> bool:
        """Wait until it is ready. False if the watch is hurried first; the loading goes on."""
        if self._function:
            return True
        watch = current_watch()
        if can_hurry and watch.hurried and not self._jobs:
            return False
        compiled = self.start()
        try:
            while not compiled.done():
                watch.compiling = True
                watch.check()
                if can_hurry and watch.hurried:
                    return False
                wait([compiled], timeout=0.01)
        finally:
            watch.compiling = False
        compiled.result()
        return True

    def _compile(self, compiled: Future[Callable[..., bool]]) -> None:
        try:
            with _compiler_lock:
                _check_numba()
                from ttt.engine.boards.kernels.jit import entry_point

                function = getattr(import_module(self._module), self._name)
                self._function = function = entry_point(function, self._example())
            compiled.set_result(function)
        except BaseException as error:
            compiled.set_exception(error)


def _check_numba() -> None:
    try:
        import_module("numba")
    except ImportError as error:
        raise TooLargeError(
            "This board needs numba, which cannot be imported here. Without it, solve takes up to "
            "9 cells, and best moves and values up to 16. A browser's Python has no numba: use "
            "3x3 there, or install ttt-lab on a computer."
        ) from error


def load(clock: Clock, *kernels: Kernel) -> bool:
    """Wait for the kernels with the clock stopped. False if hurried before they are ready."""
    with clock.stopped():
        return all(kernel.load(can_hurry=clock.can_hurry) for kernel in kernels)
