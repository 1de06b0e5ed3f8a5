"""Exact counts and statistics. These return data and never draw."""

from ttt.analysis.auditing import audit
from ttt.analysis.caching import cache_capacity, cache_growth, cache_history, cache_profile
from ttt.analysis.chances import odds
from ttt.analysis.comparing import compare
from ttt.analysis.counting import census
from ttt.analysis.estimating import audit_heuristic
from ttt.analysis.explaining import explain
from ttt.analysis.grading import grade
from ttt.analysis.listing import positions
from ttt.analysis.reviewing import review
from ttt.analysis.round_robin import tournament
from ttt.analysis.sizes import pairing, who_wins

__all__ = [
    "audit",
    "audit_heuristic",
    "cache_capacity",
    "cache_growth",
    "cache_history",
    "cache_profile",
    "census",
    "compare",
    "explain",
    "grade",
    "odds",
    "pairing",
    "positions",
    "review",
    "tournament",
    "who_wins",
]
