"""`grade`: a student's player, or CS50 project, against every position of the 3x3 game."""

from os import PathLike, fspath
from types import ModuleType

from ttt.checks import check_seconds, quote, read_mark
from ttt.classroom.grading.cs50 import FUNCTIONS, check_module
from ttt.classroom.grading.examiner import Examiner
from ttt.classroom.grading.isolation import SECONDS, as_finished, grading
from ttt.classroom.grading.moves import check_player
from ttt.classroom.grading.report import Report
from ttt.classroom.grading.silence import silenced
from ttt.formats.files import as_path
from ttt.players.answers import name_of
from ttt.players.names import BUILT_IN


def grade(
    work: object, *, player: str | None = None, seconds: float = SECONDS, side: str | None = None
) -> Report:
    """Check a player function, or a module in the CS50 form, on all 4,520 unfinished positions.

    This runs the student's code. Given the path of a file, it does so in another process and
    for at most `seconds`; `player` then names a player function to grade in place of the module.
    `side` is "X" or "O", for a bot that plays only that side.
    """
    side = None if side is None else read_mark(side, "side")
    if isinstance(work, str) and work.lower() in BUILT_IN:
        work = BUILT_IN[work.lower()]
    if isinstance(work, str | PathLike):
        file, name = as_path(work), fspath(work)
        if not file.is_file():
            raise ValueError(f"{name!r} is not a file. Give a student's .py or .ipynb file.")
        [(_, report)] = as_finished([grading(file, name, player, side, check_seconds(seconds))], 1)
        return report
    if player is not None:
        raise ValueError(f"player={quote(player)} needs a file. Pass the function itself instead.")
    has_functions = any(callable(getattr(work, name, None)) for name in FUNCTIONS)
    is_agent = callable(work) and not isinstance(work, type)  # It may have a minimax method too.
    is_module = isinstance(work, ModuleType) or (has_functions and not is_agent)
    with silenced():
        if is_module:
            examiner = Examiner(str(getattr(work, "__name__", type(work).__name__)), side)
            check_module(examiner, work)
        elif callable(work):
            examiner = Examiner(name_of(work), side)
            check_player(examiner, work)
        else:
            raise ValueError(
                f"Cannot grade {quote(work)}. Pass a function from a position to a cell, "
                "a module in the CS50 form, or the path of its file."
            )
    return examiner.report()
