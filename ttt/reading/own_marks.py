"""Boards written with marks of their own, such as R and Y, rewritten with X and O."""

import re
from collections.abc import Sequence
from typing import Any

from ttt.board.rules import MAX_DIMENSIONS
from ttt.checks import quote
from ttt.reading.marks import FREE, UNNAMED, plain

Marks = str | Sequence[str]  # X's, O's and perhaps a free cell's: "RY", or ("red", "yellow", "no").

_EMPTY_DISCS = "⚪⚫⬛"
_COLUMN_LABELS = re.compile(r"(?i)\W*a\W+b\W+c\b")


def meanings_of(marks: Marks) -> dict[str, str]:
    """What each sign, in upper case, is to be rewritten as."""
    given: Any = marks
    if isinstance(given, str):
        words = re.findall(r"[^\s,]+", plain(given))
        given = words if len(words) > 1 else list("".join(words))
    are_words = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
    signs = [plain(each).strip().upper() for each in given] if are_words else []
    are_distinct = len(set(signs)) == len(signs)
    if len(signs) not in (2, 3) or not are_distinct or any(map(_is_taken, signs[:2])):
        raise ValueError(
            f"marks={quote(marks)} should be X's mark, O's, and perhaps a free cell's, as in "
            '"RY" or ("red", "yellow", "none"). They differ, and a player\'s is no digit or dot.'
        )
    usual = dict.fromkeys(_EMPTY_DISCS, FREE) | dict.fromkeys("XO", UNNAMED)
    return usual | {sign: meaning for sign, meaning in zip(signs, "XO.", strict=False) if sign}


def _is_taken(sign: str) -> bool:
    return not sign or bool(re.search(r"[0-9./|,;]", sign))


def with_usual_marks(board: Any, meanings: dict[str, str], depth: int = 0) -> Any:
    """Text, or lists of it. Whatever else it is given is left for the reader to judge."""
    if isinstance(board, str):
        return _rewritten(board, meanings)
    if isinstance(board, list | tuple) and depth < MAX_DIMENSIONS + 2:
        return [with_usual_marks(part, meanings, depth + 1) for part in board]
    return board


def _rewritten(text: str, meanings: dict[str, str]) -> str:
    """Only words made of cells change, so that a title or a header keeps its letters."""
    signs = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    sign = re.compile(signs, re.IGNORECASE)
    cells = re.compile(rf"(?<!\w)(?:{signs}|[0_be])++(?!\w)", re.IGNORECASE)

    def rewrite(word: re.Match[str]) -> str:
        return sign.sub(lambda found: meanings.get(found[0].upper(), found[0]), word[0])

    lines = plain(text).split("\n")
    return "\n".join(
        line if _COLUMN_LABELS.match(line) else cells.sub(rewrite, line) for line in lines
    )
