"""The work of a search against its depth, and against its cache's room and policy."""

from functools import partial

import pytest
from matplotlib.figure import Figure

from tests.search.games import Nim
from ttt import Position, Rules, analysis, plots
from ttt.analysis.searching import yardsticks
from ttt.search import Cache, Tree, limits, run

CONNECT_FOUR = Rules((6, 7), 4, gravity=True).start()
OPENED = Position.parse("X../.O./...")
POLICIES = ["newest", "lru", "deepest"]
PRUNED = {"pruned": {"prune": True}}


def drawn(plot, result):
    figure = Figure(layout="constrained")
    ax = plot(result, ax=figure.subplots())
    figure.draw_without_rendering()
    return ax


def heights(ax):
    return {line.get_label(): list(line.get_ydata()) for line in ax.lines}


def test_a_row_for_each_search_and_depth():
    searches = {"_pruned $": {"prune": True}, "mine": partial(run, prune=True, deepen=True)}
    result = analysis.compare("connect four", searches, depths=[3, 1, 2])
    pruned, deepened = (
        [run(CONNECT_FOUR, prune=True, depth=n, deepen=deepen).stats.visits for n in (1, 2, 3)]
        for deepen in (False, True)
    )
    assert list(result.table.index) == [(name, n) for name in searches for n in (1, 2, 3)]
    assert result.table["visits"].tolist() == pruned + deepened
    above, below = drawn(plots.compare, result).figure.axes
    assert list(heights(above).values()) == [[8, 57, 400], [8, 21, 76], pruned, deepened]
    assert heights(below)["plain minimax"] == [7, 7, 7]
    assert len(above.get_legend().get_texts()) == 4
    assert "<img" in result._repr_html_()


@pytest.mark.parametrize("root", [OPENED, Nim((2, 3))])
def test_the_upper_yardstick_is_what_minimax_visits(root):
    result = analysis.compare(root, {"plain": {}}, depths=range(1, 9), heuristic=lambda _: 0)
    counted = result.yardsticks.loc["plain minimax"]
    assert counted.to_numpy().tolist() == result.table[["visits", "branching"]].to_numpy().tolist()


@pytest.mark.parametrize(("depth", "branching"), [(1, 5), (4, 3), (5, 2)])
def test_the_lower_is_what_perfect_ordering_visits_in_an_even_tree(depth, branching):
    tree = Tree.random(depth, branching, seed=1, leaves=(0, 10**9))
    result = analysis.compare(tree, {"best": {"prune": True, "order": True}}, depths=[depth])
    assert result.yardsticks["visits"]["best case", depth] == result.table["visits"]["best", depth]


def test_what_is_too_large_is_left_out_and_said(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VISITS", 200)
    monkeypatch.setattr(yardsticks, "MAX_OPENED", 10)
    result = analysis.compare(CONNECT_FOUR, {"plain": {}, **PRUNED}, depths=[2, 3])
    assert result.table["visits"].isna().tolist() == [False, True, False, False]
    assert list(result.yardsticks.index.unique("depth")) == [2]
    assert "plain\n(too large from depth 3)" in heights(drawn(plots.compare, result))
    assert "too large</td>" in result._repr_html_()
    assert len(drawn(plots.compare, analysis.compare(CONNECT_FOUR, PRUNED, depths=[3])).lines) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"depths": [1], "depth": 2}, "Leave out depth"),
        ({"depths": [1], "searches": {"own": {"depth": 2}}}, "Leave out depth"),
        ({"depths": 4}, "must be a list"),
        ({"depths": [0]}, "Each depth"),
        ({"depths": [10**9]}, "200 at most"),
        ({"depths": [1], "searches": {"own": lambda node: 0}}, "depth"),
    ],
)
def test_other_depths_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.compare(OPENED, **arguments)


def test_a_row_for_each_policy_and_capacity():
    table = analysis.cache_capacity(OPENED, [200, 20], policies=POLICIES, prune=True)
    visits = {
        policy: [run(OPENED, prune=True, cache=Cache(n, policy)).stats.visits for n in (20, 200)]
        for policy in POLICIES
    }
    assert {policy: table.loc[policy, "visits"].tolist() for policy in POLICIES} == visits
    assert table.loc["lru"].equals(analysis.cache_capacity(OPENED, [20, 200], prune=True))
    assert visits.items() <= heights(drawn(plots.cache_capacity, table)).items()
    with pytest.raises(ValueError, match="policies must be a list"):
        analysis.cache_capacity(OPENED, policies="lru")


@pytest.mark.parametrize("policy", POLICIES)
def test_a_history_keeps_to_its_capacity(policy):
    table = analysis.cache_history("2x3 k=3", matches=4, seed=0, capacity=30, policy=policy)
    assert 25 < table["size"].max() <= 30
    assert 0 < table["evictions"].sum() <= table["misses"].sum() - table["size"].iloc[-1]
    above, below = drawn(plots.cache, table).figure.axes
    assert "capacity: 30" in [text.get_text() for text in above.texts]
    assert heights(below)["evictions"] == table["evictions"].tolist()
