"""A student's function, which knows only their own board, as a player."""

from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial, reduce
from inspect import signature, unwrap
from threading import RLock
from typing import Any

from ttt.board import Position
from ttt.checks import IllegalMoveError, quote
from ttt.classroom.containers import is_array
from ttt.classroom.notation import Marks, Notation
from ttt.node import OTHER
from ttt.players.answers import name_of

# A global or an attribute holds one board at a time, whichever thread asks for a move.
_KEPT_BOARDS = RLock()


class FormPlayer:
    """A class rather than a closure, so that it can be sent to another process."""

    def __init__(self, form: Notation, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise ValueError(
                f"{quote(function)} is not a function. Write form.player(best_move), not "
                "form.player(best_move(board))."
            )
        self.form, self.function, self.__name__ = form, function, name_of(function)
        is_kept = self._home() is not None
        self._takes_board = not (is_kept and _can_call(function))
        if self._takes_board and not _can_call(function, form.empty):
            raise ValueError(self._how_to_call())

    def __call__(self, position: Position, note: Callable[[Any], None] | None = None) -> int:
        """`note` is told the function's own answer, legal or not."""
        if not isinstance(position, Position):
            raise ValueError(
                f"A Form describes a board of X and O, which {quote(position)} is not."
            )
        if self.form.own_side not in (None, position.turn):
            position = _with_sides_exchanged(position)
        board = self.form.board(position)
        if home := self._home():
            with _KEPT_BOARDS, _lent(home, board):
                answer = self.function(home.get()) if self._takes_board else self.function()
                after = self.form.marks(home.get(), position.rules)
        else:
            answer = self.function(board)
            after = self.form.marks(board, position.rules)
        if note:
            note(answer)
        return self._cell(position, answer, after)

    def __repr__(self) -> str:
        return f"{self.form}.player({self.__name__})"

    def _cell(self, position: Position, answer: Any, after: Marks | None) -> int:
        """The cell that it marked, on its board or on one that it returned; or else its answer."""
        move = self.form.move_in(answer)
        boards = (self.form.marks(move, position.rules), after)
        for marks in filter(None, boards):
            cell = marked_cell(position, marks)
            if cell is not None and marks[cell] == position.turn and cell in position.moves:
                return cell
        try:
            return self.form.cell(move, position)
        except IllegalMoveError as error:
            fault = f"returned {quote(answer)}: {error}"
            holds_more = isinstance(answer, tuple | list | dict) and self.form.move_at is None
            if holds_more and self.form.named_cell(answer, position) is None:
                fault += " If that holds more than the move, say where the move is with move_at."
            for marks in filter(None, boards):
                if marks != position.marks:
                    written = self.form.written(marks, position.rules)
                    mark = self.form.mark(position.turn)
                    fault = f"made it {written!r}, which is not one legal move by {mark!r}."
            board = self.form.board(position)
            raise IllegalMoveError(f"Given {board!r}, {self.__name__} {fault}") from None

    def _home(self) -> "_Home | None":
        """Where `kept_in` is, as seen from outside the function; None if only a call can see it."""
        if self.form.kept_in is None:
            return None
        first, *attributes = self.form.kept_in.split(".")
        function = self.function
        while isinstance(function, partial):
            function = function.func
        names = getattr(unwrap(function), "__globals__", {})
        if first == "self" and attributes:
            names = {"self": getattr(function, "__self__", function)}
        try:
            if not attributes:
                home = _Home(names, first)
            else:
                home = _Home(reduce(getattr, attributes[:-1], names[first]), attributes[-1])
            home.get()
        except (KeyError, AttributeError):
            return None
        return home

    def _how_to_call(self) -> str:
        name, parameters = self.__name__, signature(self.function).parameters
        if not _can_call(self.function):
            return (
                f"{name}({', '.join(parameters)}) needs more than a board. Give the rest yourself: "
                f"form.player(lambda board: {name}(board, ...))."
            )
        if self.form.kept_in:
            return f"{name} takes no board, and {self.form.kept_in} cannot be found from it."
        return (
            f"{name} takes no board. Say where it finds one, by adding kept_in='board' or "
            f"kept_in='self.board' to {self.form}."
        )


def _with_sides_exchanged(position: Position) -> Position:
    return replace(
        position, x_bits=position.o_bits, o_bits=position.x_bits, turn=OTHER[position.turn]
    )


def marked_cell(position: Position, marks: Marks) -> int | None:
    """The one cell in which the marks differ from the position's, if there is just one."""
    changed = [cell for cell, mark in enumerate(position.marks) if marks[cell] != mark]
    return changed[0] if len(changed) == 1 else None


class _Home:
    """A global, or an object's attribute."""

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name

    def get(self) -> Any:
        if isinstance(self.owner, dict):
            return self.owner[self.name]
        return getattr(self.owner, self.name)

    def set(self, board: Any) -> None:
        if isinstance(self.owner, dict):
            self.owner[self.name] = board
        else:
            setattr(self.owner, self.name, board)


@contextmanager
def _lent(home: _Home, board: Any) -> Iterator[None]:
    """Put a board in the student's variable, and afterwards put back what was there."""
    own = home.get()
    saved = copy(own)
    if not _pour(board, own):  # In place if it can be, since other names may share that board.
        home.set(board)
    try:
        yield
    finally:
        _pour(saved, own)
        if home.get() is not own:
            home.set(own)


@contextmanager
def lent_in_place(own: Any, board: Any) -> Iterator[None]:
    """Write `board` into the student's own, for the block, if that can be changed in place."""
    saved = copy(own)
    _pour(board, own)
    try:
        yield
    finally:
        _pour(saved, own)


def _pour(board: Any, into: Any) -> bool:
    if isinstance(into, MutableMapping) and isinstance(board, MutableMapping):
        into.clear()
        into.update(board)
        return True
    are_lists = isinstance(into, list) and isinstance(board, list)
    are_arrays = is_array(into) and is_array(board) and into.shape == board.shape
    if are_lists or are_arrays:
        into[:] = board
    return are_lists or are_arrays


def _can_call(function: Callable[..., Any], *arguments: Any) -> bool:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # A built-in need not say what it takes.
        return True
    return True
