"""The player in a student's module: a function that is named, or CS50's `minimax`."""

from types import ModuleType
from typing import Any

from ttt.board import Position
from ttt.checks import is_whole, quote
from ttt.players.answers import Player

CS50_FUNCTIONS = (
    *("initial_state", "player", "actions", "result"),
    *("winner", "terminal", "utility", "minimax"),
)

ListBoard = list[list[str | None]]


def is_module(work: object) -> bool:
    """A module, or a class or namespace that stands for one."""
    has_functions = any(callable(getattr(work, name, None)) for name in CS50_FUNCTIONS)
    is_agent = callable(work) and not isinstance(work, type)  # It may have a minimax method too.
    return isinstance(work, ModuleType) or (has_functions and not is_agent)


def name_of_module(module: object) -> str:
    return str(getattr(module, "__name__", type(module).__name__))


def as_board(position: Position) -> ListBoard:
    """As CS50 writes it."""
    marks, columns = list(position.marks), position.rules.shape[-1]
    return [marks[start : start + columns] for start in range(0, len(marks), columns)]


def player_of(module: object, name: str | None = None, form: Any = None) -> Player:
    function: Player | None = getattr(module, name or "minimax", None)
    if not callable(function):
        raise ValueError(f"There is no function called {name or 'minimax'} to choose the moves.")
    if form is not None:
        player: Player = form.player(function)
        return player
    if name is not None:
        return function

    def cs50_player(position: Position) -> object:
        if not isinstance(position, Position) or len(position.rules.shape) != 2:
            raise ValueError(f"The CS50 form needs a flat board, not {quote(position)}.")
        action = function(as_board(position))
        if isinstance(action, list | tuple) and len(action) == 2 and all(map(is_whole, action)):
            return [tuple(action)]  # Bare, (0, 1) might be two cells, and it would be asked again.
        return tuple(action) if isinstance(action, list) else action

    cs50_player.__name__ = name_of_module(module)
    return cs50_player
