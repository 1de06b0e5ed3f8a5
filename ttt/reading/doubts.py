"""What a board's text leaves open: its k, whether it has bullets, and whose labels it uses."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ttt.board import Position, Rules
from ttt.board.rules import Shape, names_its_k, shape_text
from ttt.reading.errors import UnknownKError
from ttt.reading.marks import plain

GOMOKU = 5
_BULLET = re.compile(r"[\s>]*([-–*•]) ")


class RowsCountedUp(UserWarning):
    """The drawing's own labels count its rows from the bottom."""


def warn_of(doubts: Iterable[UserWarning], stacklevel: int) -> None:
    """`stacklevel` is as the caller would give it to `warnings.warn`."""
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=stacklevel + 1)


def refuse_unknown_k(rules: Rules, given: Rules | Shape | None) -> None:
    """`rules` were made of what was `given`. No game is played to the side of a large board."""
    if rules.k > GOMOKU and not names_its_k(given):
        shape = shape_text(rules.shape)
        cause = f"The board is {shape}, and text does not say how many in a row win."
        error = UnknownKError(cause, f"Give the rules, as in {likely_rules(rules.shape)}.", "k")
        error.shape = rules.shape
        raise error


def likely_rules(shape: Sequence[int]) -> str:
    """An argument to suggest, which is never taken for granted."""
    if tuple(shape) == (6, 7):
        return 'rules="connect four"'
    if tuple(shape) == (7, 6):
        return 'rules="7x6 k=4"; if it is Connect Four by columns, give its rows instead'
    return f'rules="{shape_text(shape)} k={min(max(min(shape), 3), GOMOKU)}"'


def doubts_about_labels(text: str, position: Position) -> list[UserWarning]:
    """In a drawing's own labels, one of our answers may mean another cell."""
    _, _, rows, _ = position.rules.plan.grid
    labels = " ".join(re.findall(r"(?m)^[ \t|*]*([0-9]+|[a-w])\b", plain(text).lower()))
    countdown = " ".join(map(str, range(rows, 0, -1)))
    if rows > 1 and countdown in labels and re.search("[A-Za-z]", text):
        said = f"Its rows are counted upwards, but ours go down: its a1 is our a{rows}."
        return [RowsCountedUp(said)]
    has_lettered_rows = re.search("a b c|c b a", labels)
    counts_up_from_zero = "2 1 0" in labels and re.search("[XOxo]", text)
    if has_lettered_rows or counts_up_from_zero:
        said = "Its labels are not ours, in which a1 is the top left and b1 is to its right."
        return [UserWarning(said)]
    return []


def doubt_about_k(position: Position) -> str | None:
    """For a board whose k nobody gave: does it look like a finished game of Gomoku?"""
    rules = position.rules
    if rules.k <= GOMOKU:
        return None
    for side in ("X", "O"):
        bits = position.bits_of(side)
        if any((bits & line) == line for line in _lines_of_five(rules.shape)):
            return (
                f"k was assumed to be {rules.k}, the board's side, but {side} already has five in "
                f'a row. For Gomoku give the rules "{shape_text(rules.shape)} k={GOMOKU}".'
            )
    return None


@lru_cache(maxsize=32)
def _lines_of_five(shape: tuple[int, ...]) -> tuple[int, ...]:
    return Rules(shape, GOMOKU).line_masks


def could_be_planes(shape: Sequence[int]) -> bool:
    """Whether an array of this shape could be two flat boards, one for each player."""
    return len(shape) == 3 and 2 in (shape[0], shape[2]) and sorted(shape)[1] >= 3


def states_its_shape(text: str) -> bool:
    """By slashes, by headings or by nested brackets."""
    return bool(re.search(r"(?i)/|layer|[\[(]\s*[\[(]", text))


def could_have_bullets(text: str) -> bool:
    rows = _rows_of(text)
    return bool(rows) and all(map(_BULLET.match, rows))


def _rows_of(text: str) -> list[str]:
    """Its lines, less the rulings."""
    return [line for line in text.splitlines() if re.search(r"[^-+=\s]|- ", line)]
