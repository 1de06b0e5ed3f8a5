"""`fit_heuristic`: the weights that bring a sum of features nearest to the true values."""

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ttt.analysis.evaluation.audit_heuristic import audit_of, usual_heuristic
from ttt.analysis.evaluation.horizon import Numbers
from ttt.analysis.evaluation.truth import Positions, Solved, solved_positions
from ttt.analysis.evaluation.weighted_sum import Features, WeightedSum, check_features, measure_all
from ttt.analysis.intervals import errors_to_reach, share_interval
from ttt.checks import quote, seeded
from ttt.drawing.numbers import percent
from ttt.node import ByNode, canonical

USUAL_SAMPLE = 1000
HELD_OUT = 1 / 3
TRIAL_DEPTH = 2  # Of the search that tries the fit beside the game's own heuristic.
LEAST_FOR_A_FEATURE = 5  # Positions. With fewer its interval would mean little.
ROUNDING = 1e-9


class Fit(WeightedSum):
    """A heuristic, and what is known of it.

    table:     each feature's `weight`, its 95% interval from `low` to `high`, and the feature's
               `spread`: its standard deviation
    held_out:  the positions that it was not fitted to, from which come these:
    accuracy:  the share of those won or lost in which its guess has the right sign
    versus:    its blunders against those of the game's own heuristic
    """

    def __init__(self, features: Features, solved: Solved, seed: int | None, depth: int) -> None:
        fitted_classes, held_rows = _split(solved, seed, len(features))
        self.table = _weigh(features, solved, fitted_classes)
        super().__init__(features, self.table["weight"], "fit")
        self.board, self.fitted_count = solved.about, sum(map(len, fitted_classes))

        held = solved.part(held_rows, f"{solved.about}; the {len(held_rows):,} held out")
        audit = audit_of(self, "the fit", held, [depth])
        self.held_out = list(held.nodes)
        self.versus = audit.against(audit_of(*usual_heuristic(solved.start), held, [depth]))
        decided = audit.estimates[audit.estimates["value"] != 0]
        self.accuracy = float((decided["estimate"] * decided["value"] > 0).mean())
        self._decided_count = len(decided)

    @property
    def outcome(self) -> str:
        row, rival = self.versus.by_depth.iloc[0], self.versus.second
        if not row["is_clear"]:
            return f"It is not shown to beat {rival}."
        return f"It beats {rival}." if row["difference"] < 0 else f"It is worse than {rival}."

    @property
    def verdict(self) -> str:
        """How it does on the positions that were held out."""
        where = f"Of {len(self.held_out):,} positions that it was not fitted to"
        if not self._decided_count:
            return f"{where}, all are draws.\n{self.versus}\n{self.outcome}"
        low, high = share_interval(self.accuracy, self._decided_count)
        accuracy = (
            f"{where}, {self._decided_count:,} are won or lost. It names the winner in "
            f"{percent(self.accuracy)} of those (95% interval {percent(low)} to {percent(high)})."
        )
        return f"{accuracy}\n{self.versus}\n{self.outcome}"

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.verdict}"

    def _repr_html_(self) -> str:
        table = self.table.to_html(float_format="{:.3g}".format, border=0, index_names=False)
        verdict = escape(self.verdict).replace("\n", "<br>")
        return f"<p><b>A fit</b> to {escape(self.board)}</p>{table}<p>{verdict}</p>"


def fit_heuristic(
    features: Features,
    rules: Positions = None,
    *,
    sample: int | None = None,
    plies: Iterable[int] | None = None,
    seed: int | None = 0,
) -> Fit:
    """Weigh `features`, each a function of a position, against the true values.

    The positions are those of `audit_heuristic`; in a game larger than 3x3, 1,000 by default.
    A third of them are held out, to try the result on.
    """
    check_features(features)
    solved = solved_positions(rules, sample, plies, seed, usual_sample=USUAL_SAMPLE)
    return Fit(features, solved, seed, TRIAL_DEPTH)


def least_squares(measurements: Numbers, values: Numbers, classes: Any) -> tuple[Numbers, Numbers]:
    """The weights, and how far each one's 95% interval reaches. A row is a position.

    Errors differ in size from one position to the next, and a class of twins shares one. So the
    interval rests on the errors themselves: White's sandwich, with the HC3 correction.
    """
    from scipy.linalg import pinv

    influence = pinv(measurements)  # Of each position's value on each weight.
    weights = influence @ values
    leverage = pd.Series((measurements * influence.T).sum(axis=1)).groupby(classes).transform("sum")
    # Each error as it would be had the fit not seen that class.
    others_share = 1 - leverage.to_numpy()
    is_alone = others_share < ROUNDING  # It alone sets a weight, so its error cannot be seen.
    errors = (values - measurements @ weights) / np.where(is_alone, 1, others_share)
    pulls = pd.DataFrame((influence * errors).T).groupby(classes).sum().to_numpy()
    standard_errors = np.sqrt((pulls**2).sum(axis=0))
    standard_errors[(abs(influence[:, is_alone]) > ROUNDING).any(axis=1)] = np.inf
    return weights, errors_to_reach(len(pulls) - len(weights)) * standard_errors


def _split(solved: Solved, seed: int | None, features: int) -> tuple[list[list[int]], list[int]]:
    """The rows to fit, by class, and those to hold out. No twin of one is among the others."""
    twins = ByNode[list[int]]()
    for row, node in enumerate(solved.nodes):
        twins.setdefault(canonical(node), []).append(row)
    classes = list(twins.values())
    if len(classes) < (needed := LEAST_FOR_A_FEATURE * features):
        raise ValueError(
            f"This fit needs {needed} different positions or more, and has {len(classes)}. "
            "Give it more positions, or fewer features."
        )
    seeded(seed).shuffle(classes)
    held = round(HELD_OUT * len(classes))
    # Twins are one piece of evidence, so one alone of them is tried.
    return classes[held:], sorted(rows[0] for rows in classes[:held])


def _weigh(features: Features, solved: Solved, classes: list[list[int]]) -> pd.DataFrame:
    rows = [row for twins in classes for row in twins]
    measurements = measure_all(features, [solved.nodes[row] for row in rows]).T
    sizes = abs(measurements).max(axis=0)
    numbers = np.repeat(range(len(classes)), list(map(len, classes)))
    _check_each_adds_something(list(features), measurements, sizes)
    # On one scale, or rounding would drown a feature that is far smaller than another.
    weights, reach = least_squares(measurements / sizes, solved.values[rows], numbers)
    weights, reach = weights / sizes, reach / sizes
    table = {"weight": weights, "low": weights - reach, "high": weights + reach}
    names = pd.Index(features, name="feature")
    return pd.DataFrame({**table, "spread": measurements.std(axis=0)}, names)


def _check_each_adds_something(names: list[str], measurements: Numbers, sizes: Numbers) -> None:
    for count, name in enumerate(names, 1):
        if not sizes[count - 1]:
            fault = "is 0"
        elif np.linalg.matrix_rank(measurements[:, :count] / sizes[:count]) < count:
            fault = f"is a weighted sum of {quote(names[: count - 1])}"
        else:
            continue
        raise ValueError(
            f"The feature {quote(name)} {fault} in all {len(measurements):,} positions of the fit, "
            "so it has no weight of its own. Leave it out, or give more positions."
        )
