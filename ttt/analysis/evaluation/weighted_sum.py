"""`weighted_sum`: a heuristic that is made of named features."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf, isfinite
from typing import Any

import numpy as np
import pandas as pd

from ttt.analysis.evaluation.horizon import Numbers
from ttt.checks import is_number, quote, without_numpy
from ttt.node import Heuristic, Node, text_of, win_value
from ttt.work import progress

# As shares of a win. Up to the first a sum is left as it is, and it never passes the second.
UNBENT, CEILING = 0.9, 0.99

Features = Mapping[str, Heuristic]


class WeightedSum:
    """A heuristic. Its largest sums are bent short of a win, in order, so any search takes it."""

    def __init__(self, features: Features, weights: Iterable[float], name: str) -> None:
        self.features, self._weights = dict(features), [float(weight) for weight in weights]
        self.__name__ = name

    @property
    def weights(self) -> "pd.Series[float]":
        return pd.Series(self._weights, pd.Index(self.features, name="feature"), name="weight")

    def __call__(self, node: Node) -> float:
        total: float = self._total(_measure(self.features, node))
        win = win_value(node)
        return total if abs(total) <= UNBENT * win else float(_bent(total, win))

    def of_many(self, measurements: Numbers, win: float) -> Numbers:
        """From the result of `measure_all`. To the last bit, it is what a call gives for each."""
        totals: Numbers = self._total(measurements)
        if win == inf:
            return totals
        are_large = abs(totals) > UNBENT * win
        totals[are_large] = _bent(totals[are_large], win)
        return totals

    def __repr__(self) -> str:
        pairs = zip(self.features, self._weights, strict=True)
        terms = " ".join(f"{'−' if w < 0 else '+'} {abs(w):.3g} × {name}" for name, w in pairs)
        return terms.removeprefix("+ ")

    def _total(self, measurements: Any) -> Any:
        # Neither sum() nor a matrix product: each rounds in its own way, and ties would differ.
        total = 0.0
        for weight, measurement in zip(self._weights, measurements, strict=True):
            total = total + weight * measurement
        return total


def weighted_sum(features: Features, weights: Mapping[str, float]) -> WeightedSum:
    """The heuristic that adds up `features`, each times the weight of its name."""
    check_features(features)
    by_name = dict(weights) if isinstance(weights, Mapping | pd.Series) else {}
    if by_name.keys() != features.keys() or not all(map(_is_finite, by_name.values())):
        raise ValueError(
            f"weights must give a number for each of {quote(list(features))}, and for no other "
            f"name, not {quote(weights)}."
        )
    return WeightedSum(features, [by_name[name] for name in features], "weighted sum")


def check_features(features: Features) -> None:
    if not isinstance(features, Mapping) or not features:
        raise ValueError(f'Name each feature, as in {{"centre": centre}}, not {quote(features)}.')
    for name, feature in features.items():
        if not isinstance(name, str):
            raise ValueError(f"A feature's name must be text, not {quote(name)}.")
        if not callable(feature):
            raise ValueError(
                f"The feature {quote(name)} must be a function of a position, not {quote(feature)}."
            )


def measure_all(features: Features, nodes: Sequence[Node]) -> Numbers:
    """A row for each feature, and a column for each position."""
    measurements = np.empty((len(features), len(nodes)))
    with progress("Measuring features", "positions", len(nodes)) as job:
        for column, node in enumerate(nodes):
            measurements[:, column] = _measure(features, node)
            job.advance()
    return measurements


def _measure(features: Features, node: Node) -> list[float]:
    measurements = []
    for name, feature in features.items():
        try:
            value = feature(node)
        except Exception as error:
            raise ValueError(
                f"The feature {quote(name)} raised {type(error).__name__} for {text_of(node)}: "
                f"{error}"
            ) from error
        if type(value) is not int and not _is_finite(value := without_numpy(value)):
            raise ValueError(
                f"The feature {quote(name)} gave {quote(value)} for {text_of(node)}. "
                "It must give a finite number, or True or False."
            )
        measurements.append(float(value))
    return measurements


def _is_finite(value: Any) -> bool:
    return isinstance(value, bool) or (is_number(value) and isfinite(value))


def _bent(total: Any, win: float) -> Any:
    room, excess = (CEILING - UNBENT) * win, abs(total) - UNBENT * win
    return np.sign(total) * (CEILING * win - room / (1 + excess / room))
