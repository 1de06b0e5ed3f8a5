"""Files of positions: a position a line, or a table, as editors and spreadsheets save them."""

import os
import re
from collections.abc import Sequence
from os import PathLike

from ttt.board.position import Position
from ttt.board.rules import Rules, as_rules
from ttt.checks import quote, read_mark
from ttt.reading.doubts import doubts_about_labels, refuse_unknown_k, warn_of
from ttt.reading.errors import AmbiguousBoardError, UnknownKError, within
from ttt.reading.files import as_path, as_text
from ttt.reading.game_lists import is_list_of_games, read_games
from ttt.reading.marks import plain
from ttt.reading.notation import other_format, parse, shapes_of
from ttt.reading.other_files import what_else
from ttt.reading.own_marks import Marks, meanings_of, with_usual_marks
from ttt.reading.table_layout import IGNORED, find_table
from ttt.reading.table_rows import Found, read_rows

MAX_BYTES = 20_000_000  # The table of every 3x3 position takes 0.3 MB.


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


def _read(text: str, rules: Rules | None, turn: str | None, columns: object) -> Found:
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
            (at, line.strip()) for at, line in numbered if line.strip() and not IGNORED.match(line)
        ]
        if rules and is_list_of_games(lines, rules):
            return Found(read_games(lines, rules, turn, columns))
        try:
            return read_rows(find_table(text, rules, columns), rules, turn)
        except ValueError as error:
            other_kind = None if isinstance(ambiguity, UnknownKError) else what_else(text, lines)
            raise other_kind or ambiguity or _with_advice_on_marks(error, text) from None
    rows_may_be_boards = rules is None and drawn.rules.size >= 100
    if rows_may_be_boards and _is_a_table(text, turn):
        raise ValueError("It could be one board or a board a line. Give the rules argument.")
    refuse_unknown_k(drawn.rules, rules)
    return Found([parse(drawn, None, turn)])


def _with_advice_on_marks(error: ValueError, text: str) -> ValueError:
    """A file with no X may have marks of its own, which can upset its reading at any stage."""
    has_usual_marks = re.search(r"(?i)x|\A[-+.,;|\s0-9]*\Z", text)
    if has_usual_marks or "marks=" in str(error) or isinstance(error, AmbiguousBoardError):
        return error
    return ValueError(f'{error} If its marks are not X and O, name them, as in marks="RY".')


def _is_a_table(text: str, turn: str | None) -> bool:
    try:
        read_rows(find_table(text, None, None), None, turn)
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
