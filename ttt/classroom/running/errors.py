"""Saying what went wrong in a student's code, and where."""

import errno
import os
import sysconfig
import traceback
from pathlib import Path

from ttt.checks import IllegalMoveError

MAX_MESSAGE = 300
_LIBRARIES = (str(Path(__file__).parents[2]) + os.sep, sysconfig.get_path("stdlib"), "<frozen")


def printable(text: str) -> str:
    """Text from a student with its control characters spelled out, fit for a terminal or a file."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def place_of(error: BaseException) -> str | None:
    """The last place in the student's own code."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"line {error.lineno}"
    places = [
        f"line {line}, in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(_LIBRARIES)
    ]
    return places[-1] if places else None


def is_illegal_answer(error: BaseException) -> bool:
    """Whether their code returned, and it was we who refused its move."""
    return isinstance(error, IllegalMoveError) and place_of(error) is None


def is_the_machines(error: BaseException) -> bool:
    """Whether it would have struck any code: the disk is full, say."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.ENFILE)


def explain(error: BaseException) -> str:
    """A sentence that lacks its subject, as in "raised KeyError: 3 (line 7, in best)."."""
    if is_illegal_answer(error):
        return printable(f"gave no legal move: {error}")
    said = " ".join(traceback.format_exception_only(error)[-1].split())[:MAX_MESSAGE]
    place = place_of(error)
    return printable(f"raised {said} ({place})." if place else f"raised {said}.")
