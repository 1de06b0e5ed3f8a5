"""Loading numba and the kernels on first need, without freezing whoever waits."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from importlib import import_module
from threading import Lock, Thread
from typing import Any

from ttt.search.watch import current_watch

_compiler_lock = Lock()


class Kernel:
    """A compiled function. `example` makes arguments of the types that it will be called with."""

    def __init__(self, module: str, name: str, example: Callable[[], tuple[Any, ...]]) -> None:
        self._module, self._name, self._example = f"ttt.engine.kernels.{module}", name, example
        self._compiled: Future[Callable[..., bool]] | None = None
        self._lock = Lock()

    def __call__(self, *arguments: Any) -> bool:
        return self._start().result()(*arguments)

    def load(self, *, can_hurry: bool = False) -> bool:
        """Wait until it is ready. False if the watch is hurried first; the loading goes on."""
        watch = current_watch()
        if can_hurry and watch.hurried and self._compiled is None:
            return False
        compiled = self._start()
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

    def _start(self) -> Future[Callable[..., bool]]:
        with self._lock:
            if self._compiled is None:
                # The compiler cannot be interrupted, so it gets a thread of its own.
                self._compiled = Future()
                Thread(target=self._compile, args=[self._compiled], name="ttt compiler").start()
            return self._compiled

    def _compile(self, compiled: Future[Callable[..., bool]]) -> None:
        try:
            with _compiler_lock, _collector_paused():
                from ttt.engine.kernels.jit import entry_point

                function = getattr(import_module(self._module), self._name)
                function = entry_point(function, self._example())
            compiled.set_result(function)
        except BaseException as error:
            compiled.set_exception(error)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The compiler makes millions of objects, and each sweep through them stalls every thread."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
