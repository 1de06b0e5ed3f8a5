from itertools import product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.cases import random_position, unfinished
from ttt import Position, Rules
from ttt.search import Cache, Tree, limits, open_lines, run
from ttt.search.outcomes import move_outcomes
from ttt.work import Cancelled, Watch, watching

EMPTY = Rules(3).start()
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
PRUNINGS = [{}, {"prune": True}, {"prune": True, "cut_on_tie": False}]
COMBINATIONS = [
    {**pruning, "symmetry": symmetry, "order": order}
    for pruning, symmetry, order in product(PRUNINGS, [False, True], [None, True])
]


def assert_true_answer(position, **options):
    result = run(position, **options)
    assert result.value == oracle.value_of(position), position
    assert oracle.outcomes_of(position)[result.move][0] == result.value, position


@pytest.mark.parametrize(
    ("options", "visits", "entries"),
    [
        ({}, 549_946, 0),
        ({"cache": True}, 16_168, 5_478),
        ({"cache": True, "symmetry": True}, 2_271, 765),
        ({"prune": True}, 18_297, 0),
        ({"prune": True, "cut_on_tie": False}, 146_120, 0),
    ],
)
def test_visit_counts(options, visits, entries):
    result = run(EMPTY, **options)
    assert (result.value, result.stats.visits, result.stats.cache_size) == (0, visits, entries)


@pytest.mark.parametrize("options", COMBINATIONS, ids=str)
@pytest.mark.parametrize("kind", ["fresh", "shared", "tiny"])
@pytest.mark.slow
def test_every_combination_is_right_on_every_position(options, kind):
    kept = Cache(7 if kind == "tiny" else None)
    for position in unfinished():
        assert_true_answer(position, cache=True if kind == "fresh" else kept, **options)
    assert kind != "tiny" or (len(kept) == 7 and kept.evictions > 0)


@pytest.mark.parametrize("options", [c for c in COMBINATIONS if not c["symmetry"]], ids=str)
def test_without_a_cache_a_sample_is_right(options):
    for position in unfinished()[5::23]:
        assert_true_answer(position, **options)


def test_one_cache_can_serve_every_option_and_board():
    cache = Cache()
    boards = [Rules(3), Rules(3, misere=True), Rules(3, 2), Rules((1, 9), 3), Rules("2x2x2")]
    for seed in range(600):
        position = random_position(boards[seed % 5], 2 + seed % 3, seed)
        if not position.is_over:
            run(position, cache=cache, depth=1 + seed % 2, symmetry=bool(seed % 3))
            assert_true_answer(position, cache=cache, **COMBINATIONS[seed % len(COMBINATIONS)])


@pytest.mark.parametrize("options", COMBINATIONS, ids=str)
def test_a_depth_limit_gives_the_same_value_under_every_option(options):
    cache = Cache()
    for position, depth in product(unfinished()[::97], [3, 1, 2]):
        result = run(position, depth=depth, cache=cache, **options)
        assert result.value == run(position, depth=depth).value
        assert -run(position.after(result.move), depth=depth - 1).value == result.value


def test_open_lines_at_depth_two():
    values = [-run(EMPTY.after(cell), depth=1, heuristic=open_lines).value for cell in (4, 0, 1)]
    assert values == [1, -1, -2]
    result = run(EMPTY, depth=2, heuristic=open_lines)
    assert (result.value, result.move, result.proved) == (1, 4, False)


def test_a_win_within_the_depth_limit_is_proved():
    assert run(Position.parse("XX./OO./..."), depth=1).proved


def test_a_heuristic_that_outweighs_a_win_is_refused():
    with pytest.raises(ValueError, match="outweighs a win"):
        run(EMPTY, depth=2, heuristic=lambda position: 100)


def test_the_textbook_tree():
    result = run(Tree(TEXTBOOK), prune=True, trace=True)
    skipped = [v.node.after(move).leaf for v in result.trace.root.children for move in v.pruned]
    assert (result.value, result.move, skipped, result.stats.cutoffs) == (3, 0, [4, 6], 1)


def naive(tree, is_max=True):
    if not isinstance(tree, list):
        return tree
    return (max if is_max else min)(naive(branch, not is_max) for branch in tree)


LEAVES = st.one_of(st.integers(-3, 3), st.floats(allow_nan=False), st.sampled_from([inf, -inf]))
TREES = st.recursive(LEAVES, lambda inner: st.lists(inner, min_size=1, max_size=4), max_leaves=25)


@given(st.lists(TREES, min_size=1, max_size=4))
def test_any_ragged_tree(nested):
    tree, cache = Tree(nested), Cache()
    for options, kept in product(COMBINATIONS, [False, cache]):
        result = run(tree, cache=kept, **options)
        assert result.value == naive(nested) == naive(nested[result.move], is_max=False)


def test_random_trees_follow_their_seed():
    assert Tree.random(3, 3, seed=1).tolist() == Tree.random(3, 3, seed=1).tolist()
    assert Tree.random(3, 3, seed=1).tolist() != Tree.random(3, 3, seed=2).tolist()


def test_a_depth_limit_on_a_tree_averages_what_is_below():
    assert run(Tree([[1, 9], [4, 4]]), depth=1).value == 5


def test_the_deepest_allowed_tree_can_be_searched_and_a_deeper_one_is_refused():
    nested = 7
    for _ in range(64):
        nested = [nested]
    assert run(Tree(nested), prune=True, cache=True, order=True, trace=True, depth=63).value == 7
    with pytest.raises(ValueError, match="64 levels"):
        Tree([nested])


@pytest.mark.parametrize(
    ("nested", "cause"),
    [([], "neither"), ([1, "2"], "'2'"), ([float("nan")], "nan"), ([[0] * 999] * 999, "200,000")],
    ids=["empty", "text", "nan", "huge"],
)
def test_bad_trees(nested, cause):
    with pytest.raises(ValueError, match=cause):
        Tree(nested)


def test_the_trace_is_the_search_that_ran():
    result = run(EMPTY, prune=True, symmetry=True, trace=True)
    trace, stats = result.trace, result.stats
    visits = set(trace.steps)
    assert len(trace) == 2 * len(visits) == 2 * stats.visits
    assert trace.stats_at(len(trace) - 1) == stats == run(EMPTY, prune=True, symmetry=True).stats
    assert sum(bool(visit.pruned) for visit in visits) == stats.cutoffs
    assert sum(visit.source in ("cache", "twin") for visit in visits) == stats.cache_hits
    for visit in visits:
        truth = oracle.value_of(visit.node)
        holds = {"exact": truth == visit.value, "lower": truth >= visit.value}
        assert holds.get(visit.bound, truth <= visit.value)


def test_distances_count_from_each_position():
    cache = Cache()
    for position in unfinished()[::3]:
        found = {move: (o.value, o.plies) for move, o in move_outcomes(position, cache).items()}
        assert found == oracle.outcomes_of(position)


@pytest.mark.parametrize(
    ("rules", "options", "advice"),
    [
        (Rules(4), {}, "prune=True, cache=True"),
        (Rules(25, 5), {"prune": True, "cache": True}, "symmetry=True, order=True, or limit it"),
        (Rules((625,), 625), {"prune": True, "symmetry": True, "order": True}, "depth="),
    ],
)
def test_a_hopeless_search_says_what_would_work(rules, options, advice):
    with pytest.raises(ValueError, match=advice):
        run(rules.start(), **options)


def test_a_search_that_outgrows_the_limit_stops_and_leaves_its_cache_sound(monkeypatch):
    cache = Cache()
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="passed 1,000 visits"):
        patch.setattr(limits, "MAX_VISITS", 1000)
        run(EMPTY, cache=cache, prune=True)
    for position in unfinished()[::11]:
        assert_true_answer(position, cache=cache)


def test_a_cancelled_search_stops():
    with watching(Watch(cancelled=True)), pytest.raises(Cancelled):
        run(EMPTY)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"depth": -1}, "depth must be"),
        ({"cache": {}}, "cache must be"),
        ({"order": "centre"}, "order must be"),
        ({"order": lambda position: position.moves[1:]}, "each of the moves"),
        ({"depth": 1, "heuristic": lambda position: None}, "must be a number"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        run(EMPTY, **options)
