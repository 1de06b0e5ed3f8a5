"""Finding a table's layout: where its header ends, what parts its fields, and what each holds."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from ttt.board.rules import Rules
from ttt.node import MAX_CELLS
from ttt.reading.columns import (
    RULES_TEXT,
    Column,
    ColumnRoles,
    as_name,
    find_roles,
    looks_like_a_board,
)
from ttt.reading.drawings import SEPARATORS
from ttt.reading.errors import on_line
from ttt.reading.marks import FREE, symbol
from ttt.reading.notation import MAX_CHARACTERS, parse, parse_whole

MAX_HEAD_LINES = 100  # Titles and headers before the first position.
MAX_COLUMNS = 2 * MAX_CELLS

SAMPLE = 1000  # The rows from which the layout is judged.
# A comment, or Markdown's code fence or ruling.
IGNORED = re.compile(r'\s*"?#(\s|$)|```|\| ?:?--[-:| ]*$')
# A line of a table goes on through a quoted cell.
_LINE = re.compile(r'(?m)^(?:[^\n"]++|(?<![^|\t;, \n])"(?:[^"]|"")*+"(?![^|\t;, \n])|")*+')

Row = tuple[int, list[str]]  # A line's number, and its fields.


@dataclass(frozen=True)
class Table:
    lines: list[str]  # All of the file's, with those that are ignored left empty.
    header: str | None  # The line above the first row, if there are titles or headers.
    rows: list[Row]
    width: int  # In columns.
    roles: ColumnRoles
    doubts: list[str]  # Where another layout was possible.


def find_table(text: str, rules: Rules | None, chosen: object) -> Table:
    """`chosen` are the columns that hold the board, if the user has named them."""
    lines = []
    for line in _LINE.findall(text):
        lines += ["" if IGNORED.match(line) else line] + [""] * line.count("\n")
    start = _first_position(lines, rules)
    separator = _find_separator([line for line in lines[start : start + SAMPLE] if line.strip()])
    head = [fields for _, fields in _rows(lines[:start], 0, separator)]
    rows = [row for row in _rows(lines[start:], start, separator) if row[1] not in head]
    if not rows:
        raise _no_positions()
    widths = Counter(len(fields) for _, fields in rows[:SAMPLE])
    width = widths.most_common(1)[0][0]
    names = _header(head, width)
    width = max(width, len(names))
    sample = [fields + [""] * (width - len(fields)) for _, fields in rows[:SAMPLE]]
    columns = [
        Column(at, names[at] if at < len(names) else None, [fields[at] for fields in sample])
        for at in range(width)
    ]
    with on_line(rows[0][0]):
        roles = find_roles(columns, rules, chosen)
    doubts = []
    if roles.k is not None and not _could_be_k(columns[roles.k].values, rows, roles, rules):
        doubts.append(
            'Its column "k" was not taken for the marks in a row. If it is, give the rules.'
        )
        roles = replace(roles, k=None)
    return Table(lines, lines[start - 1] if head else None, rows, width, roles, doubts)


def cells_of(fields: list[str], roles: ColumnRoles) -> list[str]:
    return [fields[at] for at in roles.board] if len(fields) > max(roles.board) else fields


def _could_be_k(
    values: Sequence[str], rows: list[Row], roles: ColumnRoles, rules: Rules | None
) -> bool:
    """A column headed k may be anything. It is the rules' if each value is a usual k here."""
    numbers = [symbol(value) for value in values if value]
    if rules is not None or roles.rules is not None:  # The rules are settled, so it can only agree.
        return rules is None or set(numbers) <= {rules.k}
    for _, fields in rows:
        cells = cells_of(fields, roles)
        with suppress(ValueError):
            longest_side = max(parse(cells if cells[1:] else cells[0], None, None).rules.shape)
            return all(number in range(3, longest_side + 1) for number in numbers)
    return True


def _first_position(lines: list[str], rules: Rules | None) -> int:
    """Where titles and headers end. A mistyped board is no title: it has to be reported."""
    filled = (at for at, line in enumerate(lines) if line.strip(SEPARATORS + ' "'))
    for at in islice(filled, MAX_HEAD_LINES):
        if _is_data(lines[at][:MAX_CHARACTERS], rules):
            return at
    raise _no_positions()


def _is_data(line: str, rules: Rules | None) -> bool:
    fields = re.split(f"[{SEPARATORS}]", line) if set(line) & set(SEPARATORS) else line.split()
    words = [word for field in fields if (word := field.strip(' "'))]
    symbols = [each for each in map(symbol, words) if each is not None]
    if len(words) >= 9 and len({word for word in words if len(word) == 1 and word.isalpha()}) < 4:
        symbols += [FREE for word in words if len(word) == 1 and symbol(word) is None]
    numbers = sorted(each for each in symbols if isinstance(each, int))
    if len(numbers) >= 9 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return False  # Columns headed by their numbers.
    mostly_cells = len(fields) > 3 and len(words) - len(symbols) <= len(fields) / 3
    if len(symbols) >= 6 or (mostly_cells and {"X", "O"} & set(symbols)):
        return True
    if any(map(looks_like_a_board, words)) or re.fullmatch(r"[012]+|[0-9]{9,}", line.strip()):
        return True
    if len(line) == 9 and looks_like_a_board(line.replace(" ", FREE)):
        return True
    if len(fields) > 2 and any(map(RULES_TEXT.fullmatch, words)):
        return True
    with suppress(ValueError):
        return bool(parse_whole(line, rules, None))
    return False


def _find_separator(lines: list[str]) -> str | None:
    """The separator that most lines have; None if a line is a single field."""
    unquoted = [
        re.sub(r'"[^"]*"', "", line.strip(" ")) for line in lines if line.lstrip()[0] != "["
    ]
    counts = {each: [line.count(each) for line in unquoted] for each in SEPARATORS}
    common = [each for each in SEPARATORS if 2 * sum(map(bool, counts[each])) > len(lines)]
    if common:
        return max(common, key=lambda each: sum(counts[each]))
    spaced = [line for line in unquoted if " " in line and not re.search(r"^[XOxo /]*$| /", line)]
    return " " if 2 * len(spaced) > len(lines) else None


def _rows(lines: list[str], skipped: int, separator: str | None) -> Iterator[Row]:
    if separator is None:
        yield from ((at, [line]) for at, line in enumerate(lines, skipped + 1) if line.strip())
        return
    ended = (f"{line.strip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    number = skipped + 1
    try:
        for fields in reader:
            if len(fields) > MAX_COLUMNS:
                raise csv.Error(f"it has more than the limit of {MAX_COLUMNS:,} columns")
            if fields and fields[-1].endswith("\n") and reader.line_num == len(lines):
                raise csv.Error("a quotation mark is never closed")
            fields = [field.strip() for field in fields]
            if any(fields):
                yield number, fields
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: It is not a row of a table: {error}.") from None


def _header(head: list[list[str]], width: int) -> list[str]:
    """The columns' names, from the last line that fills most of them; a title does not."""
    for fields in reversed(head):
        if len(fields) >= width - 1 and 2 * sum(map(bool, fields)) >= max(width, 3):
            names = [as_name(field) for field in fields]
            return names if len(names) >= width else []
    return []


def _no_positions() -> ValueError:
    return ValueError(
        f"There is no position in it, or none within {MAX_HEAD_LINES} lines of the top. "
        'Write one a line, as in "XO./.X./..O" or "x,o,b,b,x,b,b,b,o".'
    )
