"""Grading each file in a process of its own."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import NamedTuple, TypeVar

from ttt.checks import WorkerError, check_seconds
from ttt.classroom.grading import key
from ttt.classroom.grading.assignments import Assignment
from ttt.classroom.grading.borrowing import imports_of_ttt
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.report import Finding, Report
from ttt.classroom.running.errors import printable
from ttt.classroom.running.isolation import Worker, paths_for
from ttt.classroom.running.limits import KILLED, Stopped
from ttt.classroom.running.loading import helpers_loaded, load
from ttt.classroom.running.own_folder import OwnFiles, move_in
from ttt.classroom.running.silence import silenced
from ttt.classroom.running.worker import Parent
from ttt.work import Task, current_watch

SECONDS = 300  # Of CPU time. Several times what a plain minimax with deepcopy and no cache needs.
GRACE = 15  # For the worker to write its own report, once it has passed a limit.

Result = TypeVar("Result")


class _SoFar(NamedTuple):
    """Sent after each function, in case the process is killed before its last report."""

    report: Report


def seconds_for(assignment: Assignment, given: float | None) -> float:
    """By default there is more for a heuristic's match, if the game itself is slow."""
    if given is not None:
        return check_seconds(given)
    return max(SECONDS, lab.seconds_needed if (lab := assignment.heuristic_lab) else 0)


def as_finished(tasks: Iterable[Task[Result]], jobs: int) -> Generator[tuple[int, Result]]:
    """Each task's number and result, with `jobs` of them under way. Closing this ends them."""
    waiting = enumerate(tasks)
    running: dict[int, Task[Result]] = {}
    try:
        while running := running | dict(islice(waiting, jobs - len(running))):
            for number, task in list(running.items()):
                try:
                    next(task)
                except StopIteration as finished:
                    del running[number]
                    yield number, finished.value
            current_watch().check()
            sleep(0.01)
    finally:
        for task in running.values():
            task.close()


def grading(
    assignment: Assignment,
    file: Path,
    name: str,
    own_files: OwnFiles,
    seconds: float,
    memory: int | None = None,
) -> Task[Report]:
    """It raises `WorkerError`, and gives no mark, if we or the machine have failed."""
    own_files = {place: path.absolute() for place, path in own_files.items()}
    job = partial(_grade, assignment, file.absolute(), name, own_files)
    for _ in range(2):  # The machine may have killed it for want of what another had taken.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            tally = Path(folder, "tally")
            tally.touch()
            worker = Worker(partial(job, tally), paths_for(assignment.start), memory)
            try:
                worker.start_clock(seconds)
                report, stopped = yield from _awaited(worker, assignment.examiner(name).report())
            finally:
                worker.close()
            if stopped:
                report = with_problem(report, stopped.complaint)
                report = replace(report, right=tally.stat().st_size)
        if stopped != KILLED:
            return assignment.cut_short(report)
    raise WorkerError(
        f"Its process {KILLED.complaint} That happened twice. Grade it with fewer --jobs, or with "
        "a --memory that this machine has to spare."
    )


def _awaited(worker: Worker, so_far: Report) -> Task[tuple[Report, Stopped | None]]:
    """Its last report; and why it went no further, unless that report says so."""
    passed, deadline = None, inf
    while monotonic() < deadline:
        answer = worker.receive()
        if isinstance(answer, Report):
            return answer, None
        if isinstance(answer, Stopped):
            return so_far, passed or answer
        if isinstance(answer, _SoFar):
            so_far = answer.report
        if not passed and (passed := worker.limit_passed()):
            worker.ask_to_stop(passed)
            deadline = monotonic() + GRACE
        yield
    return so_far, passed


def with_problem(report: Report, complaint: str) -> Report:
    """For work that could not be run, or not to its end."""
    failure = Finding(key.START, "file", "unfinished", printable(complaint))
    return replace(report, asked={"file": 1, **report.asked}, failures=(failure, *report.failures))


# The rest runs in the student's process.


def _grade(
    assignment: Assignment,
    file: Path,
    name: str,
    own_files: OwnFiles,
    tally: Path,
    parent: Parent,
) -> None:
    file = move_in(file, own_files)
    examiner = assignment.examiner(name, tally.open("wb", buffering=0))

    def last_words(stopped: Stopped) -> Report:
        examiner.fail(Fault("unfinished", stopped.complaint))
        return examiner.report()

    examiner.on_progress = lambda: parent.send(_SoFar(examiner.report()))
    parent.last_words = last_words
    examiner.flags = imports_of_ttt([file], assignment.kind)
    _examine(assignment, examiner, file)
    helpers = [helper for helper in helpers_loaded(file.parent) if helper != file]
    examiner.flags += imports_of_ttt(dict.fromkeys(helpers), assignment.kind)
    parent.finish(examiner.report)


def _examine(assignment: Assignment, examiner: Examiner, file: Path) -> None:
    with examiner.asking("file", key.START):
        module, mishap = load(file, assignment.start)
        if mishap and not any(callable(getattr(module, f, None)) for f in assignment.functions):
            raise mishap
    if examiner.failures:
        return
    with silenced():
        assignment.examine(examiner, module)
    lacks = (each.kind == "missing" or each.error == "NameError" for each in examiner.failures)
    if mishap and any(lacks):
        with examiner.asking("file", key.START):
            raise mishap  # It may be why.
