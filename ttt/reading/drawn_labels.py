"""The names of rows and columns around a drawn board, which are no cells."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

RULING = re.compile(r"[-_=+:|\s\u2500-\u257f]*")


def without_labels(lines: list[str]) -> tuple[list[str], int | None]:
    """Drop "a b c" above or below the board, and the labels of its rows. Also gives the width."""
    rows = [at for at, line in enumerate(lines) if not RULING.fullmatch(line)]
    if not rows:
        return lines, None
    top, bottom = lines[rows[0]], lines[rows[-1]]
    below, above = lines[rows[0] + 1 :], lines[: rows[-1]]
    ways = [(top, below), (bottom, above)]
    if _words(top) == _words(bottom):  # Labels both above and below.
        ways.insert(0, (top, lines[rows[0] + 1 : rows[-1]]))
    for header, body in ways:
        if found := _labelled_by(header, body):
            return found, len(_words(header))
    return lines, None


def starts_with_labels(rows: Iterable[Sequence[str]]) -> bool:
    """Whether the first row counts the columns of a square, and the others do not count on."""
    listed = [list(row) for row in rows]
    if not listed:
        return False
    first, *others = listed
    counts_on = any(cell.isdecimal() and cell not in "012" for row in others for cell in row)
    return len(first) == len(others) > 2 and _is_counting(first) and not counts_on


def _labelled_by(header: str, body: list[str]) -> list[str]:
    """The rows without their labels; none, if `header` is not the columns' labels after all."""
    columns, rows = _words(header), [line for line in body if not RULING.fullmatch(line)]
    if len(columns) < 2 or not _is_counting(columns):
        return []
    names = [re.findall(r"^[\s|*]*(\w*)", line.lower())[0] for line in rows]
    has_labels = len(names) > 1 and (_is_counting(names) or _is_counting(names[::-1]))
    if has_labels and columns[0] != "a":  # Then a corner has to set it apart from a row of 0 1 2.
        top, first = (re.findall(r"^[\s|*]*|[^\s|,;*]+", line) for line in (header, rows[0]))
        has_labels = len(top[0]) > len(first[0]) or len(top) < len(first)
    if not has_labels:
        return body if columns[0] == "a" else []  # Numbers are then free cells.
    ends_match = all(len(words) > 1 and words[0] == words[-1] for words in map(_words, rows))
    may_be_cells = len(rows) <= 3 and not re.search("[XOxo.]", "".join(rows))  # As 0, 1 and 2 are.
    on_both_sides = ends_match and not may_be_cells
    label = r"^[\s|*]*\w+\**" + (r"| \w+ *$" if on_both_sides else "")
    return [line if RULING.fullmatch(line) else re.sub(label, "", line) for line in body]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s|,;*]+", line.lower())


def _is_counting(names: list[str]) -> bool:
    """From 0, from 1 or from a."""
    count = len(names)
    numbers = [str(number) for number in range(count + 1)]
    letters = list(ascii_lowercase[:count])
    as_in_go = list(ascii_lowercase.replace("i", "")[:count])
    return names in (numbers[:-1], numbers[1:], letters, as_in_go)
