"""The audit of one set of features under any weights, in milliseconds."""

from itertools import islice

from ttt.analysis.evaluation.audits import HeuristicAudit
from ttt.analysis.evaluation.horizon import Horizon
from ttt.analysis.evaluation.truth import Solved
from ttt.analysis.evaluation.weighted_sum import Features, WeightedSum, measure_all
from ttt.node import win_value


class Trial:
    """Weights change neither what a search reaches nor what the features say, so both are kept."""

    def __init__(self, features: Features, solved: Solved, depth: int) -> None:
        self._solved, self._depth = solved, depth
        self._horizon = Horizon(solved.nodes, depth)
        self._measurements = measure_all(features, self._horizon.unfinished)
        self._horizon.unfinished.clear()  # They take most of the memory, and have served.

    def audit(self, heuristic: WeightedSum) -> HeuristicAudit:
        """What `audit_heuristic` would give for a sum of these features."""
        solved = self._solved
        guesses = heuristic.of_many(self._measurements, win_value(solved.start))
        *_, liked = islice(self._horizon.favourites(guesses, solved.choices), self._depth)
        at_roots = guesses[: len(solved.nodes)]
        return HeuristicAudit(heuristic.__name__, solved, at_roots, {self._depth: liked})
