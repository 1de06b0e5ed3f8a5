"""Reading a position as people write it. docs/formats.md lists the forms."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ttt.board.position import Position
from ttt.board.rules import MAX_DIMENSIONS, Rules, as_rules, shape_text
from ttt.checks import is_whole, quote
from ttt.node import MAX_CELLS
from ttt.reading import uci_connect_four as uci
from ttt.reading.doubts import (
    could_be_planes,
    could_have_bullets,
    doubts_about_labels,
    likely_rules,
    refuse_unknown_k,
    states_its_shape,
    warn_of,
)
from ttt.reading.drawings import split_text
from ttt.reading.errors import AmbiguousBoardError, ReadError, within
from ttt.reading.footers import without_column_numbers
from ttt.reading.legality import from_marks
from ttt.reading.marks import plain, read_marks, symbol
from ttt.reading.moves import COUNTED_FROM_ZERO, looks_like_columns, looks_like_moves
from ttt.reading.own_marks import Marks, meanings_of, with_usual_marks

MAX_CHARACTERS = 50_000  # The largest board, drawn with boxes, takes under 10,000.

_RECORDS = {
    r"\W{0,9}\(\s*;\s*[A-Z]{1,2}\[": "an SGF record of a game",
    r"\W{0,9}Piskvorky ": "a Piskvork (.psq) record of a game",
}
_ROW = re.compile(r"[XOxo012_ -]{3,}")
# One Rules for many boards, so that a file of them works out the lines once.
_default_rules = lru_cache(maxsize=32)(Rules)


def read_position(
    board: Any, rules: Rules | None, turn: str | None, marks: Marks | None
) -> Position:
    """`Position.parse`."""
    position = parse(board, rules, turn, marks)
    if not isinstance(board, Position):
        refuse_unknown_k(position.rules, rules)
    if isinstance(board, str):
        warn_of(doubts_about_labels(board, position), stacklevel=3)
    return position


def parse(
    board: Any, rules: Rules | None, turn: str | None, marks: Marks | None = None
) -> Position:
    """With no rules k is the shortest side, which callers pass through `refuse_unknown_k`."""
    rules = None if rules is None else as_rules(rules)
    meanings = None if marks is None else meanings_of(marks)
    if isinstance(board, Position):
        return parse(board.text, rules or board.rules, turn or board.turn)
    try:
        usual = with_usual_marks(_as_text_or_lists(board), meanings) if meanings else board
        return from_marks(*_read_cells(usual, rules), turn)
    except ValueError as error:
        other_kind = _game_in(board, rules) if isinstance(board, str) else None
        other_kind = other_kind or _columns_in(board, rules)
        raise within(f"Cannot read {quote(board)}.", other_kind or error) from None


def _as_text_or_lists(board: Any) -> Any:
    if isinstance(board, str):
        return _checked(board)
    return list(map(_listed, board)) if isinstance(board, list | tuple) else _listed(board)


def _read_cells(board: Any, rules: Rules | None) -> tuple[Rules, list[str | None]]:
    """Numbers may stand for free cells. Only if they cannot are they taken for the columns'."""
    try:
        return _read_as_cells(board, rules)
    except AmbiguousBoardError:
        raise
    except ValueError:
        is_text = isinstance(board, str) and len(board) <= MAX_CHARACTERS
        drawing = without_column_numbers(plain(board)) if is_text else None
        if drawing is None or drawing.rows < 2:
            raise
    has_letters = re.match(r"[\s|]*[aA][\s|]+[bB]\b", drawing.text)
    shape = drawing.rows - 1 if has_letters else drawing.rows, drawing.columns
    return _read_as_cells(drawing.text, rules or _default_rules(shape))


def _read_as_cells(board: Any, rules: Rules | None) -> tuple[Rules, list[str | None]]:
    nested = split_text(_checked(board), rules) if isinstance(board, str) else _listed(board)
    shape, cells = _flatten(nested)
    _refuse_planes(shape, cells, rules)
    if len(shape) == 1 and uci.has_its_board(rules) and uci.has_its_letters(cells):
        turned = uci.by_rows(cells)
        cells = turned if uci.is_its_order([cells], [turned]) else cells
    marks = read_marks(cells)
    if rules is None and isinstance(board, str) and _is_oblong_or_layered(shape):
        _refuse_lists(board, shape, marks)
    return _rules_for(shape, rules), marks


def parse_whole(text: str, rules: Rules | None, turn: str | None) -> Position:
    """As `parse`, for text that a spreadsheet or a clipboard may have cut down to a tiny board."""
    position = parse(text, rules, turn)
    if rules is None and position.rules.size < 9 and "/" not in text:
        # More likely what is left of 000001000, or of a table with one mark, than a 2x2 board.
        advice = "For so small a board, give the rules."
        raise ReadError(f"{quote(text)} has too few cells.", advice, needs="cells")
    return position


def _is_oblong_or_layered(shape: list[int]) -> bool:
    return len(shape) > 2 or (len(shape) == 2 and shape[0] != shape[1])


def _game_in(text: str, rules: Rules | None) -> ReadError | None:
    if error := other_format(text):
        return error
    if _is_counted_from_zero(text, rules):
        advice = 'Add 1 to each, and give them to Game("connect four", moves=...).'
        return ReadError(f"It is no board. {COUNTED_FROM_ZERO}", advice)
    if looks_like_moves(text, rules):
        return ReadError("It looks like moves.", "Give moves to Game(moves=...).", "moves")
    if looks_like_columns(text) and re.fullmatch(r"[1-9]*[3-9][1-9]*", text.strip()):
        return ReadError(
            "It is no board, but it could be the columns of a game with gravity.",
            'For Connect Four, name the board "connect four" and give it as moves.',
            "gravity",
        )
    return None


def _is_counted_from_zero(text: str, rules: Rules | None) -> bool:
    """Too few digits for a board, and a 0 among them, which is no column of ours."""
    digits = re.sub(r"[\s,\[\]]", "", text)
    if rules is None:  # A run as long as a small board is more likely one with a slip in it.
        is_short = len(digits) < 42 and not shapes_of(len(digits))
        return is_short and bool(re.fullmatch("(?=.*0)(?=.*[3-6])[0-6]+", digits))
    is_short = len(digits) < rules.size and "\n" not in text.strip() and text.count("[") < 2
    return (
        rules.gravity and is_short and rules.shape[1] < 10 and digits.isdecimal() and "0" in digits
    )


def _columns_in(board: Any, rules: Rules | None) -> ReadError | None:
    """What to say of a list of the columns played, or of the columns' marks."""
    if not isinstance(board, list | tuple) and not hasattr(board, "tolist"):
        return None
    if rules and not rules.gravity:
        return None
    height, width = rules.shape if rules else (uci.ROWS, uci.COLUMNS)
    if len(getattr(board, "shape", [0])) not in (1, 2) or not 0 < len(board) < height * width:
        return None
    if all(is_whole(each) and 0 <= each <= width for each in board) and max(board) > 2:
        first = 0 if 0 in board else 1
        played = " ".join(str(each + 1 - first) for each in board)
        call = f'Game("{rules or "connect four"}", "{played}")'
        return ReadError(
            f"It seems to be the columns played under gravity{'' if first else ', from 0'}.",
            f"Give them as text, counted from 1, as in {call}.",
            "moves",
        )
    lengths = {len(each) if hasattr(each, "__len__") else height + 1 for each in board}
    if len(board) == width and max(lengths) <= height and (width != height or len(lengths) > 1):
        return ReadError(
            "It seems to be a list of columns.",
            "Give its rows, from the top: numpy.rot90 turns columns that run from the foot, once "
            "each is filled up with free cells. If they are rows, give the rules that fit.",
            "rules",
        )
    return None


def other_format(text: str) -> ReadError | None:
    """What to tell whoever takes the record of a game for a position, if this is one."""
    if re.match(r'\s*\{\s*"format": ?"ttt-lab game"', text):
        return ReadError("It is a saved game.", "Open it with Game.load.", "saved game")
    for start, name in _RECORDS.items():
        if re.match(start, text):
            return ReadError(
                f'It is {name}, which ttt-lab does not read. Write its moves as in "h8 i9 h9".'
            )
    return None


def shapes_of(cells: int) -> list[tuple[int, ...]]:
    """The square and cubic boards with this many cells. Nobody means 2x2x2 or 2x2x2x2."""
    sides = {count: round(cells ** (1 / count)) for count in range(2, MAX_DIMENSIONS + 1)}
    return [
        (n,) * count for count, n in sides.items() if n**count == cells and (count == 2 or n > 2)
    ]


def _checked(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"It is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return plain(text)


def _listed(part: Any) -> Any:
    """A list in place of an array or a DataFrame; anything else as it is."""
    if not hasattr(part, "__array__") or isinstance(part, type):
        return part
    if isinstance(part, Position):
        raise ValueError("It holds a Position where a row or a cell should be. Give one board.")
    if part.size > MAX_CELLS:
        raise _too_many()
    return part.__array__().tolist()


def _flatten(nested: Any) -> tuple[list[int], list[Any]]:
    if not isinstance(nested, list | tuple):
        raise ValueError('Give text such as "XO./.X./..O", nested lists, or an array.')
    shape: list[int] = []
    level: list[Any] = [nested]
    for _ in range(MAX_DIMENSIONS + 2):  # Printed arrays come in two more brackets.
        level = _spelled_out(level, shape)
        if not all(isinstance(part, list | tuple) for part in level):
            return shape, level
        if sum(map(len, level)) > MAX_CELLS:
            raise _too_many()
        _check_lengths(level)
        if shape or len(level[0]) > 1:
            shape.append(len(level[0]))
        level = [_listed(item) for part in level for item in part]
    if any(isinstance(part, list | tuple) for part in level):
        raise ValueError(f"It is nested deeper than a board's {MAX_DIMENSIONS} dimensions.")
    return shape, level


def _spelled_out(level: list[Any], shape: list[int]) -> list[Any]:
    """Rows given as words, as in ["XO.", ".X.", "..O"], become lists."""
    level = [_checked(part) if isinstance(part, str) else part for part in level]
    if not all(isinstance(part, str) and len(part) > 1 for part in level):
        return level
    # Too few to be the cells of a board, so ["X  ", " O ", "   "] are rows rather than padded.
    are_rows = len(shape) == 1 and len(level) < 9 and all(map(_ROW.fullmatch, level))
    if are_rows or any(symbol(word) is None for word in level):
        return [list(word) for word in level]
    return level


def _check_lengths(parts: list[Any]) -> None:
    lengths = [len(part) for part in parts]
    usual = max(lengths, key=lambda length: (lengths.count(length), length))
    if not usual:
        raise ValueError('There is no board. Write one as in "XO./.X./..O".')
    for number, part in enumerate(parts, 1):
        if len(part) == usual:
            continue
        size = "short" if len(part) < usual else "long"
        if any(isinstance(item, list | tuple) for each in parts for item in each):
            raise ValueError(f"Layer {number} is too {size}: it has {len(part)} rows, not {usual}.")
        row = "".join(part) if all(isinstance(cell, str) and cell for cell in part) else part
        raise ValueError(
            f"Row {number}, {quote(row)}, is too {size}: it has {len(part)} cells, not {usual}. "
            "Write each free cell as a dot."
        )


def _refuse_planes(shape: list[int], cells: list[Any], rules: Rules | None) -> None:
    """PettingZoo gives a plane of 0 and 1 for each player, and does not say which is X's."""
    if not could_be_planes(shape) or (rules and len(rules.shape) == 3):
        return
    if not all(isinstance(cell, bool) or symbol(cell) in (0, 1) for cell in cells):
        return
    raise ReadError(
        "It looks like a plane for each player, as in PettingZoo.",
        "Give X's plane minus O's, as in a[..., 0] - a[..., 1]; "
        f"or, for a 3D board, give the rules, as in {likely_rules(shape)}.",
        "rules",
    )


def _refuse_lists(text: str, shape: list[int], marks: list[str | None]) -> None:
    """A drawing that is no square may be one with bullets, or several squares from one game."""
    if states_its_shape(text):
        return
    if len(shape) == 2 and could_have_bullets(text):
        advice = f"Leave them out, or give the rules, as in {likely_rules(shape)}."
        raise AmbiguousBoardError("Its rows may start with bullets.", advice)
    width = shape[-1]
    size = width**2
    if width <= 2 or len(marks) % size or len(marks) == size:
        return
    squares = [
        {(cell, mark) for cell, mark in enumerate(marks[start : start + size]) if mark}
        for start in range(0, len(marks), size)
    ]
    if all(old < new and len(new - old) < 3 for old, new in pairwise(squares)):
        raise AmbiguousBoardError(
            "It may be several boards of one game.", "Keep one, or give the rules."
        )


def _rules_for(shape: list[int], rules: Rules | None) -> Rules:
    if rules is not None:
        sides = [side for side in shape if side > 1]
        if sides not in ([side for side in rules.shape if side > 1], [rules.size]):
            found = "x".join(map(str, shape or [1]))
            cause = f"It has {found} cells, which does not fit the rules {rules}."
            raise ReadError(cause, needs="rules")
        return rules
    if len(shape) > 1:
        return _default_rules(tuple(shape))
    cells = shape[0] if shape else 1
    options = shapes_of(cells)
    if len(options) == 1:
        return _default_rules(options[0])
    names = " or ".join(map(shape_text, options))
    problem = f"could be {names}" if options else "make no square or cube"
    raise ReadError(
        f"Its {cells} cells in one run {problem}.",
        f"Put / between the rows, or give the rules argument{uci.suggestion_for(cells)}.",
        "rules",
    )


def _too_many() -> ValueError:
    return ValueError(f"It has more than the limit of {MAX_CELLS} cells.")
