"""`run(deepen=True)`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt
from tests.search.games import Coins, Nim
from ttt import Position, Rules
from ttt.checks import TooLargeError
from ttt.search import Tree, run

FOUR = Rules(4).start()
OPTIONS = st.fixed_dictionaries(
    dict.fromkeys(["prune", "cut_on_tie", "cache", "symmetry", "order"], st.booleans())
)
ROOTS = [
    Position.parse("X../.O./..X"),
    Position.parse("XO./.X./..."),
    Rules((3, 4), 3, gravity=True).start(),
    Tree(Tree.random(4, 2, seed=1).tolist(), turns=("MAX", "CHANCE", "MIN")),
    Coins((3, 2, 7, 4, 1)),
    Nim((1, 3)),
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(ROOTS), st.integers(0, 4), OPTIONS)
def test_it_finds_the_value_of_one_search_and_counts_every_depth(root, depth, options):
    options = {**options, "depth": depth, "heuristic": None if hasattr(root, "guess") else len}
    once, deepened = run(root, **options), run(root, **options, deepen=True, trace=True)
    assert (deepened.value, deepened.proved) == (once.value, once.proved)
    assert len(deepened.trace.visited) == deepened.stats.visits
    assert [each.limit.depth for each in deepened.trace.shallower] == list(range(1, depth))


def test_without_pruning_it_costs_the_sum_of_its_depths():
    alone = [run(FOUR, depth=depth).stats.visits for depth in (1, 2, 3)]
    assert run(FOUR, depth=3, deepen=True).stats.visits == sum(alone)


def test_each_depth_tries_the_best_move_of_the_last_one_first():
    trace = run(FOUR.after(0), depth=4, prune=True, deepen=True, trace=True).trace
    for before, after in zip(trace.shallower, [*trace.shallower[1:], trace], strict=True):
        assert after.root.moves[0] == before.root.best_move != 1
    before = trace.shallower[-1].root
    reply = before.children[before.moves.index(before.best_move)]
    assert trace.root.children[0].moves[0] == reply.best_move


def test_it_pays_for_itself():
    once = run(FOUR, depth=5, prune=True).stats.visits
    assert run(FOUR, depth=5, prune=True, deepen=True).stats.visits < 0.8 * once


def test_with_no_depth_it_goes_to_the_end_and_keeps_the_quickest_win():
    position = Position.parse("X../X.O/..O")
    outcomes = ttt.evaluate(position)
    deepened = run(position, prune=True, deepen=True)
    assert deepened.proved
    assert outcomes[deepened.move].plies == 1 < outcomes[run(position, prune=True).move].plies


def test_what_it_cannot_do_is_refused_before_any_work():
    with pytest.raises(ValueError, match="needs a depth to stop at"):
        run(Nim((2, 2)), deepen=True, heuristic=len)
    with pytest.raises(ValueError, match="needs a guess"):
        run(Nim((2, 2)), deepen=True, depth=3)
    with pytest.raises(TooLargeError, match="would run past"):
        run(Rules(5).start(), deepen=True, heuristic=lambda _: 1 / 0)
