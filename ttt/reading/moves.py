"""A game as a string of moves: "b2 a1 c3", "h8i9h9", "1. b2 a1 2. c3", or under gravity "4453"."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ttt.board.position import Position
from ttt.board.rules import Rules
from ttt.checks import IllegalMoveError, is_whole, quote
from ttt.node import MAX_CELLS, column_name
from ttt.reading.errors import UnknownMoveError
from ttt.reading.marks import plain

MAX_CHARACTERS = 20 * MAX_CELLS
COUNTED_FROM_ZERO = "It seems to be columns counted from 0, but ours count from 1."

_GAP = r"""[-\s,;.'"`\[\]]"""
_MOVE_NUMBER = r"[0-9]+[.):]"
_LAYER = {3: r"[0-9]+", 4: r"[0-9]+\.[0-9]+"}  # What stands before the column, by dimensions.


def looks_like_moves(text: str, rules: Rules | None = None) -> bool:
    """Whether this is meant as moves, perhaps mistyped, and not as a board like XO3X5O789."""
    text = plain(text[:MAX_CHARACTERS]).lower()
    if rules and rules.gravity and looks_like_columns(text, rules.size):
        return True
    starts = re.match(rf"{_GAP}*({_MOVE_NUMBER}[\s.]*){{0,2}}[0-9]*[a-z]{{1,2}}[0-9]", text)
    return bool(starts and re.search(r"[a-np-wyz][0-9]", text))


def looks_like_columns(text: str, cells: int = MAX_CELLS) -> bool:
    """Whether it is only numbers, and not the 0, 1 and 2 of a board of so many `cells`."""
    numbers = re.findall("[0-9]+", text)
    rest = re.sub(r"""[0-9]+[.):]?|[-\s,;'"`\[\]]""", "", text)
    marks = re.findall("[012]", text)
    digits = "".join(numbers)
    has_free_cells = len(marks) == len(digits) and any(each[0] == "0" for each in numbers)
    return bool(numbers) and not rest and not has_free_cells and len(marks) < cells


def split_moves(moves: str | Iterable[Any], position: object) -> Sequence[Any]:
    """The moves that follow `position`: a board's cells, or the names of any other game's."""
    if not isinstance(moves, str):
        listed = list(moves)
        if isinstance(position, Position) and position.rules.gravity:
            _refuse_list_of_columns(listed, position)
        return listed
    if isinstance(position, Position):
        return read_moves(moves, position)
    return re.findall(r"(?:\([^()]*\)|[^\s,;])+", moves)  # A name such as (0, 2) stays whole.


def _refuse_list_of_columns(moves: list[Any], position: Position) -> None:
    """A list holds cells. If those cannot be played, and could all be columns, say so."""
    _, width = position.rules.shape
    could_be_columns = all(is_whole(move) and 0 <= move <= width for move in moves)
    if moves and could_be_columns and position.moves and moves[0] not in position.moves:
        is_from_zero = 0 in moves
        text = ("" if width < 10 else " ").join(str(move + is_from_zero) for move in moves)
        raise IllegalMoveError(
            f"{quote(moves)} seems to be columns{', counted from 0' if is_from_zero else ''}, but "
            f"a list holds cells. Give columns as text, counted from 1, as in moves={text!r}."
        )


def read_moves(text: str, position: Position) -> list[int]:
    """The cells named, in order. Whether they can be played is for the positions to say."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{quote(text)} is over the limit of {MAX_CHARACTERS:,} characters.")
    rules = position.rules
    if rules.gravity:
        return _read_drops(text, position)
    names = rules.plan.labels
    label = _LAYER.get(len(rules.shape), "") + "[a-z]{1,2}[0-9]+"
    moves: list[int] = []
    for word in _words(text, label, _MOVE_NUMBER):
        if word not in names:
            raise UnknownMoveError(
                f"Move {len(moves) + 1} of {quote(text)}, {quote(word)}, is not a cell of {rules}.",
                f"Use labels from {names[0]} to {names[-1]}, or give the rules of that game.",
                "gravity" if looks_like_columns(text) else "rules",
            )
        moves.append(names.index(word))
    return moves


def _read_drops(text: str, position: Position) -> list[int]:
    """Where a mark lands depends on those before it, so these moves are played as they are read."""
    rules = position.rules
    _, width = rules.shape
    columns = {name: at for at in range(width) for name in (str(at + 1), column_name(at))}
    number = "[0-9]" if width < 10 else "[0-9]+"
    # "1. 4 4 2. 5 3" numbers its moves, but "4.4.5.3" and "4453." do not.
    opening = rf"{_GAP}*{_MOVE_NUMBER}(\s*[a-z]|\s+[0-9]++(?![.):]))"
    is_numbered = re.match(opening, plain(text).lower())
    move_number = rf"{_MOVE_NUMBER}(?=\s*\w)" if is_numbered else _GAP
    move = f"[a-z]{{1,2}}[0-9]+|(?!{move_number}){number}"
    moves: list[int] = []
    for word in _words(text, move, move_number):
        where = f"Move {len(moves) + 1} of {quote(text)}"
        if word == "0":
            raise UnknownMoveError(
                f"{where}, '0', is not a column of {rules}. {COUNTED_FROM_ZERO} Add 1 to each."
            )
        if word not in columns and word not in rules.plan.labels:
            apart = "" if width < 10 else ", with spaces between them"
            raise UnknownMoveError(
                f"{where}, {quote(word)}, is not a column of {rules}. Use 1 to {width}{apart}."
            )
        try:
            cell = (
                position.landing(columns[word])
                if word in columns
                else rules.plan.labels.index(word)
            )
            position = position.after(cell)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{where} is illegal. {error}") from None
        moves.append(cell)
    return moves


def _words(text: str, move: str, move_number: str) -> list[str]:
    """Each `move` and each stray word, without the gaps and the moves' numbers."""
    token = rf"(?P<move>{move})|{move_number}|{_GAP}|(?P<stray>[^\s,;]+)"
    found = re.finditer(token, plain(text).lower())
    return [word for each in found if (word := each["move"] or each["stray"])]
