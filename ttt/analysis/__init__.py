"""Exact counts and statistics. These return data and never draw."""

from typing import TYPE_CHECKING, Any

from ttt.analysis.boards import pairing, who_wins
from ttt.analysis.caches import cache_capacity, cache_growth, cache_history, cache_profile
from ttt.analysis.censuses import census
from ttt.analysis.chances import odds
from ttt.analysis.comparisons import compare
from ttt.analysis.explanations import explain
from ttt.analysis.heuristics import audit_heuristic
from ttt.analysis.learners import learning_curve
from ttt.analysis.listings import positions
from ttt.analysis.rankings import standings
from ttt.analysis.reviews import review
from ttt.analysis.strategies import audit
from ttt.analysis.tournaments import tournament
from ttt.analysis.training import training_set

if TYPE_CHECKING:
    from ttt.classroom.grading import grade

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
    "learning_curve",
    "odds",
    "pairing",
    "positions",
    "review",
    "standings",
    "tournament",
    "training_set",
    "who_wins",
]


def __getattr__(name: str) -> Any:
    # The classroom is built on this package, so `grade` is fetched only when it is asked for.
    if name == "grade":
        from ttt.classroom.grading import grade

        return grade
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
