"""The table of any game, against the boards' own, published figures and a naive oracle."""

import random
from typing import NamedTuple

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ttt
from tests.oracle import GraphOracle
from tests.search.games import Coins, Nim, graph_game
from ttt.checks import TooLargeError
from ttt.engine import forget
from ttt.engine.boards.tables import whole_game
from ttt.engine.general import graphs
from ttt.engine.general.listing import general_table
from ttt.node import move_name
from ttt.starts import as_start
from ttt.work import Watch, watching


@pytest.mark.parametrize(
    "rules", [ttt.Rules(3), pytest.param(ttt.Rules((3, 4)), marks=pytest.mark.slow)], ids=str
)
def test_it_agrees_with_a_boards_own_table(rules):
    general, own = general_table(rules.start()), whole_game(rules)
    assert len(general.graph) == own.classes.twins.sum()
    assert all(general.outcomes(node) == own.outcomes(node) for node in general.graph.nodes)


@pytest.mark.parametrize(
    ("name", "plies", "winning", "others"),
    [
        ("notakto", 6, {"b2"}, -100),
        ("wild", 7, {"b2=X", "b2=O"}, 0),
        pytest.param("disappearing", 13, {"b1", "a2", "c2", "b3"}, 0, marks=pytest.mark.slow),
    ],
)
def test_the_first_player_wins_a_variant(name, plies, winning, others):
    start = as_start(name)
    outcomes = {move_name(start, move): each for move, each in ttt.evaluate(start).items()}
    assert {(outcomes[move].value, outcomes[move].plies) for move in winning} == {(100, plies)}
    assert max(outcomes[move].value for move in outcomes.keys() - winning) == others
    assert {move_name(start, move) for move in ttt.players.best(start)} == winning


def random_graph(seed):
    chance = random.Random(seed)
    spots = range(chance.randint(2, 9))
    edges = [chance.choices(spots, k=chance.choice([0, 1, 2, 3] if at else [2])) for at in spots]
    return (
        edges,
        chance.choices("AB", k=len(spots)),
        chance.choices([-3, -1, 0, 0.5, 3], k=len(spots)),
    )


@given(st.integers(0, 10**6))
@example(1706)  # The loser could last longer, but only by losing more.
def test_random_graphs_with_cycles_and_double_moves(seed):
    graph = random_graph(seed)
    oracle = GraphOracle(*graph)
    for node in general_table(graph_game(*graph)).graph.nodes:
        assert ttt.solve(node).value == oracle.value(node.at)
        found = {move: (each.value, each.plies) for move, each in ttt.evaluate(node).items()}
        assert found == oracle.outcomes(node.at)


@given(st.integers(0, 10**6), st.sampled_from(["best", "minimax"]))
def test_a_winner_always_makes_progress(seed, player):
    start = graph_game(*random_graph(seed))
    if ttt.solve(start).value > 0:
        assert ttt.analysis.odds(player, "best", start).x_wins == 1
        assert ttt.analysis.odds(player, "random", start).x_wins == 1


def test_a_search_of_a_game_that_repeats_points_to_solve():
    endless = graph_game([[1], [0]], "AB", [0, 0])
    with pytest.raises(ValueError, match=r"ttt\.solve takes such a game"):
        ttt.search.run(endless)
    assert ttt.solve(endless).value == 0


def test_margins_are_spoken():
    assert str(ttt.evaluate(Coins((1, 5, 2)))["right"]) == "win by 6 in 3"


class Counting(NamedTuple):
    number: int = 0
    turn = property(lambda self: "AB"[self.number.bit_length() % 2])
    moves, is_over, utility = (0, 1), False, 0

    def after(self, bit):
        return Counting(2 * self.number + 1 + bit)


def test_past_the_limit_it_refuses_and_best_estimates(monkeypatch):
    monkeypatch.setattr(graphs, "MAX_POSITIONS", 5_000)
    monkeypatch.setattr("ttt.engine.general.proving.LONG_LOOK", 2_000)
    with pytest.raises(TooLargeError, match=r"(more than|over) 5,000 positions"):
        ttt.solve(Counting())
    with watching(Watch()) as watch:
        assert set(ttt.players.best(Counting(), nodes=500)) <= {0, 1}
    assert watch.remark.startswith("estimated")
    forget()


@pytest.mark.parametrize("player", ["best", "minimax", "alpha_beta", "mcts"])
def test_every_searching_player_takes_the_last_stick(player):
    assert getattr(ttt.players, player)(Nim((0, 3))) == ((1, 3),)


def test_alpha_beta_offers_every_tie():
    empty = ttt.Rules(3).start()
    assert ttt.players.alpha_beta(empty, 2) == (4,)
    assert ttt.players.alpha_beta(empty, 2, heuristic=lambda node: 0) == tuple(range(9))
    assert ttt.players.alpha_beta(empty.after(4), 9) == (0, 2, 6, 8)
    assert ttt.players.alpha_beta(empty.after(0), seconds=30) == (4,)
