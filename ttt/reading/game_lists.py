"""A file with a game a line, written as the columns played under gravity: "4453"."""

import re
from functools import reduce

from ttt.board import Position, Rules
from ttt.checks import quote
from ttt.reading.moves import looks_like_columns, read_moves

HEADINGS = ("moves", "game", "columns", "position")
SEPARATOR = "[,;\t|]"

Line = tuple[int, str]  # Its number, and its text.


def is_list_of_games(lines: list[Line], rules: Rules | None) -> bool:
    if rules is None or not rules.gravity:
        return False
    _, games = _split_off_titles(lines)
    if not games:
        return False
    _, first = games[0]
    fields = _fields(first)
    has_a_board = any(re.fullmatch(r"[XOxo]|[XOxo./]{2,}", field) for field in fields)
    numbers = " ".join(field for field in fields if re.fullmatch("[0-9 ]+", field))
    return not has_a_board and looks_like_columns(numbers, rules.size)


def read_games(lines: list[Line], rules: Rules, turn: str | None, column: object) -> list[Position]:
    """The position after each game. `column` holds the games, if the lines hold more."""
    titles, games = _split_off_titles(lines)
    names = [name.lower() for name in _fields(titles[-1][1])] if titles else []
    at = _column_of_games(names, column)
    positions = []
    for number, text in games:
        try:
            positions.append(after_moves(_game_in(text, at, rules), rules, turn))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    return positions


def after_moves(text: str, rules: Rules, turn: str | None) -> Position:
    """X starts, unless O has to for `turn` to be the side to move."""
    moves = read_moves(text, rules.start())
    position = reduce(Position.after, moves, rules.start())
    if turn in (None, position.turn):
        return position
    return reduce(Position.after, moves, rules.start("O"))


def _split_off_titles(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A game has a field of digits alone. Spaces part no fields here, or "Week 3" would be one."""

    def holds_a_game(text: str) -> bool:
        fields = re.split(SEPARATOR, text)
        return any(re.fullmatch(r'[-0-9 ".)]*[0-9][ ".]*', field) for field in fields)

    first = next((at for at, (_, text) in enumerate(lines) if holds_a_game(text)), len(lines))
    return lines[:first], lines[first:]


def _column_of_games(names: list[str], column: object) -> int | None:
    if isinstance(column, list | tuple) and len(column) == 1:
        [column] = column
    if column is None:
        headed = [at for at, name in enumerate(names) if name in HEADINGS]
        return headed[0] if len(headed) == 1 and len(names) > 1 else None
    if isinstance(column, str) and column.lower() in names:
        return names.index(column.lower())
    if isinstance(column, int) and column >= 0:
        return column
    raise ValueError(f"columns={quote(column)} is not one column, by header or by number from 0.")


def _game_in(text: str, at: int | None, rules: Rules) -> str:
    fields = _fields(text)
    if at is not None:
        if at >= len(fields):
            raise ValueError(f"It has no column {at}, counting from 0.")
        return fields[at]
    _, width = rules.shape
    is_a_field_a_move = all(re.fullmatch("[0-9]|[0-9]+[.)]", field) for field in fields)
    if len(fields) > 1 and width < 10 and not is_a_field_a_move:
        raise ValueError(
            f"{quote(text)} may hold more than a game, such as its score. "
            "Say where the game is, as in columns=0."
        )
    return text


def _fields(text: str) -> list[str]:
    parted = re.split(SEPARATOR, text) if re.search(SEPARATOR, text) else text.split()
    return [field.strip(' "') for field in parted]


def _numbers(text: str) -> list[str]:
    return [field for field in _fields(text) if re.fullmatch("[0-9 ]+", field)]
