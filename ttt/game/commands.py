"""Everything that changes a game, as objects that can be executed and undone.

A command that `is_joined` is undone and redone together with the one before it.
"""

from dataclasses import dataclass
from typing import Any

from ttt.game.model import Game
from ttt.game.seating import Seating, Seats, Sides
from ttt.node import Node, mark_to_move
from ttt.players.memory import Usage


@dataclass
class Move:
    choice: Any  # On a board, a cell.
    made_from: Any  # The node before it.
    side: str
    seats: Seats | None = None  # Who was playing. None if the move was made elsewhere.
    remark: str = ""  # How a computer chose it.
    usage: Usage | None = None  # The cache just after it.
    is_loaded: bool = False  # From a file, a paste or a line of moves, so it scores nothing.
    is_joined: bool = False

    def execute(self, game: Game) -> None:
        game.push(self.choice)

    def undo(self, game: Game) -> None:
        game.pop()


@dataclass
class NewGame:
    start: Node
    first: str  # Who starts on an empty board from now on.
    old_positions: tuple[Node, ...]
    old_moves: tuple[Any, ...]
    is_joined: bool = False

    def execute(self, game: Game) -> None:
        game.restore((self.start,), ())

    def undo(self, game: Game) -> None:
        game.restore(self.old_positions, self.old_moves)


@dataclass
class Swap:
    """The players change sides. Undo puts the sides back, and keeps any player chosen since."""

    seating: Seating
    other: Sides  # Those that are not in force: the new ones, and once executed the old.
    is_joined: bool = True

    def execute(self, game: Game) -> None:
        before = self.seating.sides
        self.seating.change_sides(self.other)
        self.other = before

    def undo(self, game: Game) -> None:
        self.execute(game)


Command = Move | NewGame | Swap


def commands_for(game: Game, skip: int = 0, is_loaded: bool = True) -> list[Move]:
    """The moves that lead from a game's start to its position, less the first `skip`."""
    made = list(zip(game.moves, game.positions, strict=False))[skip:]
    return [
        Move(choice, node, mark_to_move(game.start, node), is_loaded=is_loaded)
        for choice, node in made
    ]
