"""Grade a class's download to CSV. This runs the students' code."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from ttt.checks import WorkerError, check_whole, message_of, quote
from ttt.cli.forms import form_from
from ttt.cli.keeping import keep_csv, unfinished
from ttt.cli.rosters import add_roster_options, memory_from, roster_from
from ttt.reading.files import as_path, check_writable, write_atomically
from ttt.work import Task
from ttt.work.runners import usable_cores

if TYPE_CHECKING:
    from ttt.classroom.grading.assignments import Assignment
    from ttt.classroom.grading.report import Report
    from ttt.classroom.roster import Submission

MAX_PAGE_NAME = 60


def configure(parser: argparse.ArgumentParser) -> None:
    add_roster_options(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="CSV", help="write to this file instead of printing")
    add("--feedback", metavar="FOLDER", type=as_path, help="write a page for each student here")
    add("--lab", choices=["search", "heuristic"], help="minimax and alpha_beta, or evaluate")
    add("--side", type=str.upper, choices=("X", "O"), help="grade only this side's moves")
    add("--weights", help="what some functions count for, as in minimax=70,result=5")
    add("--results", metavar="JSON", help="grade one student, and write Gradescope's results.json")
    add("--seconds", type=float, help="the CPU time for each file (default: 300)")
    add("--jobs", type=int, help="files to grade at once (default: one for each core)")


def run(args: argparse.Namespace) -> int:
    from ttt.classroom.grading.assignments import (
        functions_asked,
        kind_of,
        set_assignment,
        start_for,
    )

    for option, path in (("--output", args.output), ("--results", args.results)):
        if path:  # Refuse now, rather than after a whole class has been graded.
            if Path(path).suffix.lower() in (".py", ".ipynb", ".zip"):
                raise ValueError(f"{option} {path!r} would overwrite work. Name another file.")
            check_writable(path)
    if args.results:
        args.layout = args.layout or "single"
    form, weights = form_from(args), _weights(args.weights)
    start = start_for(args.board, form)
    kind = kind_of(args.player, form, start, args.lab)
    with roster_from(args, functions_asked(kind, args.player)) as roster:
        if args.results and len(roster.submissions) > 1:
            raise ValueError(f"--results is for one student, not {len(roster.submissions)}.")
        if not args.list:
            options = {"player": args.player, "form": form, "side": args.side, "weights": weights}
            _grade(set_assignment(kind, start, **options), roster.submissions, args)
    return 0


def _weights(text: str | None) -> dict[str, float] | None:
    try:
        pairs = [pair.split("=") for pair in text.split(",")] if text else []
        return {name.strip(): float(weight) for name, weight in pairs} or None
    except ValueError:
        raise ValueError(f"Write --weights as in minimax=70,result=5, not {quote(text)}.") from None


def _grade(
    assignment: "Assignment", submissions: "list[Submission]", args: argparse.Namespace
) -> None:
    from ttt.classroom.grading.display import as_page
    from ttt.classroom.grading.files import as_finished, grading, seconds_for, with_problem
    from ttt.classroom.grading.gradescope import results_json
    from ttt.classroom.running.errors import printable

    seconds = seconds_for(assignment, args.seconds)
    jobs = check_whole("--jobs", usable_cores() if args.jobs is None else args.jobs, 1)
    memory = memory_from(args)
    students = [printable(each.student) for each in submissions]
    pages = list(_page_names(students))
    if args.feedback:
        args.feedback.mkdir(parents=True, exist_ok=True)

    def task(work: "Submission") -> "Task[Report | WorkerError]":
        if work.problem:
            return with_problem(assignment.examiner(work.name).report(), work.problem)
        try:
            return (
                yield from grading(
                    assignment, work.file, work.name, work.own_files, seconds, memory
                )
            )
        except OSError as error:
            return WorkerError(printable(message_of(error)))

    rows: dict[int, dict[str, object]] = {}
    mishaps: list[WorkerError] = []
    try:
        with closing(as_finished(map(task, submissions), jobs)) as reports:
            for number, report in reports:
                work = submissions[number]
                student, attempt = students[number], printable(work.attempt)
                if isinstance(report, WorkerError):
                    mishaps.append(report)
                    blank = _row(assignment.examiner(work.name).report(), student, attempt)
                    rows[number], verdict = _without_a_mark(blank, report), "not graded"
                else:
                    rows[number] = _row(report, student, attempt)
                    verdict = "passed" if report.passed else "failed"
                    if args.feedback:
                        write_atomically(args.feedback / pages[number], as_page(report, student))
                    if args.results:
                        write_atomically(args.results, results_json(report))
                name = printable(work.name)
                print(f"{len(rows)}/{len(students)} {name}: {verdict}", file=sys.stderr)
    finally:  # After Ctrl-C too.
        ordered = [rows[number] for number in sorted(rows)]
        _keep(ordered, args.output, len(rows) - len(mishaps), len(students))
    if mishaps:
        raise WorkerError(f"{len(mishaps):,} could not be graded, and got no mark. {mishaps[0]}")


def _keep(rows: list[dict[str, object]], output: str | None, marked: int, students: int) -> None:
    """A run that lacks some marks never replaces a file, which may have them all."""
    path = as_path(output) if output else None
    if path and marked < students and path.is_file():
        path = unfinished(path)
    if rows:
        keep_csv(rows, path)
    if marked < students:
        where = f" See {path}." if path and rows else ""
        print(f"ttt: Graded {marked:,} of {students:,}.{where}", file=sys.stderr)


def _without_a_mark(row: dict[str, object], why: WorkerError) -> dict[str, object]:
    whose = {column: row[column] for column in ("file", "student", "attempt")}
    return dict.fromkeys(row, "") | whose | {"first_failure": f"Not graded. {why}"}


def _page_names(students: list[str]) -> Iterator[str]:
    """Names that any system can store, no two alike. A long title comes first, so it is cut."""
    seen: Counter[str] = Counter()
    for student in students:
        name = re.sub(r"[^\w-]+", "_", student)
        if len(name) > MAX_PAGE_NAME:
            name = f"{name[:15]}--{name[17 - MAX_PAGE_NAME :]}"
        seen[name.lower()] += 1
        count = seen[name.lower()]
        yield f"{name}.html" if count == 1 else f"{name}.{count}.html"


def _row(report: "Report", student: str, attempt: str) -> dict[str, object]:
    return {
        "file": report.name,
        "passed": report.passed,
        "right_moves": report.right,
        "failures": len(report.failures),
        "slower_wins": len(report.slower_wins),
        "failed_functions": "; ".join(report.failed),
        "likely_causes": "; ".join(report.causes),
        "first_failure": f"{report.failures[0]} {report.hint}".strip() if report.failures else "",
        "mistakes": len(report.mistakes()),
        "student": student,
        "attempt": attempt,
        "flags": "; ".join(report.flags),
        "points": f"{report.points:g}",
        **(report.match.columns if report.match else {}),
    }
