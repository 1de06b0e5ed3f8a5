"""Everything that changes a game, as objects that can be executed and undone.

A command that `is_joined` is undone and redone together with the one before it.
"""

from dataclasses import dataclass
from typing import Any

from ttt.game.model import Game
from ttt.game.seating import Seating, Seats, swapped
from ttt.players.memory import Usage
from ttt.search.node import Node, mark_to_move


@dataclass
class Move:
    choice: Any  # On a board, a cell.
    made_from: Any  # The node before it.
    side: str
    seats: Seats | None = None  # Who was playing. A loaded move has none, and so scores nothing.
    remark: str = ""  # How a computer chose it.
    usage: Usage | None = None  # The cache just after it.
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
    """The players change sides: for this match only, or `for_good`."""

    seating: Seating
    for_good: bool = False
    is_joined: bool = True

    def execute(self, game: Game) -> None:
        self.seating.players.update(swapped(self.seating.players))
        if self.for_good:
            self.seating.usual.update(swapped(self.seating.usual))

    def undo(self, game: Game) -> None:
        self.execute(game)


Command = Move | NewGame | Swap


def commands_for(game: Game, seats: Seats | None = None, skip: int = 0) -> list[Move]:
    """The moves that lead from a game's start to its position, less the first `skip`."""
    made = list(zip(game.moves, game.positions, strict=False))[skip:]
    return [Move(choice, node, mark_to_move(game.start, node), seats) for choice, node in made]
