"""Everything that changes a game, as objects that can be executed and undone."""

from dataclasses import dataclass

from ttt.board import Position
from ttt.game.model import Game


@dataclass(frozen=True)
class Move:
    cell: int
    made_from: Position
    remark: str = ""  # How a computer chose it.
    is_loaded: bool = False  # Then a result that it brings is no new score.

    def execute(self, game: Game) -> None:
        game.push(self.cell)

    def undo(self, game: Game) -> None:
        game.pop()


@dataclass(frozen=True)
class NewGame:
    start: Position
    old_positions: tuple[Position, ...]
    old_moves: tuple[int, ...]

    @property
    def made_from(self) -> Position:
        return self.old_positions[-1]

    def execute(self, game: Game) -> None:
        game.restore((self.start,), ())

    def undo(self, game: Game) -> None:
        game.restore(self.old_positions, self.old_moves)


Command = Move | NewGame


def moves_of(game: Game) -> list[Move]:
    """The commands that would lead from a game's start to its position."""
    return list(map(Move, game.moves, game.positions))
