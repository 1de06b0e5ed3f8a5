"""What the symbols in a board's cells mean: letters, blanks, or numbers."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from numbers import Real

from ttt.checks import quote
from ttt.reading.errors import ReadError

FREE = "."
UNNAMED = "∅"  # In place of an X or an O on a board whose marks were said to be others.

_LOOK_ALIKES = {
    "X": "×✕✖✗✘❌Хх",
    "O": "○◯⭕Оо",
    "-": "‐‑–—−",
    ".": "·•□⬜",
    "|": "│┃║┆┊¦",
    "'": "‘’",
    '"': "“”",
    "": "\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a",  # Invisible, such as a byte-order mark.
}
_PLAIN = {ord(odd): plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}
_BLANKS = {"", ".", "-", "*", "B", "E", "NONE", "NULL", "NAN", "EMPTY", "BLANK"}
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)


def plain(text: str) -> str:
    """Without what word processors and replies add. NFKC turns … back into three dots, for one."""
    lines = unicodedata.normalize("NFKC", text).translate(_PLAIN).splitlines()
    return re.sub(r"(?m)^( *>)+ ?", "", "\n".join(lines))


def symbol(cell: object) -> str | int | None:
    """ "X", "O", FREE or a whole number; None for anything that cannot be a cell."""
    if cell is None:
        return FREE
    if isinstance(cell, Real):
        cell = quote(cell) if isinstance(cell, int) else str(cell)  # str refuses a huge int.
    return _symbol_of(cell) if isinstance(cell, str) else None


@lru_cache(maxsize=256)  # A file repeats a few cells millions of times.
def _symbol_of(cell: str) -> str | int | None:
    word = cell.strip(" \t'\"_").upper()  # Underscores also pad cells, as in _X_|_O_.
    if word in ("X", "O"):
        return word
    if re.fullmatch(r"[+-]?[0-9]{1,3}(\.[0-9]*)?(E[+-]?0{1,3})?", word):  # As numpy saves them too.
        return int(float(word)) if float(word).is_integer() else None
    return FREE if word in _BLANKS else None


def read_marks(cells: Sequence[object]) -> list[str | None]:
    symbols = [symbol(cell) for cell in cells]
    others = [cell.strip().upper() for cell in cells if isinstance(cell, str)]
    others = [word for word in others if word not in ("X", "O", "")]
    # One letter, used more than once, stands for the free cells if nothing else does.
    is_one_letter = len(set(others)) == 1 and re.fullmatch("[A-Z]", others[0])
    is_all_that_is_unknown = len(others) == symbols.count(None)
    if is_one_letter and len(others) > 1 and is_all_that_is_unknown and FREE not in symbols:
        symbols = [FREE if each is None else each for each in symbols]
    spellings = set(others).intersection("*BE._-")
    if len(spellings) > 1 and (odd := spellings.intersection("*BE")):
        raise _no_mark(min(odd))  # Beside another blank, it is a frame or a black stone.
    if None in symbols:
        raise _no_mark(cells[symbols.index(None)])
    if _are_placeholders(symbols):
        first = 0 if symbols[0] == 0 and _counts_from(symbols, 0) else 1
        symbols = [FREE if isinstance(each, int) and each >= first else each for each in symbols]
    meaning = _meaning_of_numbers(symbols)
    marks = [meaning.get(each, each) for each in symbols]
    return [mark if mark in ("X", "O") else None for mark in map(str, marks)]


def _are_placeholders(symbols: Sequence[object]) -> bool:
    """Whether the free cells show their own numbers, as in X|O|3."""
    numbers = {cell: each for cell, each in enumerate(symbols) if isinstance(each, int) and each}
    has_letters = "X" in symbols or "O" in symbols
    if FREE in symbols or not numbers or not (has_letters or len(numbers) > 2):
        return False
    on_keypad = len(symbols) == 9 and all(_KEYPAD[cell] == n for cell, n in numbers.items())
    return on_keypad or _counts_from(symbols, 0) or _counts_from(symbols, 1)


def _counts_from(symbols: Sequence[object], first: int) -> bool:
    return all(each in (cell + first, 0, "X", "O") for cell, each in enumerate(symbols))


def _meaning_of_numbers(symbols: Sequence[object]) -> dict[object, str]:
    numbers = {each for each in symbols if isinstance(each, int)}
    if numbers <= {0}:
        return {0: _meaning_of_zero(symbols)} if numbers else {}
    if "X" in symbols or "O" in symbols or not numbers <= {-1, 0, 1, 2}:
        raise _no_mark(max(numbers, key=abs))
    if {-1, 2} <= numbers:
        raise ValueError("It has both -1 and 2. Use 1 for X, 0 if free, and one of them for O.")
    if 0 in numbers and FREE in symbols:
        raise ValueError("It has blanks, so 0 is a player, but which? Use X and O.")
    return {1: "X", -1: "O", 2: "O", 0: FREE}


def _meaning_of_zero(symbols: Sequence[object]) -> str:
    """A zero is a free cell or a mistyped O: whichever the board has no other symbol for."""
    could_be_o, could_be_free = "O" not in symbols, FREE not in symbols
    if could_be_o and could_be_free and "X" in symbols:
        could_be_free = symbols.count("X") == 1
        could_be_o = not could_be_free or symbols.count(0) <= 2
    elif could_be_o and could_be_free:
        return FREE
    if could_be_o == could_be_free:
        raise ValueError(
            "A 0 here could be an O or a free cell. Use O for one and . for the other."
        )
    return "O" if could_be_o else FREE


def _no_mark(cell: object) -> ReadError:
    if isinstance(cell, str) and cell == UNNAMED:
        advice = 'If that is a free cell, name it third, as in marks="RYO".'
        return ReadError("It has an X or an O that is not among its marks.", advice, "marks")
    return ReadError(
        f"{quote(cell)} is not a mark.",
        'Use X, O, or . for a free cell; or name the marks for X and O, as in marks="RY".',
        "marks",
    )
