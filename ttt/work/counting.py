"""Counting a job's work as it goes: on the watch, or as a bar if nobody is watching."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ttt.work.watch import Count, Watch, current_watch, is_watched, watching

QUIET_SECONDS = 0.7  # A bar for a shorter job would only flicker.


class Progress(Count):
    def __init__(self, title: str, unit: str, total: int | None, watch: Watch) -> None:
        super().__init__(title, unit, total, may_end_early=unit == "visits")
        self.watch, self._nodes_before = watch, watch.nodes

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        self.watch.check()

    def catch_up(self) -> None:
        """Searches count their own visits, on the watch."""
        if self.unit == "visits":
            self.done = self.watch.nodes - self._nodes_before

    def __str__(self) -> str:
        self.catch_up()
        return super().__str__()


@contextmanager
def progress(title: str, unit: str, total: int | None = None) -> Iterator[Progress]:
    """Count a job's work on the watch, which shows the outermost job.

    If nobody is watching, a slow job gets a bar. In the unit "visits", searches do the counting,
    and `total` is the limit at which they would give up.
    """
    watch = current_watch()
    job, outer = Progress(title, unit, total, watch), watch.progress
    watch.progress = outer or job
    try:
        if is_watched():
            yield job
        else:
            with _bar(job) as bar, watching(watch):
                watch.on_check = partial(_update, bar, job)
                yield job
    finally:
        watch.progress = outer


def _update(bar: Any, job: Progress) -> None:
    bar.postfix = "compiling the engine, once" if job.watch.compiling else job.detail
    job.catch_up()
    bar.update(job.done - bar.n)


def _bar(job: Progress) -> Any:
    from tqdm import tqdm

    ipython = sys.modules.get("IPython")
    in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
    return tqdm(
        desc=job.title,
        total=job.total,
        unit=f" {job.unit}",
        unit_scale=job.total is None or job.total > 9999,
        delay=QUIET_SECONDS,
        mininterval=0.25,
        miniters=0,
        leave=False,
        file=_NotebookLine() if in_notebook else sys.stderr,
    )


class _NotebookLine:
    """One output that is rewritten in place. Text sent to stderr would be saved with the cell."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        bundle = {"text/plain": text.strip()} if text.strip() else {}
        if self._handle is not None:
            self._handle.update(bundle, raw=True)
        elif bundle:
            self._handle = display(bundle, raw=True, display_id=True)
        return len(text)

    def flush(self) -> None:
        """Every write is sent at once."""
