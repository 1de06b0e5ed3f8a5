"""Calling a student's code, and keeping the record of what it did."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import BinaryIO

from ttt.classroom.grading import key
from ttt.classroom.grading.report import Finding, Report
from ttt.classroom.running.errors import explain, is_the_machines, place_of, printable
from ttt.node import Move, Node
from ttt.work import Cancelled

MAX_MEMORY_ERRORS = 3  # Each takes seconds, so thousands of them are not waited for.


@dataclass
class Fault(Exception):
    """What a check raises to fail the question at hand."""

    kind: str
    message: str
    move: Move = None  # The legal move that is at fault, if one is.
    is_slip: bool = False  # The answer is right in substance.


class Examiner:
    """`blank` is the report of work that has answered nothing."""

    def __init__(self, blank: Report, tally: BinaryIO | None = None) -> None:
        self.blank = blank
        self.tally = tally  # A byte for each right move, which outlives a process that is killed.
        self.asked: Counter[str] = Counter()  # Positions put to each function.
        self.failures: list[Finding] = []
        self.slower_wins: list[Finding] = []
        self.right = 0
        self.credit: dict[str, float] = {}  # For each function that is done with, from 0 to 1.
        self.causes: list[str] = []
        self.hint = ""
        self.flags: list[str] = []
        self.on_progress: Callable[[], object] = lambda: None  # After each function.
        self.function = "file"
        self.position: Node = key.START
        self._memory_errors = 0

    @contextmanager
    def asking(self, function: str, position: Node) -> Iterator[None]:
        """One question. Whatever the student's code raises inside is a failure, not a crash."""
        self.function, self.position = function, position
        self.asked[function] += 1
        try:
            yield
        except Fault as fault:
            self.fail(fault)
        except (KeyboardInterrupt, Cancelled):
            raise
        except BaseException as error:  # sys.exit() too.
            if is_the_machines(error):
                raise
            if isinstance(error, MemoryError):
                self._memory_errors += 1
            if self.tally and self._memory_errors >= MAX_MEMORY_ERRORS:
                raise
            found = Finding(position, function, "error", explain(error))
            self.failures.append(replace(found, error=type(error).__name__, place=place_of(error)))

    def count_right(self) -> None:
        self.right += 1
        if self.tally:
            self.tally.write(b".")

    def fail(self, fault: Fault) -> None:
        found = Finding(self.position, self.function, fault.kind, printable(fault.message))
        self.failures.append(replace(found, move=fault.move, is_slip=fault.is_slip))

    def failures_of(self, function: str) -> list[Finding]:
        return [failure for failure in self.failures if failure.function == function]

    def finish(self, function: str, credit: float) -> None:
        self.credit[function] = credit
        if len(self.credit) < len(self.blank.weights):  # After the last, the report itself follows.
            self.on_progress()

    def report(self) -> Report:
        # Copies, because when time runs out this is called while the student's code still runs.
        failures, asked = list(self.failures), dict(self.asked)
        order = list(dict.fromkeys([*asked, self.function]))
        failures.sort(key=lambda failure: (order.index(failure.function), failure.difficulty))
        failures.sort(key=lambda failure: failure.kind != "unfinished")  # It qualifies the rest.
        return replace(
            self.blank,
            right=self.right,
            asked=asked,
            failures=tuple(failures),
            slower_wins=tuple(sorted(self.slower_wins, key=lambda finding: finding.difficulty)),
            causes=tuple(dict.fromkeys(self.causes)),
            credit=dict(self.credit),
            hint=self.hint,
            flags=tuple(self.flags),
        )
