"""Warnings for a board that was read in the likely way, although another was possible."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ttt.board import Position, Rules
from ttt.board.rules import shape_text
from ttt.formats.marks import plain

GOMOKU = 5
_BULLET = re.compile(r"[\s>]*([-–*•]) ")


class RowsCountedUp(UserWarning):
    """The drawing's own labels count its rows from the bottom."""


def warn_of(doubts: Iterable[UserWarning], stacklevel: int) -> None:
    """`stacklevel` is as the caller would give it to `warnings.warn`."""
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=stacklevel + 1)


def doubts_about(board: object, position: Position, has_rules: bool) -> list[UserWarning]:
    """About a position that was read from `board`."""
    if isinstance(board, Position):
        return []
    doubts = [] if has_rules else doubts_about_k([position])
    if isinstance(board, str):
        return doubts + doubts_about_drawing(board, position, has_rules)
    shape = position.rules.shape
    if not has_rules and could_be_planes(shape) and not position.o_bits:
        advice = "If it is a plane for each player, give X's plane minus O's."
        doubts.append(UserWarning(f"It was read as a {shape_text(shape)} board. {advice}"))
    return doubts


def doubts_about_drawing(text: str, position: Position, has_rules: bool) -> list[UserWarning]:
    doubts = _doubts_about_labels(text, position)
    shape = position.rules.shape
    is_oblong = len(shape) == 2 and shape[0] != shape[1]
    if is_oblong and not has_rules and not states_its_shape(text) and could_have_bullets(text):
        advice = "If its rows start with bullets, leave those out."
        doubts.append(UserWarning(f"It was read as a {shape_text(shape)} board. {advice}"))
    return doubts


def _doubts_about_labels(text: str, position: Position) -> list[UserWarning]:
    """In a drawing's own labels, one of our answers may mean another cell."""
    _, _, rows, _ = position.rules.grid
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


def doubts_about_k(positions: Iterable[Position]) -> list[UserWarning]:
    """One warning, however many of them deserve it."""
    doubt = next(filter(None, map(doubt_about_k, positions)), None)
    return [UserWarning(doubt)] if doubt else []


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


def bullet_is_a_free_cell(text: str) -> bool:
    """Whether the sign that starts each row also stands for a free cell further along."""
    starts = [start for start in map(_BULLET.match, _rows_of(text)) if start]
    return any(start[1] in start.string[start.end() :] for start in starts)


def _rows_of(text: str) -> list[str]:
    """Its lines, less the rulings."""
    return [line for line in text.splitlines() if re.search(r"[^-+=\s]|- ", line)]
