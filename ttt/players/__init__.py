"""Players: plain functions from a position to the cells that they like equally."""

from ttt.players.blocking import blocker
from ttt.players.monte_carlo import mcts
from ttt.players.perfect import best, minimax
from ttt.players.rules_of_thumb import easy, medium, random, rulebook, which_rule

__all__ = [
    "best",
    "blocker",
    "easy",
    "mcts",
    "medium",
    "minimax",
    "random",
    "rulebook",
    "which_rule",
]
