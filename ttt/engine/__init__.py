"""Exact answers and strong play in every game. numba is loaded only when a board needs it."""

from ttt.engine.any_game import appraise, best_outcomes, choose, evaluate, solve
from ttt.engine.exact import Solution
from ttt.engine.playing import prepare

__all__ = ["Solution", "appraise", "best_outcomes", "choose", "evaluate", "prepare", "solve"]
