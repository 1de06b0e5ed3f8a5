"""Grade a class's download to CSV. This runs the students' code."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ttt.checks import check_seconds, check_whole
from ttt.formats.files import as_path, check_writable, write_atomically, write_csv
from ttt.work import Task
from ttt.work.runners import usable_cores

if TYPE_CHECKING:
    from ttt.classroom.grading.downloads import Submission
    from ttt.classroom.grading.report import Report


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="WORK",
        help="a folder, a zip, a pattern, or .py and .ipynb files",
    )
    add("-o", "--output", metavar="CSV", help="write to this file instead of printing")
    add("--feedback", metavar="FOLDER", type=as_path, help="write a page for each student here")
    add("--player", metavar="NAME", help="grade each file's player function of this name")
    add("--side", type=str.upper, choices=("X", "O"), help="grade only this side's moves")
    add("--seconds", type=float, help="the time limit for each file (default: 300)")
    add("--jobs", type=int, help="files to grade at once (default: one for each core)")


def run(args: argparse.Namespace) -> int:
    from ttt.classroom.grading.cs50 import FUNCTIONS
    from ttt.classroom.grading.downloads import Download

    if args.output:  # Refuse now, rather than after a whole class has been graded.
        if Path(args.output).suffix.lower() in (".py", ".ipynb", ".zip"):
            raise ValueError(f"--output {args.output!r} would overwrite work. Use grades.csv.")
        check_writable(args.output)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        download = Download([args.player] if args.player else list(FUNCTIONS), Path(scratch))
        submissions = download.submissions(args.files)
        if not any(each.file.exists() for each in submissions):
            raise ValueError(f"{args.files[0]!r} is not a file. Give the class's folder or zip.")
        _grade(submissions, args)
    return 0


def _grade(submissions: "list[Submission]", args: argparse.Namespace) -> None:
    from ttt.classroom.grading.display import as_page
    from ttt.classroom.grading.isolation import SECONDS, as_finished, grading, ungraded
    from ttt.classroom.grading.report import printable

    seconds = check_seconds(SECONDS if args.seconds is None else args.seconds)
    jobs = check_whole("--jobs", usable_cores() if args.jobs is None else args.jobs, 1)
    students = [printable(each.student) for each in submissions]
    pages = list(_page_names(students))
    if args.feedback:
        args.feedback.mkdir(parents=True, exist_ok=True)

    def task(work: "Submission") -> "Task[Report]":
        if work.problem:
            return ungraded(work.name, work.problem)
        return (yield from grading(work.file, work.name, args.player, args.side, seconds))

    rows: dict[int, dict[str, object]] = {}
    try:
        with closing(as_finished(map(task, submissions), jobs)) as reports:
            for number, report in reports:
                rows[number] = _row(report, students[number])
                if args.feedback:
                    write_atomically(
                        args.feedback / pages[number], as_page(report, students[number])
                    )
                verdict = "passed" if report.passed else "failed"
                print(f"{len(rows)}/{len(students)} {report.name}: {verdict}", file=sys.stderr)
    finally:  # After Ctrl-C too.
        if rows:
            ordered = [rows[number] for number in sorted(rows)]
            write_csv(ordered, list(ordered[0]), args.output)
        if len(rows) < len(students):
            print(f"ttt: Stopped. Kept {len(rows)} of {len(students)} rows.", file=sys.stderr)


def _page_names(students: list[str]) -> Iterator[str]:
    """Names that any system can store, no two alike."""
    seen: Counter[str] = Counter()
    for student in students:
        name = re.sub(r"[^\w-]+", "_", student)[:60]
        seen[name.lower()] += 1
        count = seen[name.lower()]
        yield f"{name}.html" if count == 1 else f"{name}.{count}.html"


def _row(report: "Report", student: str) -> dict[str, object]:
    return {
        "file": report.name,
        "passed": report.passed,
        "right_moves": report.right,
        "failures": len(report.failures),
        "slower_wins": len(report.slower_wins),
        "failed_functions": "; ".join(report.failed),
        "likely_causes": "; ".join(report.causes),
        "first_failure": str(report.failures[0]) if report.failures else "",
        "mistakes": len(report.mistakes()),
        "student": student,
    }
