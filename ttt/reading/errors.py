"""The readers' errors, in parts, so that a widget can word the advice for its own controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from ttt.checks import IllegalMoveError

# What would settle it: the board's rules, k or gravity among them, the side to move, the marks in
# use, or the cells that are missing. Or else what the input really is.
Need = Literal["rules", "k", "gravity", "turn", "marks", "cells", "moves", "saved game"]


class ReadError(ValueError):
    """`cause` is the fault, in words that suit any view. `advice` may speak of arguments."""

    def __init__(self, cause: str, advice: str = "", needs: Need | None = None) -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause, self.advice, self.needs = cause, advice, needs


class AmbiguousBoardError(ReadError):
    """A board that could be read in two ways."""

    def __init__(self, cause: str, advice: str = "", needs: Need | None = "rules") -> None:
        super().__init__(cause, advice, needs)


class UnknownKError(AmbiguousBoardError):
    """A board too large for its shape to say how many marks in a row win."""

    shape: tuple[int, ...]


class MissingCellsError(AmbiguousBoardError):
    """The text of a table that may have lost some of its empty cells."""

    def __init__(self, cause: str, advice: str = "", needs: Need | None = "cells") -> None:
        super().__init__(cause, advice, needs)


class UnknownMoveError(ReadError, IllegalMoveError):
    """A word that names no move of this board."""


def within(context: str, error: ValueError) -> ReadError:
    """The same error, with a message that starts by saying what was being read."""
    found = error if isinstance(error, ReadError) else ReadError(str(error))
    found.args = (f"{context} {found}",)
    return found


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise within(f"line {number}:", error) from None
