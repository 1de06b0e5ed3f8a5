"""The options that name a class, and showing who was found, for `grade` and `tournament`."""

import argparse
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from ttt.checks import check_whole
from ttt.cli.forms import add_form_options
from ttt.cli.games import add_board_option

if TYPE_CHECKING:
    from ttt.classroom.roster import Roster

MIN_MEMORY = 200  # MB. Python and numpy take much of that before any student's code runs.


def add_roster_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="WORK",
        help="a folder, a zip, a pattern, or .py and .ipynb files",
    )
    add("--list", action="store_true", help="show whose each file is, and run nothing")
    add(
        "--layout",
        metavar="NAME",
        type=str.lower,
        help="blackboard, brightspace, canvas, gradescope, moodle, plain (a file or folder for "
        "each student), sections (a folder for each group of students) or single (one student)",
    )
    add("--player", metavar="NAME", help="the function that chooses a move (default: CS50's)")
    add("--memory", metavar="MB", type=int, help="the limit for each student (default: 1500)")
    add_board_option(parser)
    add_form_options(parser)


def memory_from(args: argparse.Namespace) -> int | None:
    """In bytes."""
    from ttt.classroom.running.limits import MB

    return None if args.memory is None else check_whole("--memory", args.memory, MIN_MEMORY) * MB


@contextmanager
def roster_from(args: argparse.Namespace, functions: Sequence[str]) -> "Iterator[Roster]":
    """The class, once the teacher has been told how it was read."""
    from ttt.classroom.roster import open_roster
    from ttt.classroom.running.errors import printable

    with _terminated_as_by_ctrl_c(), open_roster(args.files, functions, args.layout) as roster:
        if args.list:
            print(*map(printable, [*_listing(roster), _summary(roster)]), sep="\n")
        else:
            print(_summary(roster), "--list shows whose each file is.", file=sys.stderr)
        yield roster


@contextmanager
def _terminated_as_by_ctrl_c() -> Iterator[None]:
    """So that SIGTERM, or a terminal that closes, also keeps what is done and clears up."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in [signal.SIGTERM] + ([] if sys.platform == "win32" else [signal.SIGHUP]):
                if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                    before = signal.signal(number, signal.default_int_handler)
                    restore.callback(signal.signal, number, before)
        yield


def _summary(roster: "Roster") -> str:
    students = len(roster.submissions)
    counts = [f"{students:,} {'student' if students == 1 else 'students'}"]
    if lacking := sum(1 for each in roster.submissions if each.problem):
        counts.append(f"{lacking:,} with nothing to run")
    if roster.left_out:
        counts.append(f"{len(roster.left_out):,} of the files left out")
    return f"Layout {roster.layout}: {', '.join(counts)}."


def _listing(roster: "Roster") -> Iterator[str]:
    for each in roster.submissions:
        yield f"{each.student} ({each.attempt})" if each.attempt else each.student
        if each.problem:
            yield f"  ! The work {each.problem}"
        for name in each.files:
            is_run = name == each.name and not each.problem
            yield f"  {'*' if is_run else ' '} {name}"
    if roster.left_out:
        yield "Left out"
    for path, reason in sorted(roster.left_out.items()):
        yield f"    {path}: {reason}"
    yield ""
    yield "* is the file that would be run."
