"""matplotlib pictures. Each takes `ax=` and returns the Axes."""

from ttt.plots.boards import pairing, who_wins
from ttt.plots.cache_log import cache
from ttt.plots.caches import cache_capacity, cache_growth, cache_profile
from ttt.plots.comparisons import compare
from ttt.plots.counts import census, heat_map
from ttt.plots.graphs import graph
from ttt.plots.heuristics import audit_heuristic, fit_heuristic
from ttt.plots.learners import learning_curve
from ttt.plots.rankings import ratings, standings
from ttt.plots.reviews import review
from ttt.plots.strategies import audit, odds, tournament
from ttt.plots.trees import tree

__all__ = [
    "audit",
    "audit_heuristic",
    "cache",
    "cache_capacity",
    "cache_growth",
    "cache_profile",
    "census",
    "compare",
    "fit_heuristic",
    "graph",
    "heat_map",
    "learning_curve",
    "odds",
    "pairing",
    "ratings",
    "review",
    "standings",
    "tournament",
    "tree",
    "who_wins",
]
