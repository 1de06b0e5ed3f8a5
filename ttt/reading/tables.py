"""Files of positions: a position a line, or a table, as editors and spreadsheets save them."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from os import PathLike
from typing import NamedTuple

from ttt.board.position import Position
from ttt.board.rules import Rules, as_rules
from ttt.checks import quote, read_mark
from ttt.node import MAX_CELLS
from ttt.reading.columns import (
    RULES_TEXT,
    Column,
    ColumnRoles,
    as_name,
    find_roles,
    looks_like_a_board,
)
from ttt.reading.doubts import doubts_about_labels, refuse_unknown_k, warn_of
from ttt.reading.drawings import SEPARATORS
from ttt.reading.errors import AmbiguousBoardError, UnknownKError, within
from ttt.reading.files import as_path, as_text
from ttt.reading.game_lists import is_list_of_games, read_games
from ttt.reading.marks import FREE, plain, symbol
from ttt.reading.notation import MAX_CHARACTERS, other_format, parse, parse_whole, shapes_of
from ttt.reading.other_files import what_else
from ttt.reading.own_marks import Marks, meanings_of, with_usual_marks

MAX_BYTES = 20_000_000  # The table of every 3x3 position takes 0.3 MB.
MAX_HEAD_LINES = 100  # Titles and headers before the first position.
MAX_COLUMNS = 2 * MAX_CELLS

MAX_DOUBTS = 5  # More warnings than these would say nothing new.

_SAMPLE = 1000  # The rows from which the layout is judged.
# A comment, or Markdown's code fence or ruling.
_IGNORED = re.compile(r'\s*"?#(\s|$)|```|\| ?:?--[-:| ]*$')
# A line of a table goes on through a quoted cell.
_LINE = re.compile(r'(?m)^(?:[^\n"]++|(?<![^|\t;, \n])"(?:[^"]|"")*+"(?![^|\t;, \n])|")*+')
_read_rules = lru_cache(maxsize=32)(as_rules)

Row = tuple[int, list[str]]  # A line's number, and its fields.


class _Found(NamedTuple):
    positions: list[Position]
    doubts: Sequence[str] = ()  # Where another reading was possible.


def read_positions(
    path: str | PathLike[str],
    rules: Rules | None = None,
    *,
    turn: str | None = None,
    columns: Sequence[int | str] | int | str | None = None,
    marks: Marks | None = None,
) -> list[Position]:
    """The positions in a text or CSV file: one a line, or a cell a column as in the UCI file.

    `turn` is the side to move in all of them. `columns` hold the board, by header or number from 0.
    `marks` are those that stand for X and O, and perhaps for a free cell, as in "RY".
    """
    if rules is not None:
        refuse_unknown_k(as_rules(rules), rules)
        rules = as_rules(rules)
    meanings = None if marks is None else meanings_of(marks)
    turn = None if turn is None else read_mark(turn, "turn")
    if not isinstance(path, str | PathLike):
        raise ValueError(f"{quote(path)} is not a path. Give the name of a text or CSV file.")
    try:
        text = _read_text(path)
        usual = with_usual_marks(text, meanings) if meanings else plain(text)
        found = _read(usual, rules, turn, columns)
    except ValueError as error:
        raise within(f"{os.fspath(path)}:", error) from None
    doubts = [UserWarning(f"{os.fspath(path)}: {doubt}") for doubt in found.doubts]
    if len(found.positions) == 1:
        doubts += doubts_about_labels(text, found.positions[0])
    warn_of(doubts, stacklevel=2)
    return found.positions


def _read_text(path: str | PathLike[str]) -> str:
    with as_path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"It is larger than the limit of {MAX_BYTES:,} bytes. Split it.")
    text = as_text(data)
    if re.search("[\x00-\x08]", text):
        raise ValueError("It is not text. Save a spreadsheet as CSV, and text as UTF-8.")
    if record := other_format(text):
        raise record
    return text


def _read(text: str, rules: Rules | None, turn: str | None, columns: object) -> _Found:
    """The file is one drawn board, or else a table."""
    drawn, ambiguity = None, None
    try:
        drawn = _one_drawing(text, rules) if columns is None else None
    except AmbiguousBoardError as error:
        ambiguity = error  # It says more than a table's complaint would.
    except ValueError:
        pass
    if drawn is None:
        numbered = enumerate(text.splitlines(), 1)
        lines = [
            (at, line.strip()) for at, line in numbered if line.strip() and not _IGNORED.match(line)
        ]
        if rules and is_list_of_games(lines, rules):
            return _Found(read_games(lines, rules, turn, columns))
        try:
            return _read_table(text, rules, turn, columns)
        except ValueError as error:
            other_kind = None if isinstance(ambiguity, UnknownKError) else what_else(text, lines)
            raise other_kind or ambiguity or _with_advice_on_marks(error, text) from None
    rows_may_be_boards = rules is None and drawn.rules.size >= 100
    if rows_may_be_boards and _is_a_table(text, turn):
        raise ValueError("It could be one board or a board a line. Give the rules argument.")
    refuse_unknown_k(drawn.rules, rules)
    return _Found([parse(drawn, None, turn)])


def _with_advice_on_marks(error: ValueError, text: str) -> ValueError:
    """A file with no X may have marks of its own, which can upset its reading at any stage."""
    has_usual_marks = re.search(r"(?i)x|\A[-+.,;|\s0-9]*\Z", text)
    if has_usual_marks or "marks=" in str(error) or isinstance(error, AmbiguousBoardError):
        return error
    return ValueError(f'{error} If its marks are not X and O, name them, as in marks="RY".')


def _is_a_table(text: str, turn: str | None) -> bool:
    try:
        _read_table(text, None, turn, None)
    except ValueError:
        return False
    return True


def _one_drawing(text: str, rules: Rules | None) -> Position | None:
    """The file as one board over several lines, unless a line could be a board of its own."""
    position = parse(text, rules, None)
    *_, rows, columns = position.rules.plan.grid
    is_square = position.rules.shape == (rows, rows) and (rows < 9 or not shapes_of(columns))
    if "/" not in text and not is_square and not shapes_of(columns):
        refuse_unknown_k(position.rules, rules)
    return position if "/" not in text and rows > 1 and (rules or is_square) else None


def _read_table(text: str, rules: Rules | None, turn: str | None, chosen: object) -> _Found:
    lines = []
    for line in _LINE.findall(text):
        lines += ["" if _IGNORED.match(line) else line] + [""] * line.count("\n")
    start = _first_position(lines, rules)
    separator = _find_separator([line for line in lines[start : start + _SAMPLE] if line.strip()])
    head = [fields for _, fields in _rows(lines[:start], 0, separator)]
    rows = [row for row in _rows(lines[start:], start, separator) if row[1] not in head]
    if not rows:
        raise _no_positions()
    widths = Counter(len(fields) for _, fields in rows[:_SAMPLE])
    width = widths.most_common(1)[0][0]
    names = _header(head, width)
    width = max(width, len(names))
    sample = [fields + [""] * (width - len(fields)) for _, fields in rows[:_SAMPLE]]
    columns = [
        Column(at, names[at] if at < len(names) else None, [fields[at] for fields in sample])
        for at in range(width)
    ]
    with _on_line(rows[0][0]):
        roles = find_roles(columns, rules, chosen)
    doubts, positions = [], []
    if roles.k is not None and not _could_be_k(columns[roles.k].values, rows, roles, rules):
        doubts.append(
            'Its column "k" was not taken for the marks in a row. If it is, give the rules.'
        )
        roles = replace(roles, k=None)
    fillers = _fillers(rows, roles)
    for number, fields in rows:
        with _on_line(number):
            if number in fillers:
                header = lines[start - 1] if head and number == rows[0][0] else None
                is_board, doubt = _judge_filler(fields, header, rows, roles)
                doubts.append(f"line {number}: {doubt}")
                if not is_board:
                    continue
            if len(fields) <= max(roles.board) or any(fields[width:]):
                positions.append(_odd_row(lines[number - 1], len(fields), width, rules, turn))
            else:
                fields += [""] * (width - len(fields))
                positions.append(_read_row(fields, roles, rules, turn))
    return _Found(positions, doubts[:MAX_DOUBTS])


def _cells_of(fields: list[str], roles: ColumnRoles) -> list[str]:
    return [fields[at] for at in roles.board] if len(fields) > max(roles.board) else fields


def _could_be_k(
    values: Sequence[str], rows: list[Row], roles: ColumnRoles, rules: Rules | None
) -> bool:
    """A column headed k may be anything. It is the rules' if each value is a usual k here."""
    numbers = [symbol(value) for value in values if value]
    if rules is not None or roles.rules is not None:  # The rules are settled, so it can only agree.
        return rules is None or set(numbers) <= {rules.k}
    for _, fields in rows:
        cells = _cells_of(fields, roles)
        with suppress(ValueError):
            longest_side = max(parse(cells if cells[1:] else cells[0], None, None).rules.shape)
            return all(number in range(3, longest_side + 1) for number in numbers)
    return True


def _fillers(rows: list[Row], roles: ColumnRoles) -> set[int]:
    """Lines of only dashes, gaps or NaN, in a file whose boards write a free cell another way."""
    blank, used = {}, set()
    for number, fields in rows:
        cells = _cells_of(fields, roles)
        signs = {sign for cell in cells for sign in re.findall("-1|NAN|.|^$", cell.upper())}
        if signs <= {"-", "_", "*", "", "NAN"}:
            blank[number] = signs
        else:
            used |= signs
    return {number for number, signs in blank.items() if used and not signs & used}


def _judge_filler(
    fields: list[str], header: str | None, rows: list[Row], roles: ColumnRoles
) -> tuple[bool, str]:
    """Whether a filler is the empty board, and a warning. `header` is the line above, if any."""
    lengths = [len(cell) for cell in _cells_of(fields, roles)]
    others = [other for _, other in rows[:_SAMPLE] if other is not fields]
    is_shaped_alike = any(list(map(len, _cells_of(other, roles))) == lengths for other in others)
    fills_every_column = len(fields) > len(roles.board) and len(set("".join(fields))) == 1
    underlines = header is not None and len(header.strip()) == sum(lengths)
    if is_shaped_alike and not fills_every_column and not underlines:
        return True, "It was read as an empty board. If it only divides the file, remove it."
    if header is not None:
        return False, "It was skipped, as part of the header. Write an empty board with dots."
    raise ValueError("It may be no board. Remove it, or write its cells as dots.")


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


def _read_row(
    fields: list[str], roles: ColumnRoles, rules: Rules | None, turn: str | None
) -> Position:
    if roles.rules is not None and fields[roles.rules]:
        stated = _read_rules(fields[roles.rules])
        if rules not in (None, stated):
            raise ValueError(f"Its rules are {stated}, not {rules}. Leave out the rules argument.")
        refuse_unknown_k(stated, rules or fields[roles.rules])
        rules = stated
    board = [fields[at] for at in roles.board]
    if "" in board and any(cell and symbol(cell) == FREE for cell in board):
        column = roles.board[board.index("")] + 1
        raise ValueError(f"Its column {column} is empty, though its free cells have a symbol.")
    if roles.turn is not None and (side := fields[roles.turn]):
        if turn not in (None, side.upper()):
            raise ValueError(f"Its turn is {quote(side)}, not {turn}. Leave out the turn argument.")
        turn = side
    if rules and rules.gravity and len(board) == rules.size:  # The table's order is settled.
        _, width = rules.shape
        position = parse(
            [board[at : at + width] for at in range(0, len(board), width)], rules, turn
        )
    else:
        position = parse(board, rules, turn) if board[1:] else parse_whole(board[0], rules, turn)
    _check_claims(fields, roles, position, has_turn=turn is not None)
    if roles.k is None or not fields[roles.k]:
        refuse_unknown_k(position.rules, rules)
    return position


def _check_claims(
    fields: list[str], roles: ColumnRoles, position: Position, has_turn: bool
) -> None:
    """Columns such as k, misere and side must not contradict the position as it was read."""
    rules = position.rules
    advice = f"but it would be read as {rules}. "
    advice += 'Give the rules argument, or a column headed "rules".'
    if roles.k is not None:
        k = symbol(fields[roles.k])
        if isinstance(k, int) and k != rules.k:
            raise ValueError(f"Its k is {k}, {advice}")
    if roles.misere is not None:
        claim = fields[roles.misere].lower()
        if claim and (claim in ("true", "yes", "y", "1")) != rules.misere:
            raise ValueError(f"Its misere is {claim}, {advice}")
    could_be_either = position.x_bits.bit_count() == position.o_bits.bit_count()
    if could_be_either and not position.winner and not has_turn:
        for name, at in roles.sides.items():
            if fields[at].upper() == "O":
                raise ValueError(
                    f"Its {name} is O, who may be the side to move or the one that has moved. "
                    'Head that column "turn" if it is the first, or give the turn argument.'
                )


def _odd_row(line: str, fields: int, width: int, rules: Rules | None, turn: str | None) -> Position:
    """A line unlike the others may still be a position in another form."""
    try:
        position = parse_whole(line, rules, turn)
    except ValueError:
        cause = f"The other lines have {width} columns, but {quote(line)} has {fields}."
        raise ValueError(cause) from None
    refuse_unknown_k(position.rules, rules)
    return position


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise within(f"line {number}:", error) from None


def _no_positions() -> ValueError:
    return ValueError(
        f"There is no position in it, or none within {MAX_HEAD_LINES} lines of the top. "
        'Write one a line, as in "XO./.X./..O" or "x,o,b,b,x,b,b,b,o".'
    )
