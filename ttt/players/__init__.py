"""Players: plain functions from a position to the moves that they like equally."""

from ttt.players.at_random import random
from ttt.players.blocking import blocker
from ttt.players.levels import level
from ttt.players.monte_carlo import mcts
from ttt.players.rules_of_thumb import easy, medium, rulebook, which_rule
from ttt.players.searching import alpha_beta, best, minimax

__all__ = [
    "alpha_beta",
    "best",
    "blocker",
    "easy",
    "level",
    "mcts",
    "medium",
    "minimax",
    "random",
    "rulebook",
    "which_rule",
]
