"""The notebooks' checker."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import isclose
from typing import Any

from ttt.board import Position
from ttt.board.cells import read_cell
from ttt.checks import is_number, is_whole, quote
from ttt.engine import evaluate


@dataclass(frozen=True, repr=False)
class Feedback:
    """Shows as a sentence, and is true if the answer was right."""

    text: str
    is_right: bool = False

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return self.text


def check(
    answer: Any, truth: Any, *, on: Position | None = None, within: float = 0, hint: str = ""
) -> Feedback:
    """Say whether `answer` is right and, if not, what is wrong with it.

    truth:  a number, a range of numbers, a word, or a set in any order.
    on:     the answer is a move in this position, and `truth` lists the right cells.
    within: how far off a number may be.
    hint:   said after a wrong answer.
    """
    if answer is None or answer is ...:
        return Feedback(f"Replace {'...' if answer else None} with your answer.")
    if on is not None:
        fault = _of_move(answer, truth, on)
    elif is_number(truth) or isinstance(truth, range):
        fault = _of_number(answer, truth, within)
    elif isinstance(truth, Set):
        fault = _of_set(answer, truth)
    else:
        fault = None if _comparable(answer) == _comparable(truth) else f"it is not {quote(answer)}."
    if fault is None:
        return Feedback("Right!", is_right=True)
    return Feedback(f"Not yet: {fault} {hint}".strip())


def _of_move(answer: Any, cells: Any, position: Position) -> str | None:
    try:
        is_digits = isinstance(answer, str) and answer.isdecimal()
        cell = read_cell(position.rules, int(answer) if is_digits else answer)
        position.after(cell)
    except ValueError as error:
        return str(error)
    cells = [cells] if is_whole(cells) or isinstance(cells, str) else cells
    if cell in [read_cell(position.rules, right) for right in cells]:
        return None
    move = f"{position.turn} {position.move_name(cell)} (cell {cell})"
    if len(position.moves) > 9:  # Its outcome could take long to prove.
        return f"{move} is not the move."
    return f"{move} is not the move. With best play it is a {evaluate(position)[cell]}."


def _of_number(answer: Any, truth: Any, within: float) -> str | None:
    given = answer
    if isinstance(answer, str):
        with suppress(ValueError, ZeroDivisionError):
            text = answer.replace("−", "-").replace("∞", "inf")
            given = Fraction(text) if "/" in text else float(text)
    if not is_number(given):
        return f"the answer is a number, and {quote(answer)} is not."
    nearest = max(truth[0], min(given, truth[-1])) if isinstance(truth, range) else truth
    if isclose(given, nearest, abs_tol=within):
        return None
    if isclose(-given, nearest, abs_tol=within):
        return f"{answer} has the wrong sign. Whose view is it in?"
    return f"{answer} is too {'high' if given > nearest else 'low'}."


def _of_set(answer: Any, truth: Set[Any]) -> str | None:
    given = list(answer) if isinstance(answer, list | tuple | Set) else [answer]
    right = list(map(_comparable, truth))
    if extra := [each for each in given if _comparable(each) not in right]:
        return f"{quote(extra[0])} does not belong."
    missing = [each for each in right if each not in map(_comparable, given)]
    if not missing:
        return None
    return "there is 1 more." if len(missing) == 1 else f"there are {len(missing)} more."


def _comparable(answer: Any) -> Any:
    """Without the differences that do not matter: case, spaces round a word, kinds of bracket."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        return list(map(_comparable, answer))
    return answer.strip().casefold() if isinstance(answer, str) else answer
