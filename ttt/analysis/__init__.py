"""Exact counts and statistics. These return data and never draw."""

from typing import TYPE_CHECKING, Any

from ttt.analysis.counting.census import census
from ttt.analysis.counting.pairing import pairing
from ttt.analysis.counting.positions import positions
from ttt.analysis.counting.training_set import training_set
from ttt.analysis.counting.who_wins import who_wins
from ttt.analysis.evaluation.audit_heuristic import audit_heuristic
from ttt.analysis.evaluation.fit_heuristic import fit_heuristic
from ttt.analysis.evaluation.sample import sample
from ttt.analysis.evaluation.weighted_sum import weighted_sum
from ttt.analysis.hindsight.explain import explain
from ttt.analysis.hindsight.review import review
from ttt.analysis.searching.cache_capacity import cache_capacity
from ttt.analysis.searching.cache_growth import cache_growth
from ttt.analysis.searching.cache_history import cache_history
from ttt.analysis.searching.cache_profile import cache_profile
from ttt.analysis.searching.compare import compare
from ttt.analysis.strength.audit import audit
from ttt.analysis.strength.learning_curve import learning_curve
from ttt.analysis.strength.odds import odds
from ttt.analysis.strength.ratings import ratings
from ttt.analysis.strength.standings import standings
from ttt.analysis.strength.tournament import tournament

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
    "fit_heuristic",
    "grade",
    "learning_curve",
    "odds",
    "pairing",
    "positions",
    "ratings",
    "review",
    "sample",
    "standings",
    "tournament",
    "training_set",
    "weighted_sum",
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
