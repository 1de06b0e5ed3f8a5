"""The heuristic lab's match: one search with a heuristic, against itself with a constant guess.

`analysis` is imported late, as in `key`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ttt.classroom.fixed_search import FixedSearch, search_for
from ttt.classroom.trial_games import trial_of
from ttt.node import OTHER, Heuristic, Node
from ttt.players.answers import Player

if TYPE_CHECKING:
    from ttt.analysis.strength.matches import Conditions, Played

OPENING_PLIES, SEED = range(7), 0
# More openings leave less to luck. A game gets as many as this work allows, in positions searched.
FEWEST_OPENINGS, MOST_OPENINGS, WORK = 100, 300, 300_000
# The lots that settle ties are seeded by the players' names. With the same names whichever side
# the heuristic has, one that changes nothing plays each game twice, and scores exactly a half.
NAMES = "X", "O"


class Bout(NamedTuple):
    """One game, from the heuristic's side."""

    side: str
    played: Played

    @property
    def score(self) -> float:
        return {self.side: 1, None: 0.5, OTHER[self.side]: 0}[self.played.winner]

    @property
    def nodes(self) -> tuple[Node, ...]:
        nodes = [self.played.start]
        for move in self.played.moves:
            nodes.append(nodes[-1].after(move))
        return tuple(nodes)


@dataclass(frozen=True)
class Match:
    conditions: Conditions
    search: FixedSearch
    pairs: int  # Of games. If the game has fewer openings, they come round again with other lots.
    constant: int = 0  # The opponent's guess.

    @property
    def opponent(self) -> Player:
        return self.search.player(always(self.constant))

    def bouts(self, heuristic: Heuristic) -> Iterator[Bout]:
        """Two from each opening, one after the other."""
        own, opponent = self.search.player(heuristic), self.opponent
        for number in range(self.pairs):
            for side in OTHER:
                players = {side: own, OTHER[side]: opponent}
                yield Bout(side, self.conditions.play(NAMES, players, number, Counter()))


def match_for(start: Node) -> Match:
    from ttt.analysis.evaluation.sample import sample
    from ttt.analysis.strength.matches import Conditions

    search, trial = search_for(start), trial_of(start)
    affordable = int(round(WORK / (trial.longest * trial.width**search.depth), -2))
    pairs = min(MOST_OPENINGS, max(FEWEST_OPENINGS, affordable))
    openings = sample(start, pairs, plies=OPENING_PLIES, seed=SEED)
    return Match(Conditions(start, openings, SEED), search, pairs)


def always(guess: int) -> Heuristic:
    return lambda _: guess


def score_of(bouts: list[Bout]) -> float:
    return fmean(bout.score for bout in bouts)


def pairs_of(bouts: list[Bout]) -> list[list[Bout]]:
    """The two games from each opening."""
    return [bouts[at : at + 2] for at in range(0, len(bouts), 2)]


def interval_of(bouts: list[Bout]) -> tuple[float, float]:
    """The two games from one opening are not independent, so it rests on the pairs."""
    from ttt.analysis.intervals import mean_interval

    return mean_interval(map(score_of, pairs_of(bouts)))
