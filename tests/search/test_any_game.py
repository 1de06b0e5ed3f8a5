import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import xor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import ttt
from tests.search.games import Coins, Nim
from ttt.search import Cache, Tree, run, textbook

SWITCHES = ("prune", "cache", "symmetry", "order", "trace")
OPTIONS = [dict(zip(SWITCHES, on, strict=True)) for on in product([False, True], repeat=5)]
EMPTY = ttt.Rules(3).start()


@pytest.mark.parametrize("heaps", [(1, 2, 3), (2, 2), (1, 4), (3,)])
def test_nim_is_won_exactly_when_its_heaps_do_not_cancel(heaps):
    for options in OPTIONS:
        result = run(Nim(heaps), **options)
        assert result.value == (1 if reduce(xor, heaps) else -1)
        assert result.value < 0 or reduce(xor, Nim(heaps).after(result.move).heaps) == 0


def lead(coins):
    if coins.is_over:
        return coins.lead
    return (max if coins.turn == 1 else min)(lead(coins.after(move)) for move in coins.moves)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=6))
def test_a_side_may_move_twice_running(row):
    root = Coins(tuple(row))
    for options in OPTIONS:
        result = run(root, **options)
        assert result.value == lead(root) == lead(root.after(result.move))


def test_a_depth_limit_is_right_where_a_node_recurs_at_another_depth():
    def sticks(node):
        return sum(node.heaps) / 100

    cache = Cache()
    for depth, heaps in product(range(5), [(3, 4), (2, 4), (7,)]):
        limited = {"depth": depth, "heuristic": sticks}
        assert run(Nim(heaps), cache=cache, **limited).value == run(Nim(heaps), **limited).value
    with pytest.raises(ValueError, match=r"Nim has no guess\(\)"):
        run(Nim((5,)), depth=2)


def test_any_game_is_drawn_and_stepped_through():
    for root, ending in [(Nim((1, 2)), "play (1, 1)"), (Coins((2, 1, 5)), "play &lt;left&gt;")]:
        for answers in (True, False):
            assert ttt.plots.tree(root, answers=answers, ax=Figure().add_subplot()).patches
        stepper = ttt.step_through(root, prune=True)
        for step in range(len(stepper.trace)):
            stepper.go_to(step)
        assert ending in stepper.sentence.value


@pytest.mark.parametrize("call", [run, ttt.step_through, ttt.plots.tree])
def test_an_object_that_does_not_fit_is_told_what_it_lacks(call):
    members = {"turn": 1, "moves": [1], "after": id, "is_over": False}
    with pytest.raises(ValueError, match=r"it lacks utility\."):
        call(SimpleNamespace(**members))
    with pytest.raises(ValueError, match="it lacks __hash__"):
        call(SimpleNamespace(**members, utility=0))
    with pytest.raises(ValueError, match=r"Odd\.is_over is a method"):
        call(type("Odd", (Nim,), {"is_over": lambda self: False})((1,)))


def test_a_game_that_never_ends_is_refused():
    endless = type("Endless", (Coins,), {"after": lambda self, move: self._replace()})
    with pytest.raises(ValueError, match="play goes on past"):
        run(endless((1,)))


@pytest.mark.parametrize("call", [run, ttt.search.mcts, ttt.step_through])
@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moves": (None, "left")}, "None as a move"),
        ({"moves": (["left"],)}, "not hashable"),
        ({"after": lambda self, move: None}, "must return a new node"),
        ({"after": lambda self, move: self}, "must return a new node"),
        ({"after": lambda self, move: self._replace(turn=self.turn + 1)}, "two sides"),
        ({"turn": "CHANCE", "after": lambda self, move: self._replace(row=())}, "no chance nodes"),
    ],
)
def test_a_game_that_would_get_a_wrong_value_is_refused(call, members, words):
    with pytest.raises(ValueError, match=words):
        call(type("Odd", (Coins,), members)((1, 2, 3)))


def test_only_a_board_is_asked_who_won():
    end = type("End", (Coins,), {"winner": 0, "picture": EMPTY})((), lead=3)
    game = type("Start", (Coins,), {"after": lambda self, move: end})((3,))
    assert "is worth 3 to MAX" in ttt.step_through(game).story[1].sentence
    sampled = ttt.search.mcts(game, playouts=1, trace=True)
    assert "1 gets 3" in ttt.step_through(sampled).story[2].sentence


@given(st.integers(0, 999), st.integers(-1, 20), st.integers(1, 9))
def test_alpha_beta_obeys_its_inequalities(seed, alpha, width):
    tree = Tree.random(3, 3, seed=seed)
    beta = alpha + width
    true, _ = textbook.minimax(tree)
    best, _ = textbook.alpha_beta(tree, alpha=alpha, beta=beta)
    assert true <= best <= alpha or alpha < best == true < beta or beta <= best <= true


def test_a_heuristic_need_not_be_hashable():
    @dataclass
    class Weighted:
        weights: list

        def __call__(self, position):
            return self.weights[0] * ttt.search.open_lines(position)

    cache = Cache()
    values = [run(EMPTY, depth=2, cache=cache, heuristic=Weighted([w])).value for w in (1, 3)]
    assert values == [1, 3]


def test_threads_can_share_a_bounded_cache():
    cache, usual = Cache(3), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            values = list(pool.map(lambda _: run(Nim((2, 3, 4)), cache=cache).value, range(4)))
    finally:
        sys.setswitchinterval(usual)
    copy = pickle.loads(pickle.dumps(cache))
    assert (values, len(copy), copy.hits) == ([1] * 4, 3, cache.hits)
