"""Answers of MCTS, for two processes to compare."""

from tests.cases import random_position
from ttt import Rules
from ttt.players import mcts


def answers(**options):
    return [mcts(random_position(Rules(3), n % 4, n), 12, **options) for n in range(30)]
