"""A student's `evaluate(node)` as a player, for the heuristic lab and for its tournament."""

from dataclasses import dataclass
from functools import partial

from ttt.classroom.trial_games import trial_of
from ttt.node import Heuristic, Node
from ttt.players.answers import Player
from ttt.players.searching import alpha_beta

EVALUATE = "evaluate"  # What the student's function is called.
SHORT_GAME = 16  # Plies. Up to there, a search of two does as well with no heuristic at all.
WIDE_GAME = 20  # Moves to choose from. Past that, a match at two plies takes too long.


@dataclass(frozen=True)
class FixedSearch:
    """Like a `Form`, it makes a player of a student's function."""

    depth: int

    def player(self, evaluate: Heuristic) -> Player:
        return partial(alpha_beta, depth=self.depth, heuristic=evaluate)

    def __str__(self) -> str:
        return f"alpha-beta, {self.depth} {'ply' if self.depth == 1 else 'plies'} deep"


def search_for(start: Node) -> FixedSearch:
    """It depends on the rules alone: on no student, and on no machine."""
    trial = trial_of(start)
    return FixedSearch(1 if trial.longest <= SHORT_GAME or trial.width > WIDE_GAME else 2)
