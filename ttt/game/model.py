"""The game in progress: the one piece of state that every view observes."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from threading import RLock
from typing import Any

from ttt.board import Rules
from ttt.drawing.svg import svg
from ttt.engine import Memory
from ttt.game.faults import checked_after
from ttt.game.observable import Observable
from ttt.node import Move, Node, face_of, is_same, mark_to_move, read_move, text_of, winning_mark
from ttt.reading import saved_games
from ttt.reading.files import write_atomically
from ttt.reading.moves import split_moves
from ttt.starts import as_start
from ttt.variants import NAMED


class Game(Observable):
    """A starting node, by default the empty 3x3 board, and the moves made since.

    `start` may also be rules or a name, such as "connect four". `moves` is a list, or one string
    such as "b2 a1 c3"; under gravity, "4453" gives the columns.
    """

    def __init__(self, start: Node | Rules | str | None = None, moves: Iterable[Move] = ()) -> None:
        super().__init__()
        # JupyterLab may deliver clicks on another thread than the one that runs cells.
        self.lock = RLock()
        self.revision = 0  # Rises with every change, even one that restores an earlier position.
        self._positions: tuple[Node, ...] = (as_start(start),)
        self._moves: tuple[Move, ...] = ()
        self.memory = Memory(self.start)  # What the engine finds out during this match.
        for move in split_moves(moves, self.start):
            self.push(move)

    # A game's nodes are all of one class, such as Position, and its views may know which.

    @property
    def position(self) -> Any:
        return self._positions[-1]

    @property
    def start(self) -> Any:
        return self._positions[0]

    @property
    def positions(self) -> tuple[Any, ...]:
        """The start, and the position after each move."""
        return self._positions

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @property
    def side_to_move(self) -> str:
        """ "X" or "O", whatever the game calls its sides."""
        return mark_to_move(self.start, self.position)

    @property
    def winner(self) -> str | None:
        return winning_mark(self.start, self.position)

    def push(self, cell: Move) -> None:
        move = read_move(self.position, cell)
        self.restore((*self._positions, checked_after(self.position, move)), (*self._moves, move))

    def pop(self) -> None:
        if not self._moves:
            raise ValueError("There is no move to take back.")
        self.restore(self._positions[:-1], self._moves[:-1])

    def restore(self, positions: tuple[Node, ...], moves: tuple[Move, ...]) -> None:
        """Take on the `positions` and `moves` of this game at another time, or of another."""
        with self.lock:
            if not moves or positions[0] is not self.start:
                self.memory = Memory(positions[0])  # A new match may have new rules.
            self._positions, self._moves = positions, moves
            self.revision += 1
        self.notify()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. If that fails, an existing file is left whole."""
        with self.lock:
            text = saved_games.to_json(self.start, self.moves, NAMED)
        write_atomically(path, text)

    @staticmethod
    def load(path: str | PathLike[str]) -> Game:
        return Game(*saved_games.read_game(path, NAMED))

    def __reduce__(self) -> tuple[type[Game], tuple[Node, tuple[Move, ...]]]:
        # A copy is the game alone, without its lock and observers.
        return Game, (self.start, self.moves)

    def __repr__(self) -> str:
        state = f"{self.side_to_move} to move"
        if self.position.is_over:
            state = f"{self.winner} wins" if self.winner else "draw"
        return f"<Game {text_of(self.position)} after {len(self.moves)} moves: {state}>"

    def _repr_svg_(self) -> str | None:
        face = face_of(self.position)
        return svg(face, caption=face.state) if face.diagram else None


def times_seen(game: Game) -> int:
    """How often its present position has come up, counting this time."""
    return sum(is_same(each, game.position) for each in game.positions)
