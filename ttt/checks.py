"""The errors users see, and the checks that many arguments share."""

import random
import reprlib
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 80
_short.maxlevel = 3


class IllegalMoveError(ValueError):
    """A move that is off the board, on a taken cell, or made after the game is over."""


class TooLargeError(ValueError):
    """A job that would not finish; the message says what to use instead."""


class AmbiguousError(ValueError):
    """Input that could be read in two ways; the message says which argument settles it."""


class WorkerError(OSError):
    """Our own process could not start. No student's code has run, so none is at fault."""


def quote(value: object) -> str:
    """The repr of a user's input, cut short enough for a message."""
    try:
        return _short.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return "a huge number"


def is_whole(value: object) -> bool:
    """True for ints, numpy's too, but not for bools."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def is_number(value: object) -> bool:
    """True for real numbers that can be compared, so not for NaN."""
    return isinstance(value, Real) and not isinstance(value, bool) and value == value


def without_numpy(value: Any) -> Any:
    """A Python number or list in place of numpy's. An array of one number gives that number."""
    if not hasattr(value, "tolist"):
        return value
    return value.item() if getattr(value, "size", None) == 1 else value.tolist()


def check_whole(name: str, value: int, least: int) -> int:
    if not is_whole(value) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {quote(value)}.")
    return int(value)


def check_seconds(seconds: float) -> float:
    if not is_number(seconds) or seconds <= 0:
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}.")
    return float(seconds)


def read_mark(mark: object, argument: str) -> str:
    if not isinstance(mark, str) or mark.upper() not in ("X", "O"):
        raise ValueError(f'{argument} must be "X" or "O", not {quote(mark)}.')
    return mark.upper()


def check_options(given: Iterable[str], known: Sequence[str]) -> None:
    unknown = [name for name in given if name not in known]
    if unknown:
        raise ValueError(f"{quote(unknown[0])} is not an option here. Use {', '.join(known)}.")


def seeded(seed: int | None) -> random.Random:
    if seed is not None and not is_whole(seed):
        raise ValueError(f"seed must be a whole number or None, not {quote(seed)}.")
    return random.Random(None if seed is None else int(seed))


def message_of(error: object) -> str:
    """An error in plain words: an OSError's own text starts with its number."""
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {str(error.filename)!r}: {error.strerror}."
    return str(error)
