"""Keeping a student's print() and input() out of the way while it is graded."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, get_ident
from typing import Any
from unittest.mock import patch

_silent: list[int] = []  # The threads that are grading.
_muting, _muting_lock = ExitStack(), Lock()


class _Muted:
    """A stream or a function that is another for the threads that are grading."""

    def __init__(self, real: Any, stand_in: Any) -> None:
        self._real, self._stand_in = real, stand_in

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stand_in if get_ident() in _silent else self._real, name)

    def __call__(self, *arguments: Any) -> Any:
        return self.__getattr__("__call__")(*arguments)


@contextmanager
def silenced() -> Iterator[None]:
    """Drop what this thread prints and refuse its input(): either would come thousands of times."""

    def no_input(prompt: object = "") -> str:
        raise EOFError("input() has nobody to ask during grading")

    with _muting_lock:
        if not _silent:  # The first thread in puts up the stand-ins, and the last out removes them.
            nowhere = _muting.enter_context(open(os.devnull, "w", errors="replace"))  # noqa: SIM115
            _muting.enter_context(patch("sys.stdout", _Muted(sys.stdout, nowhere)))
            _muting.enter_context(patch("sys.stderr", _Muted(sys.stderr, nowhere)))
            _muting.enter_context(patch("builtins.input", _Muted(input, no_input)))
        _silent.append(get_ident())
    try:
        yield
    finally:
        with _muting_lock:
            _silent.remove(get_ident())
            if not _silent:
                _muting.close()
