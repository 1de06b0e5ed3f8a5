"""Calling a student's code, and keeping the record of what it did."""

import os
import sysconfig
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import BinaryIO

from ttt.board import Position
from ttt.checks import IllegalMoveError
from ttt.classroom.grading import key
from ttt.classroom.grading.causes import likely_causes
from ttt.classroom.grading.report import Finding, Report, printable

_LIBRARIES = (str(Path(__file__).parents[2]) + os.sep, sysconfig.get_path("stdlib"), "<frozen")
_LONGEST_MESSAGE = 300
_MEMORY_ERRORS = 3  # Each takes seconds, so thousands of them are not waited for.


class Fault(Exception):
    """What a check raises to fail the question at hand."""

    def __init__(self, kind: str, message: str, move: int | None = None) -> None:
        super().__init__(kind, message, move)


class Examiner:
    def __init__(self, name: str, side: str | None, tally: BinaryIO | None = None) -> None:
        self.name, self.side = name, side
        self.tally = tally  # A byte for each right move, which outlives a process that is killed.
        self.memory_errors = 0
        self.answers_in_lists = False  # Whether moves come as [row, col].
        self.asked: Counter[str] = Counter()  # Positions put to each function.
        self.failures: list[Finding] = []
        self.slower_wins: list[Finding] = []
        self.moves: dict[Position, tuple[int, ...]] = {}  # Every legal answer, right or wrong.
        self.right = 0
        self.code_run: set[CodeType] = set()  # On the way to one wrong move.
        self.function, self.position = "file", key.START

    @contextmanager
    def asking(self, function: str, position: Position) -> Iterator[None]:
        """One question. Whatever the student's code raises inside is a failure, not a crash."""
        self.function, self.position = function, position
        self.asked[function] += 1
        try:
            yield
        except Fault as fault:
            self.fail(*fault.args)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too.
            if isinstance(error, MemoryError):
                self.memory_errors += 1
            if self.tally and self.memory_errors >= _MEMORY_ERRORS:
                raise
            place = _place_of(error)
            message = printable(_explain(error, place))
            name = type(error).__name__
            self.failures.append(Finding(position, function, "error", message, None, name, place))

    def credit(self) -> None:
        self.right += 1
        if self.tally:
            self.tally.write(b".")

    def fail(self, kind: str, message: str, move: int | None = None) -> None:
        self.failures.append(Finding(self.position, self.function, kind, printable(message), move))

    def report(self) -> Report:
        # Copies, because when time runs out this is called while the student's code still runs.
        failures, moves, asked = list(self.failures), dict(self.moves), dict(self.asked)
        order = list(asked)
        failures.sort(key=lambda failure: (order.index(failure.function), failure.difficulty))
        failures.sort(key=lambda failure: failure.kind != "unfinished")  # It qualifies the rest.
        slower_wins = sorted(self.slower_wins, key=lambda finding: finding.difficulty)
        causes = likely_causes(failures, moves, set(self.code_run), self.answers_in_lists)
        findings = tuple(failures), tuple(slower_wins)
        return Report(self.name, self.right, asked, *findings, causes, self.side)


def _place_of(error: BaseException) -> str | None:
    """The last place in the student's own code."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"line {error.lineno}"
    places = [
        f"line {line}, in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(_LIBRARIES)
    ]
    return places[-1] if places else None


def _explain(error: BaseException, place: str | None) -> str:
    if isinstance(error, IllegalMoveError) and place is None:
        return f"gave no legal move: {error}"
    said = " ".join(traceback.format_exception_only(error)[-1].split())[:_LONGEST_MESSAGE]
    return f"raised {said} ({place})." if place else f"raised {said}."
