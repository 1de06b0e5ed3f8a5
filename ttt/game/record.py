"""The score and the cache log. Each command adds to them, and undoing it takes that away again.

They are kept as the game goes, so a move costs the same however many matches lie behind it.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from ttt.board import OTHER
from ttt.game.commands import Command, Move, NewGame
from ttt.game.seating import Seats, swapped
from ttt.players.memory import Usage
from ttt.search.node import Node, opening_of


class CacheSample(NamedTuple):
    """A controller's cache just after a move, and how the search for that move fared in it."""

    match: int
    size: int
    hits: int
    misses: int


class LoggedMove(NamedTuple):
    match: int  # From 1.
    move: Move
    usage: Usage

    @property
    def sample(self) -> CacheSample:
        return CacheSample(self.match, self.usage.size, self.usage.hits, self.usage.misses)


class Record:
    def __init__(self, start: Node) -> None:
        self.log: list[LoggedMove] = []  # The moves that were played here, rather than loaded.
        self._log_by_board: dict[Node, list[LoggedMove]] = defaultdict(list)
        self._boards = [opening_of(start)]  # Of each match.
        self._scores: list[tuple[Seats, Counter[str]]] = []  # One for each way that players sat.

    def add(self, command: Command) -> None:
        if isinstance(command, NewGame):
            self._boards.append(opening_of(command.start))
        elif isinstance(command, Move):
            self._count_result(command, +1)
            if command.usage:
                logged = LoggedMove(len(self._boards), command, command.usage)
                self.log.append(logged)
                self.log_of_this_board.append(logged)

    def remove(self, command: Command) -> None:
        if isinstance(command, NewGame):
            self._boards.pop()
        elif isinstance(command, Move):
            self._count_result(command, -1)
            if command.usage:
                self.log.pop()
                self.log_of_this_board.pop()

    def change_board(self, start: Node) -> None:
        """The present match has no moves left, and now begins from `start`."""
        self._boards[-1] = opening_of(start)

    @property
    def log_of_this_board(self) -> list[LoggedMove]:
        return self._log_by_board[self._boards[-1]]

    def cache_log(self) -> list[CacheSample]:
        return [logged.sample for logged in self.log]

    def clear_log(self) -> None:
        self.log.clear()
        self._log_by_board.clear()

    def score(self) -> Counter[str]:
        """All finished matches, by "X", "O" and "draw"."""
        return sum((score for _, score in self._scores), Counter())

    def score_between(self, players: Seats) -> Counter[str]:
        """The matches between these two on either side, under the mark that each has now."""
        total = Counter[str]()
        for seats, score in self._scores:
            if seats == players:
                total += score
            elif seats == swapped(players):
                total += Counter({OTHER.get(result, result): n for result, n in score.items()})
        return total

    def _count_result(self, move: Move, change: int) -> None:
        """If the move ends a match, count that in (+1) or out (-1)."""
        if move.seats is None:
            return
        end = move.made_from.after(move.choice)
        if not end.is_over:
            return
        for_mover = end.utility if end.turn == move.made_from.turn else -end.utility
        winner = move.side if for_mover > 0 else OTHER[move.side]
        self._score_of(move.seats)["draw" if for_mover == 0 else winner] += change

    def _score_of(self, players: Seats) -> Counter[str]:
        for seats, score in self._scores:  # A list, since a player need not be hashable.
            if seats == players:
                return score
        self._scores.append((players, Counter()))
        return self._scores[-1][1]
