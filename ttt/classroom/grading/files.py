"""Grading each file in a process of its own."""

from collections.abc import Generator, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import NamedTuple

from ttt.classroom.grading import key
from ttt.classroom.grading.assignments import Assignment
from ttt.classroom.grading.borrowing import imports_of_ttt
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.report import Finding, Report
from ttt.classroom.running.errors import printable
from ttt.classroom.running.isolation import Worker, paths_for
from ttt.classroom.running.loading import helpers_loaded, load
from ttt.classroom.running.silence import silenced
from ttt.classroom.running.worker import Parent, Stopped, out_of_time
from ttt.work import Task, current_watch

SECONDS = 300  # Several times what a plain minimax with deepcopy and no cache needs.
GRACE = 15  # For the worker to write its own report when time is up.


class _SoFar(NamedTuple):
    """Sent after each function, in case the process is killed before its last report."""

    report: Report


def as_finished(tasks: Iterable[Task[Report]], jobs: int) -> Generator[tuple[int, Report]]:
    """Each task's number and report, with `jobs` of them under way. Closing this ends them."""
    waiting = enumerate(tasks)
    running: dict[int, Task[Report]] = {}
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
    assignment: Assignment, file: Path, name: str, helpers: Mapping[str, Path], seconds: float
) -> Task[Report]:
    so_far = assignment.examiner(name).report()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        tally = Path(folder, "tally")
        tally.touch()
        helpers = {module: path.absolute() for module, path in helpers.items()}
        job = partial(_grade, assignment, file.absolute(), name, helpers, seconds, tally)
        worker = Worker(job, paths_for(assignment.start))
        try:
            while not isinstance(answer := worker.receive(), Report | Stopped):
                if isinstance(answer, _SoFar):
                    so_far = answer.report
                if worker.seconds_running > seconds + GRACE:
                    answer = out_of_time(seconds)
                    break
                yield
        finally:
            worker.close()
        if isinstance(answer, Stopped):
            answer = replace(with_problem(so_far, answer.complaint), right=tally.stat().st_size)
    return assignment.cut_short(answer)


def with_problem(report: Report, complaint: str) -> Report:
    """For work that could not be run, or not to its end."""
    failure = Finding(key.START, "file", "unfinished", printable(complaint))
    return replace(report, asked={"file": 1, **report.asked}, failures=(failure, *report.failures))


# The rest runs in the student's process.


def _grade(
    assignment: Assignment,
    file: Path,
    name: str,
    helpers: Mapping[str, Path],
    seconds: float,
    tally: Path,
    parent: Parent,
) -> None:
    examiner = assignment.examiner(name, tally.open("wb", buffering=0))

    def last_words(stopped: Stopped) -> Report:
        examiner.fail(Fault("unfinished", stopped.complaint))
        return examiner.report()

    examiner.on_progress = lambda: parent.send(_SoFar(examiner.report()))
    parent.last_words = last_words
    parent.limit_time(seconds)
    examiner.flags = imports_of_ttt([file], assignment.kind)
    _examine(assignment, examiner, file, helpers)
    examiner.flags = imports_of_ttt([file, *helpers_loaded()], assignment.kind)
    parent.finish(examiner.report)


def _examine(
    assignment: Assignment, examiner: Examiner, file: Path, helpers: Mapping[str, Path]
) -> None:
    with examiner.asking("file", key.START):
        module, mishap = load(file, helpers)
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
