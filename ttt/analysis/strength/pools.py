"""Sharing jobs out to any executor, while still counting their work and able to stop them.

An executor can only start a job and hand back its answer. So running jobs report through a
temporary folder, and give up when it is gone. Workers on another machine do without it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from ttt.work import Cancelled, Watch, current_watch, watching

BEAT = 0.1  # Seconds between reports.

Job = Callable[[Counter[str]], Any]  # It counts its work there, checks the watch, and answers.


def share_out(jobs: Sequence[Job], executor: Executor, counts: Counter[str]) -> list[Any]:
    """The jobs' answers in order. Meanwhile `counts` follows the sum of theirs."""
    answers, finished = {}, Counter[str]()
    pending: dict[Any, int] = {}
    with TemporaryDirectory(prefix="ttt-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "counts")
        folder.mkdir()
        try:
            for number, job in enumerate(jobs):
                pending[executor.submit(_reporting, job, folder)] = number
            while pending:
                for future in wait(pending, BEAT, "FIRST_EXCEPTION").done:
                    number = pending.pop(future)
                    if (result := future.result()) is None:
                        pending[executor.submit(_reporting, jobs[number], None)] = number
                    else:
                        answers[number] = result[0]
                        finished += result[1]
                counts |= Counter({file.name: file.stat().st_size for file in folder.iterdir()})
                counts |= finished  # The larger of the two, for workers that cannot report.
                current_watch().check()
        finally:
            for future in pending:
                future.cancel()
            with suppress(OSError):  # In one step, so that no report can keep the folder alive.
                folder.rename(folder.with_name("over"))
    return [answers[number] for number in range(len(jobs))]


def _reporting(job: Job, folder: Path | None) -> tuple[Any, Counter[str]] | None:
    """Do a job, adding a byte to a file for each thing done. None if the folder is not there."""
    counts, reported, due = Counter[str](), Counter[str](), 0.0

    def report() -> None:
        nonlocal due
        if folder is None or monotonic() < due:
            return
        due = monotonic() + BEAT
        try:
            folder.stat()
            for name in counts:
                with open(folder / name, "ab") as tally:
                    tally.write(bytes(counts[name] - reported[name]))
                reported[name] = counts[name]
        except OSError:
            raise Cancelled from None

    try:
        with watching(Watch(on_check=report)):
            report()
            answer, due = job(counts), 0
            report()
    except Cancelled:
        return None
    return answer, counts
