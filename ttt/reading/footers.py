"""The line of column numbers that Connect Four programs print under a board, or over it."""

import re
from typing import NamedTuple

RULING = re.compile(r"[-_=+:|\\/\s\u2500-\u257f]*")


class Unnumbered(NamedTuple):
    text: str
    rows: int
    columns: int


def without_column_numbers(text: str) -> Unnumbered | None:
    """The drawing alone, if it has such a line."""
    lines = text.strip("\n").split("\n")
    worded = [line for line in lines if not RULING.fullmatch(line)]
    widths = {line: _counts_to(line) for line in worded[:1] + worded[-1:]}
    numbered = {line: width for line, width in widths.items() if width >= 3}
    if len(set(numbered.values())) != 1:
        return None
    kept = [line for line in lines if line not in numbered]
    # A ruling is strokes with no gaps, unless dashes are the free cells of a row with marks too.
    has_free_dashes = any(re.search("[XOxo]-|-[XOxo]", line) for line in kept)
    ruling = r"[=+\u2500]" if has_free_dashes else r"[-=\u2500]{2}|-\+"
    rows = [line for line in kept if line.strip() and not re.search(ruling, line)]
    return Unnumbered("\n".join(kept), len(rows), max(numbered.values()))


def _counts_to(line: str) -> int:
    """How many numbers it has, if they count up from 0 or from 1 and it has nothing else."""
    words = re.findall(r"[^\s|,;()\[\]]+", line)
    if len(words) == 1:
        words = list(words[0])
    numbers = [str(number) for number in range(len(words) + 1)]
    return len(words) if words in (numbers[:-1], numbers[1:]) else 0
