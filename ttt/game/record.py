"""The score and the cache log. Each command adds to them, and undoing it takes that away again.

They are kept as the game goes, so a move costs the same however many matches lie behind it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from ttt.game.commands import Command, Move, NewGame
from ttt.game.seating import Seats, swapped
from ttt.node import OTHER, Node, key_of, mark_to_move, opening_of, winning_mark
from ttt.players.memory import Usage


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


@dataclass
class Match:
    start: Node
    moves: list[Move] = field(default_factory=list)

    @property
    def board(self) -> Hashable:
        """The same for all matches under the same rules, whoever starts."""
        return key_of(opening_of(self.start))

    @property
    def players(self) -> Seats | None:
        """The two who have made every move since the opening, if two have."""
        if not self.moves or not is_opening(self.start):
            return None
        seats = self.moves[0].seats
        return seats if all(move.seats == seats for move in self.moves) else None


class Pairing(NamedTuple):
    """The results of two players on one board, on the same sides."""

    board: Hashable
    players: Seats
    score: Counter[str]


class Record:
    def __init__(self, start: Node) -> None:
        self.score = Counter[str]()  # Every match that ended here, by "X", "O" and "draw".
        self.log: list[LoggedMove] = []  # The moves that were played here, rather than loaded.
        self._log_by_board: dict[Hashable, list[LoggedMove]] = defaultdict(list)
        self._matches = [Match(start)]
        self._pairings: list[Pairing] = []  # A list, since a player need not be hashable.

    @property
    def match(self) -> Match:
        return self._matches[-1]

    def add(self, command: Command) -> None:
        if isinstance(command, NewGame):
            self._matches.append(Match(command.start))
        elif isinstance(command, Move):
            self.match.moves.append(command)
            self._count_result(command, +1)
            if command.usage:
                logged = LoggedMove(len(self._matches), command, command.usage)
                self.log.append(logged)
                self.log_of_this_board.append(logged)

    def remove(self, command: Command) -> None:
        if isinstance(command, NewGame):
            self._matches.pop()
        elif isinstance(command, Move):
            self._count_result(command, -1)
            self.match.moves.pop()
            if command.usage:
                self.log.pop()
                self.log_of_this_board.pop()

    def change_start(self, start: Node) -> None:
        """The present match has no moves left, and now begins from `start`."""
        self.match.start = start

    @property
    def log_of_this_board(self) -> list[LoggedMove]:
        return self._log_by_board[self.match.board]

    def cache_log(self) -> list[CacheSample]:
        return [logged.sample for logged in self.log]

    def clear_log(self) -> None:
        """Of the present board."""
        for logged in self.log_of_this_board:
            logged.move.usage = None
        self.log_of_this_board.clear()
        self.log = [logged for logged in self.log if logged.move.usage]

    def score_between(self, players: Seats) -> Counter[str]:
        """The whole matches of these two on this board, under the mark that each has now."""
        total = Counter[str]()
        for board, seats, score in self._pairings:
            if board != self.match.board:
                continue
            if seats == players:
                total += score
            elif seats == swapped(players):
                total += Counter({OTHER.get(result, result): n for result, n in score.items()})
        return total

    def _count_result(self, move: Move, change: int) -> None:
        """If the move ends a match, count that in (+1) or out (-1)."""
        if move.is_loaded:
            return
        end = move.made_from.after(move.choice)
        if not end.is_over:
            return
        result = winning_mark(self.match.start, end) or "draw"
        self.score[result] += change
        if players := self.match.players:
            self._pairing(players).score[result] += change

    def _pairing(self, players: Seats) -> Pairing:
        for pairing in self._pairings:
            if (pairing.board, pairing.players) == (self.match.board, players):
                return pairing
        self._pairings.append(Pairing(self.match.board, players, Counter()))
        return self._pairings[-1]


def is_opening(start: Node) -> bool:
    return start == opening_of(start, mark_to_move(start, start))
