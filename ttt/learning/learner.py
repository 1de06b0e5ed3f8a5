"""What the learners share: a table, and the games that fill it."""

from abc import ABC, abstractmethod
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self

from ttt.board import Position, Rules
from ttt.board.rules import Shape
from ttt.checks import TooLargeError, check_whole, read_mark, seeded
from ttt.learning.display import Notes
from ttt.players.answers import Player, draw_move, weighted_moves
from ttt.players.names import BUILT_IN, as_player
from ttt.starts import board_rules, boards_only
from ttt.work import progress

MAX_CELLS = 16  # 4x4 has 1.2 million positions up to symmetry; each further cell triples that.


class Turn(NamedTuple):
    position: Position
    move: int
    explored: bool = False  # The move was not one that the learner thought best.


class Learner(ABC):
    """A player, whose answers come from `table`. Only `train` changes that."""

    def __init__(self, rules: Rules | Shape | None, seed: int | None) -> None:
        self.rules = board_rules(rules, type(self).__name__)
        if self.rules.size > MAX_CELLS:
            raise TooLargeError(
                f"{self.rules} is too large for a table of positions: it has {self.rules.size} "
                f"cells, and the most is {MAX_CELLS}. The player 'mcts' needs no table."
            )
        self.table: dict[Position, Any] = {}
        self.games = 0
        self._seed = seeded(seed).getrandbits(64)

    def __call__(self, position: Position) -> dict[int, int]:
        return {} if self._check(position).is_over else self._weights(position)

    def train(
        self, opponent: str | Player = "random", games: int = 1000, *, side: str = "X"
    ) -> Self:
        """Play `games` more games as `side`, learning from each. Against "self", on both sides."""
        rival, side = rival_of(self, opponent), read_mark(side, "side")
        with progress("Training", "games", check_whole("games", games, 0)) as job:
            for _ in range(games):
                # A game has its own generator and is learned at one stroke, so training that
                # is interrupted and continued ends just as if it had not been.
                self.table.update(self._play(rival, side, Random(self._seed + self.games)))
                self.games += 1
                job.advance()
        return self

    def has_played(self, side: str, first: str = "X") -> bool:
        """Whether it has trained as `side`, in games that `first` began. X begins all of ours."""
        start = self.rules.start(first)
        openings = [start] if side == first else map(start.after, start.moves)
        return any(map(self._has_met, openings))

    def show(self, position: Position | None = None) -> Notes:
        """What it has learned about each move here; by default, on the empty board."""
        position = self.rules.start() if position is None else self._check(position)
        weights = self(position)
        favourites = [cell for cell in weights if weights[cell] == max(weights.values())]
        return Notes(repr(self), position, self._notes(position), favourites)

    def __repr__(self) -> str:
        return f"{type(self).__name__} on {self.rules}, after {self.games:,} games"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    def _play(self, rival: Player, side: str, chance: Random) -> dict[Position, Any]:
        position = self.rules.start()
        turns: dict[str, list[Turn]] = {"X": [], "O": []}
        while not position.is_over:
            if position.turn == side or rival is self:
                turn = self._practise(position, chance)
                turns[position.turn].append(turn)
                position = position.after(turn.move)
            else:
                position = position.after(draw_move(weighted_moves(rival, position), chance))
        return self._lessons(turns["X"], position) | self._lessons(turns["O"], position)

    def _check(self, position: Position) -> Position:
        if boards_only(position, type(self).__name__).rules != self.rules:
            name = type(self).__name__
            raise ValueError(
                f"This {name} learns {self.rules}, not {position.rules}. "
                f'Train another: ttt.learning.{name}("{position.rules}").'
            )
        return position

    def _practise(self, position: Position, chance: Random) -> Turn:
        """Its move in a game of training."""
        return Turn(position, draw_move(self._weights(position), chance))

    @abstractmethod
    def _weights(self, position: Position) -> dict[int, int]:
        """How it likes each move."""

    @abstractmethod
    def _has_met(self, position: Position) -> bool:
        """Whether its table says anything of a move there."""

    @abstractmethod
    def _lessons(self, turns: list[Turn], end: Position) -> dict[Position, Any]:
        """The entries of the table that one side's turns in a finished game change."""

    @abstractmethod
    def _notes(self, position: Position) -> dict[str, dict[int, str]]:
        """For each thing to show, a word or number for each move."""


def rival_of(learner: Player, opponent: str | Player) -> Player:
    if isinstance(opponent, str) and opponent.lower() == "self":
        return learner
    try:
        player = as_player(opponent)
    except ValueError as error:
        raise ValueError(f'{error} A learner can also play "self".') from None
    # A built-in player always answers alike, so it need think about a position only once.
    return lru_cache(2**16)(player) if player in BUILT_IN.values() else player
