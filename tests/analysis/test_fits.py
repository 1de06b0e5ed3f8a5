"""Weighted sums of features, and fitting their weights."""

import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure

from tests import oracle
from ttt import Position, Rules, plots
from ttt.analysis import fit_heuristic, weighted_sum
from ttt.analysis.evaluation.fit_heuristic import least_squares
from ttt.search import open_lines, run


def centre(position):
    return {None: 0, position.turn: 1}.get(position[4], -1)


FEATURES = {"lines": open_lines, "$centre{$": centre}


@pytest.fixture(scope="module")
def fit():
    return fit_heuristic(FEATURES, sample=300)


def test_the_truth_gets_all_the_weight_whatever_its_scale():
    features = {"truth": lambda at: oracle.value_of(at) * 1e-12, "lines": open_lines}
    fit = fit_heuristic(features, sample=60)
    assert fit.weights["truth"] == pytest.approx(1e12) and abs(fit.weights["lines"]) < 1e-9
    assert fit.accuracy == 1


def test_it_is_tried_on_positions_that_it_has_not_seen_nor_their_twins():
    asked = []
    fit = fit_heuristic({"lines": lambda at: asked.append(at) or open_lines(at)}, "2x4 k=3")
    fitted = {position.canonical()[0] for position in asked[: fit.fitted_count]}
    assert fit.held_out and not fitted & {position.canonical()[0] for position in fit.held_out}


def test_accuracy_is_the_share_of_winners_named(fit):
    signs = [fit(at) * oracle.value_of(at) > 0 for at in fit.held_out if oracle.value_of(at)]
    assert fit.accuracy == np.mean(signs)


def test_it_says_when_it_does_not_beat_open_lines():
    assert "It is not shown to beat open_lines." in repr(fit_heuristic({"same": open_lines}))
    assert "It is worse than open_lines." in repr(fit_heuristic({"tempo": lambda at: 1}))


def test_a_fit_works_in_any_search_and_in_another_process(fit):
    position = Position.parse("X../.O./...")
    assert pickle.loads(pickle.dumps(fit))(position) == fit(position)
    assert fit(position) == pytest.approx(
        sum(fit.weights[n] * f(position) for n, f in FEATURES.items())
    )
    huge = weighted_sum(FEATURES, 1e6 * fit.weights)
    moves = [run(position, depth=2, heuristic=guess).move for guess in (huge, fit)]
    assert moves[0] == moves[1]


def test_the_weights_intervals_cover_the_truth_95_times_in_100():
    chance, covered = np.random.default_rng(0), []
    for _ in range(400):
        features = chance.normal(size=(60, 2))
        values = features @ [2, 0] + chance.normal(size=60) * (0.3 + abs(features[:, 0]))
        twins = np.repeat(range(60), 2)  # Each comes twice, which is no more evidence.
        weights, reach = least_squares(features[twins], values[twins], twins)
        covered.append(abs(weights - [2, 0]) <= reach)
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.03)


def test_the_figure_has_each_weight_and_the_verdict(fit):
    figure = Figure(layout="constrained")
    ax = plots.fit_heuristic(fit, ax=figure.subplots())
    figure.draw_without_rendering()
    assert f"{fit.weights['lines']:.3g}" in ax.get_yticklabels()[0].get_text()
    assert "open_lines" in ax.get_xlabel()


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ([open_lines], "Name each feature"),
        ({"a": 3}, "'a' must be a function"),
        ({"a": lambda at: 1 / (at.ply - 4)}, r"'a' raised ZeroDivisionError for [XO./]{11}"),
        ({"a": lambda at: None}, r"'a' gave None for [XO./]{11}"),
        ({"a": lambda at: float("inf")}, "finite number"),
        ({"a": lambda at: 0}, "'a' is 0 in all"),
        ({"a": centre, "b": lambda at: -2 * centre(at)}, r"'b' is a weighted sum of \['a'\]"),
        (dict.fromkeys("abcdefghijklmnop", centre), "needs 80 different positions"),
    ],
)
def test_refusals(features, message):
    with pytest.raises(ValueError, match=message):
        fit_heuristic(features, Rules(3), sample=60)


@pytest.mark.parametrize("weights", [[1, 2], {"lines": 1}, {"lines": 1, "$centre{$": "2"}])
def test_every_feature_needs_a_weight(weights):
    with pytest.raises(ValueError, match="a number for each"):
        weighted_sum(FEATURES, weights)
