"""Keeping the results of a long run, however it ends, and the results of the run before."""

import sys
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from ttt.reading.files import write_csv


def unfinished(path: Path) -> Path:
    """A name that nothing has yet, as in grades.unfinished.csv."""
    words = ("unfinished" if number == 1 else f"unfinished-{number}" for number in count(1))
    names = (path.with_name(f"{path.stem}.{word}{path.suffix}") for word in words)
    return next(name for name in names if not name.exists())


def keep_csv(rows: Sequence[Mapping[str, object]], path: Path | None) -> None:
    """Written to `path`; or printed, if there is none or it cannot be written."""
    try:
        write_csv(rows, list(rows[0]), str(path) if path else None, for_excel=True)
    except (OSError, KeyboardInterrupt):
        if path:
            write_csv(rows, list(rows[0]), None)
            print(f"ttt: {path} was not written, so its rows were printed.", file=sys.stderr)
        raise
