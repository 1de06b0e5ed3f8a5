"""A game of one's own gets the right answer, however it is written and whatever came before."""

import random
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ttt
from tests.oracle import GraphOracle
from tests.search.games import Coins, Nim
from ttt.analysis.strength import matches
from ttt.checks import TooLargeError
from ttt.engine.general import graphs, listing
from ttt.variants import Ultimate
from ttt.work import Watch, watching


def game_of_phases(rules):
    """A game on the graph in `rules`, read at each call. Spots 2n and 2n + 1 are equal tuples."""

    def phase(parity):
        class Phase(NamedTuple):
            half: int
            at = property(lambda self: 2 * self.half + parity)
            turn = property(lambda self: rules["turns"][self.at])
            moves = property(lambda self: range(len(rules["edges"][self.at])))
            is_over = property(lambda self: not rules["edges"][self.at])
            utility = property(lambda self: rules["utilities"][self.at])
            win_value = property(lambda self: rules["win_value"])

            def after(self, move):
                to = rules["edges"][self.at][move]
                return phases[to % 2](to // 2)

        return Phase

    phases = phase(0), phase(1)
    return phases[0](0)


def random_rules(chance):
    spots, may_cycle = range(chance.randint(2, 9)), chance.random() < 0.5
    edges = []
    for at in spots:
        targets = spots if may_cycle else spots[at + 1 :]
        count = chance.choice([0, 1, 2, 3]) if at else 2
        edges.append(chance.choices(targets, k=count) if targets else [])
    numbers = chance.choice(
        [[-3, -1, 0, 0.5, 3], [np.uint8(0), np.uint8(1), np.uint8(3)], [np.int8(-3), np.float32(3)]]
    )
    return {
        "edges": edges,
        "turns": chance.choices("AB", k=len(spots)),
        "utilities": chance.choices(numbers, k=len(spots)),
        "win_value": chance.choice([None, 3]),
        "may_cycle": may_cycle,
    }


@given(st.integers(0, 10**6))
def test_random_games_whose_rules_change_between_calls(seed):
    chance, rules = random.Random(seed), {}
    start = game_of_phases(rules)
    for _ in range(3):
        rules.update(random_rules(chance))
        oracle = GraphOracle(rules["edges"], rules["turns"], list(map(float, rules["utilities"])))
        truth, value = oracle.outcomes(0), oracle.value(0)
        keeping = {move for move, (worth, _) in truth.items() if worth == value}
        hurry = min if value > 0 else max
        plies = hurry(truth[move][1] for move in keeping) if value else None
        best = {move for move in keeping if truth[move][1] == plies}

        assert {m: (each.value, each.plies) for m, each in ttt.evaluate(start).items()} == truth
        solution = ttt.solve(start)
        assert solution.value == value and solution.move in best
        assert set(ttt.players.best(start)) == best
        assert set(ttt.players.minimax(start)) <= keeping
        assert ttt.analysis.explain(start, 0).outcome.value == truth[0][0]
        assert ttt.analysis.census(start).positions == len(oracle.reachable(0))
        assert ttt.analysis.audit("best", start, side="X").never_loses == (value >= 0)
        if value > 0:
            assert ttt.analysis.odds("best", "random", start).x_wins == 1
        if not rules["may_cycle"]:
            assert ttt.search.run(start, prune=True, cache=True).value == value
            assert set(ttt.players.alpha_beta(start, 9, heuristic=lambda _: 1e6)) == best


def sticks(rules):
    class Sticks(NamedTuple):
        left: int
        turn: str = "A"
        utility = property(lambda self: rules["last"])
        is_over = property(lambda self: self.left == 0)
        moves = property(lambda self: range(1, min(rules.get("most", 3), self.left) + 1))

        def after(self, take):
            return Sticks(self.left - take, "B" if self.turn == "A" else "A")

    return Sticks


@pytest.mark.parametrize("player", ["best", "minimax"])
def test_a_new_match_follows_the_new_rules(player):
    rules = {"last": -1}
    game = ttt.Game(sticks(rules)(22))
    controller = ttt.Controller(game, x=player, o="human")
    assert game.moves == (2,)
    rules["last"] = 1
    controller.restart()
    assert game.moves == (1,)


def test_a_match_follows_the_rules_that_a_cell_has_changed(monkeypatch):
    rules = {"last": -1}
    game = ttt.Game(sticks(rules)(23))
    controller = ttt.Controller(game)
    controller.move(1)
    rules["last"] = 1
    monkeypatch.setattr("ttt.engine.general.memory._cell_number", lambda: 2)
    controller.move(1)
    assert game.moves == (1, 2, 1, 2)


def test_one_match_and_one_analysis_list_the_game_once(monkeypatch):
    listed = []
    monkeypatch.setattr(listing, "Graph", lambda *given: listed.append(1) or graphs.Graph(*given))
    start = sticks({"last": -1})(21)
    ttt.Controller(ttt.Game(start), x="best", o="best")
    assert len(listed) == 1
    ttt.analysis.odds("best", "best", start)
    assert len(listed) == 2


def test_a_small_game_is_exact_after_a_large_one_of_its_class():
    ttt.players.best(Nim((9,) * 20), seconds=0.01)
    with watching(Watch()) as watch:
        moves = ttt.players.best(Nim((5, 7, 9, 13)), seconds=0.01)
    assert watch.remark.startswith("proved: win")
    assert set(moves) <= {(0, 2), (1, 6), (3, 2)}


def test_a_tournament_calls_no_long_game_a_draw(monkeypatch):
    start = sticks({"last": -1, "most": 1})(10_003)
    table = ttt.analysis.tournament({"a": "random", "b": "random"}, start, games=1)
    assert table.groupby("side")["wins"].sum().to_dict() == {"X": 2, "O": 0}
    monkeypatch.setattr(matches, "MAX_PLIES", 100)
    with pytest.raises(TooLargeError, match="has no result"):
        ttt.analysis.tournament({"a": "random", "b": "random"}, start, games=1)


def test_the_census_of_a_deep_game():
    games = [1, 1, 2]
    while len(games) <= 300:
        games.append(sum(games[-3:]))
    counts = ttt.analysis.census(sticks({"last": -1})(300))
    assert (counts.positions, counts.games, counts.tree_nodes) == (600, games[-1], sum(games))
    assert counts.by_ply[["x_wins", "o_wins"]].sum().sum() == games[-1]
    assert counts.by_ply["tree_nodes"].sum() == sum(games)


def test_odds_refuse_disappearing_after_few_questions():
    asked = set()

    def anything(node):
        asked.add(node)
        return node.moves

    with pytest.raises(TooLargeError, match="equations"):
        ttt.analysis.odds(anything, anything, "disappearing")
    assert len(asked) <= 2_000


# Short wins.


def test_a_short_win_under_gravity_on_a_large_board():
    position = ttt.Game("8x8 k=4 gravity", "4455").position
    solution = ttt.solve(position, seconds=20)
    assert solution.value == 100
    assert solution.move % 8 + 1 in (3, 6)
    assert ttt.solve(position.after(solution.move), seconds=20).value == -100


class Race(NamedTuple):
    """Endless, and ever wider. But three of "go" by the first side win."""

    moves_made: tuple[str, ...] = ()
    moves, utility = ("wait", "look", "go"), -1
    turn = property(lambda self: "AB"[len(self.moves_made) % 2])
    is_over = property(lambda self: self.moves_made[::2].count("go") == 3)

    def after(self, move):
        return type(self)((*self.moves_made, move))


class StatedRace(Race):
    win_value = 1


def test_a_short_win_in_a_game_that_cannot_be_listed(monkeypatch):
    assert ttt.solve(StatedRace()) == ttt.engine.Solution(1, "go")
    assert len(ttt.analysis.explain(StatedRace(), "go").line) == 5
    monkeypatch.setattr("ttt.engine.general.proving.LONG_LOOK", 2_000)
    monkeypatch.setattr(graphs, "MAX_POSITIONS", 5_000)
    with pytest.raises(TooLargeError, match=r"go is a win in 5.*set win_value"):
        ttt.solve(Race())


@cache
def won_game_of_ultimate():
    chance, game = random.Random(3), ttt.Game(Ultimate())
    tactical = partial(ttt.players.alpha_beta, heuristic=lambda _: 0)
    while not game.position.is_over:
        player = tactical if game.side_to_move == "X" else ttt.players.random
        game.push(chance.choice(player(game.position)))
    return game


@pytest.mark.slow
def test_a_review_of_ultimate_reaches_several_moves_back():
    game = won_game_of_ultimate()
    review = ttt.analysis.review(ttt.Game(game.positions[-4], game.moves[-3:]), seconds=60)
    assert review.table["value_for_x"].notna().all()


def test_a_review_of_ultimate_never_blames_the_winning_move():
    game = won_game_of_ultimate()
    review = ttt.analysis.review(game, seconds=1e-9)
    assert review.table["value_for_x"].notna().sum() >= 2
    assert review.turning_point < len(game.moves)
    assert review.table["side"][review.turning_point] != game.winner


def test_the_chart_of_a_review_blames_the_move_that_its_headline_does():
    review = ttt.analysis.review(ttt.Game(Coins((1, 3, 5, 7, 9, 11)), ["<left>"] * 6))
    assert (review.table["mistake"] != "").sum() > 1
    [note] = [text for text in ttt.plots.review(review).texts if "threw" in text.get_text()]
    assert note.xy[0] == review.turning_point != review.table.index[review.table.mistake != ""][-1]


# A result outranks any guess.


@pytest.mark.parametrize("scale", [1e-9, 1, 1_000, 10**400, float("inf")], ids=lambda _: "")
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_alpha_beta_takes_a_win_in_one_on_any_scale(scale, depth):
    position = ttt.Game("connect four", "171717").position
    heuristic = lambda node: scale * (1 if node.turn == "X" else -1)  # noqa: E731
    assert ttt.players.alpha_beta(position, depth, heuristic=heuristic) == (position.landing(0),)


def test_alpha_beta_takes_the_quickest_win():
    position = ttt.Game("connect four", "445566").position
    assert ttt.players.alpha_beta(position, 3) == (position.landing(2), position.landing(6))
