"""Reading a position as people write it. docs/formats.md lists the forms."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ttt.board.position import Position
from ttt.board.rules import MAX_CELLS, MAX_DIMENSIONS, Rules, as_rules, shape_text
from ttt.checks import quote
from ttt.formats.doubts import (
    bullet_is_a_free_cell,
    could_be_planes,
    could_have_bullets,
    doubts_about,
    states_its_shape,
    warn_of,
)
from ttt.formats.drawings import split_text
from ttt.formats.errors import AmbiguousBoardError, ReadError, within
from ttt.formats.footers import without_column_numbers
from ttt.formats.legality import from_marks
from ttt.formats.marks import plain, read_marks, symbol
from ttt.formats.moves import looks_like_columns, looks_like_moves

MAX_CHARACTERS = 50_000  # The largest board, drawn with boxes, takes under 10,000.

_RECORDS = {
    r"\W{0,9}\(\s*;\s*[A-Z]{1,2}\[": "an SGF record of a game",
    r"\W{0,9}Piskvorky ": "a Piskvork (.psq) record of a game",
}
_ROW = re.compile(r"[XOxo012_ -]{3,}")
# One Rules for many boards, so that a file of them works out the lines once.
_default_rules = lru_cache(maxsize=32)(Rules)


def parse_and_warn(board: Any, rules: Rules | None, turn: str | None) -> Position:
    position = parse(board, rules, turn)
    warn_of(doubts_about(board, position, has_rules=rules is not None), stacklevel=3)
    return position


def parse(board: Any, rules: Rules | None, turn: str | None) -> Position:
    rules = None if rules is None else as_rules(rules)
    if isinstance(board, Position):
        return parse(board.text, rules or board.rules, turn or board.turn)
    try:
        return from_marks(*_read_cells(board, rules), turn)
    except ValueError as error:
        other_kind = _game_in(board, rules) if isinstance(board, str) else None
        raise within(f"Cannot read {quote(board)}.", other_kind or error) from None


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
    marks = read_marks(cells)
    if rules is None and isinstance(board, str) and _is_oblong_or_layered(shape):
        _refuse_lists(board, shape[-1], len(shape) == 2, marks)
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
    if looks_like_moves(text, rules):
        return ReadError("It looks like moves.", "Give moves to Game(moves=...).", "moves")
    if looks_like_columns(text) and re.fullmatch(r"[1-9]*[3-9][1-9]*", text.strip()):
        return ReadError(
            "It is no board, but it could be the columns of a game with gravity.",
            'For Connect Four, name the board "connect four" and give it as moves.',
            "gravity",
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
    # Its planes come last. Where they would come first, a legal 3D board is the likelier.
    is_legal_in_3d = [symbol(cell) for cell in cells].count(0) >= len(cells) - 1
    if shape[0] == 2 and is_legal_in_3d and rules is None:
        return
    raise ReadError(
        "It looks like a plane for each player, as in PettingZoo.",
        "Give X's plane minus O's, as in a[..., 0] - a[..., 1]; "
        "or, for a 3D board, give the rules argument.",
        "rules",
    )


def _refuse_lists(text: str, width: int, is_flat: bool, marks: list[str | None]) -> None:
    """A drawing that is no square may be one with bullets, or several squares from one game."""
    if states_its_shape(text):
        return
    if is_flat and could_have_bullets(text) and not bullet_is_a_free_cell(text):
        raise AmbiguousBoardError(
            "Its rows may start with bullets.", "Leave them out, or give the rules."
        )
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
        "Put / between the rows, or give the rules argument.",
        "rules",
    )


def _too_many() -> ValueError:
    return ValueError(f"It has more than the limit of {MAX_CELLS} cells.")
