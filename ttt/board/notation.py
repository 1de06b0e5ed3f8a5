"""Reading a position from its text form or from nested lists."""

from typing import Any

from ttt.board.errors import quote
from ttt.board.legality import from_marks
from ttt.board.position import Position
from ttt.board.rules import Rules, as_rules


def parse(board: Any, rules: Rules | None, turn: str | None) -> Position:
    nested = _split(board, 3) if isinstance(board, str) else board
    shape: list[int] = []
    level: list[Any] = [nested]
    while level and all(isinstance(part, list | tuple) for part in level):
        if len({len(part) for part in level}) > 1:
            raise ValueError(f"The rows of {quote(board)} differ in length.")
        shape.append(len(level[0]))
        level = [item for part in level for item in part]
    for mark in level:
        if mark not in ("X", "O", ".", None):
            raise ValueError(f"{quote(mark)} is not a mark. Use X, O, or . for a free cell.")
    rules = Rules(shape) if rules is None else as_rules(rules)
    if [side for side in shape if side > 1] != [side for side in rules.shape if side > 1]:
        raise ValueError(f"{quote(board)} does not fit a {rules} board.")
    return from_marks(rules, level, turn)


def _split(text: str, slashes: int) -> list[Any]:
    if slashes == 0:
        return list(text)
    parts = [_split(part, slashes - 1) for part in text.split("/" * slashes)]
    return parts if len(parts) > 1 else parts[0]
