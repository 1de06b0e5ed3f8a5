"""The CSV that commands print or save."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from ttt.game.saving import write_atomically


def write_csv(
    rows: Iterable[Mapping[str, object]], columns: Sequence[str], path: str | None
) -> None:
    """To the file at `path`, or without one to standard output."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    if path:
        write_atomically(path, text.getvalue())
    else:
        print(text.getvalue(), end="")
