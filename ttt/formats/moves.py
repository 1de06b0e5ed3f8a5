"""A game as a string of moves, such as "b2 a1 c3", "h8i9h9" or "1. b2 a1 2. c3"."""

import re
from collections.abc import Sequence

from ttt.board.cells import labels
from ttt.board.position import Position
from ttt.board.rules import MAX_CELLS, Rules
from ttt.checks import IllegalMoveError, quote
from ttt.formats.marks import plain

MAX_CHARACTERS = 20 * MAX_CELLS

_GAP = r"""[-\s,;.'"`\[\]]"""
_MOVE_NUMBER = r"[0-9]+[.):]"
_LAYER = {3: r"[0-9]+", 4: r"[0-9]+\.[0-9]+"}  # What stands before the column, by dimensions.


def looks_like_moves(text: str) -> bool:
    """Whether this is meant as moves, perhaps mistyped, and not as a board like XO3X5O789."""
    text = plain(text[:MAX_CHARACTERS]).lower()
    starts = re.match(rf"{_GAP}*({_MOVE_NUMBER}[\s.]*){{0,2}}[0-9]*[a-z]{{1,2}}[0-9]", text)
    return bool(starts and re.search(r"[a-np-wyz][0-9]", text))


def split_moves(text: str, start: object) -> Sequence[int | str]:
    """The moves of a game from `start`: a board's cells, or any other game's words."""
    if isinstance(start, Position):
        return read_moves(text, start.rules)
    return text.split()


def read_moves(text: str, rules: Rules) -> list[int]:
    """The cells named, in order. Whether they can be played is for the position to say."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{quote(text)} is over the limit of {MAX_CHARACTERS:,} characters.")
    names = labels(rules)
    label = _LAYER.get(len(rules.shape), "") + "[a-z]{1,2}[0-9]+"
    moves: list[int] = []
    token = rf"({label})|{_MOVE_NUMBER}|{_GAP}|([^\s,;]+)"
    for as_label, as_stray_word in re.findall(token, plain(text).lower()):
        name = as_label or as_stray_word  # A move's number, or a gap, is neither.
        if name in names:
            moves.append(names.index(name))
        elif name:
            raise IllegalMoveError(
                f"Move {len(moves) + 1} of {quote(text)}, {quote(name)}, is not a cell of {rules}. "
                f"Use labels from {names[0]} to {names[-1]}, or give the rules of that game."
            )
    return moves
