"""Counts, odds, audits and hindsight, for games that are not boards."""

from fractions import Fraction
from math import inf
from typing import NamedTuple

import pytest

import ttt
from tests.search.games import Coins, Nim, graph_game
from ttt import Game, Position, analysis


class Plain(NamedTuple):
    """A board in disguise, so that it takes the general path."""

    board: Position = ttt.Rules(3).start()
    turn = property(lambda self: self.board.turn)
    moves = property(lambda self: self.board.moves)
    is_over = property(lambda self: self.board.is_over)
    utility = property(lambda self: self.board.utility)

    def after(self, move):
        return Plain(self.board.after(move))

    def canonical(self):
        board, symmetry = self.board.canonical()
        return Plain(board), symmetry


# A may win at once, or pass to B, who may win, draw or pass back.
ROUND = graph_game([[2, 1], [0, 3, 4], [], [], []], "ABBAA", [0, 0, -1, -1, 0])


def test_the_general_census_is_the_boards():
    general, own = analysis.census(Plain()), analysis.census()
    assert general.by_ply.to_dict() == own.by_ply.to_dict()
    assert general.games_up_to_symmetry == own.games_up_to_symmetry == 26_830
    assert "26,830" in own._repr_html_()


def test_a_position_that_comes_at_several_plies_is_counted_once():
    counts = analysis.census(Nim((3,)))
    assert (counts.positions, counts.games, counts.tree_nodes) == (6, 4, 8)
    assert counts.games_up_to_symmetry is None


@pytest.mark.slow
def test_endless_games_say_so():
    counts = analysis.census("disappearing")
    assert (counts.positions, counts.by_ply["drawn"].sum(), counts.games) == (128_170, 13_193, inf)
    assert "endlessly many games" in repr(counts) and "endlessly" in counts._repr_html_()
    assert "endless tree" in ttt.plots.census(counts).get_title("left")
    with pytest.raises(ValueError, match="endlessly many games"):
        ttt.plots.census(counts, "games")


def test_the_general_odds_are_the_boards():
    assert analysis.odds("random", "random", Plain()) == analysis.odds("random", "random")
    assert analysis.odds("minimax", "random", Plain()) == analysis.odds("minimax", "random")


def test_odds_where_play_can_go_round():
    assert analysis.odds("random", "random", ROUND) == (
        Fraction(3, 5),
        Fraction(1, 5),
        Fraction(1, 5),
    )
    assert analysis.odds(lambda _: 1, lambda _: 0, ROUND) == (0, 0, 1)


def test_too_many_equations_are_refused():
    size = 300
    edges = [[(at + 1) % size, size] for at in range(size)] + [[]]
    ring = graph_game(edges, "AB" * size, [1] * (size + 1))
    with pytest.raises(ValueError, match="can repeat positions without end"):
        analysis.odds("random", "random", ring)


def test_audits():
    assert analysis.audit("best", "notakto", side="X").never_loses
    assert analysis.audit(lambda _: 0, ROUND, side="X").never_loses
    found = analysis.audit("best", "wild")
    assert found.losing_game.winner == "X" and "b2=" in repr(found)
    assert "1. First" in found._repr_html_()


def test_explain():
    assert analysis.explain("notakto", "b2").summary == (
        "First b2 wins: whatever the defence, First wins within 6 plies."
    )
    assert "wins by 6" in analysis.explain(Coins((1, 5, 2)), "right").summary
    endless = graph_game([[1], [0]], "AB", [0, 0])
    assert "go round for ever" in analysis.explain(endless, 0).summary
    assert "&lt;left&gt;" in analysis.explain(Coins((1, 5)), "<left>")._repr_html_()


def test_review():
    assert analysis.review(Game("notakto", "a1 c3")).summary == (
        "Move 1, First a1, threw it away: it turned a win into a loss. First should have played b2."
    )
    reviewed = analysis.review(Game(Coins((1, 5, 2)), ["right", "<left>"]))
    assert reviewed.table["value_for_x"].tolist() == [6, 6, -2]
    assert ttt.plots.review(reviewed).get_yticklabels()[2].get_text() == "X wins by 6"


def test_review_points_out_a_loss_made_quicker():
    reviewed = analysis.review(Game(Position.parse("XO./.X./..."), "c1 c3"))
    assert reviewed.summary == (
        "The game was lost for O from the start. No move changed the value. Move 1, O c1, made the "
        "loss quicker: in 2 plies, where c3 would have lasted 4."
    )


def test_a_game_that_is_too_large_is_reviewed_as_far_as_it_can_be():
    game = ttt.Controller(Game("ultimate"), x="random", o="random", seed=0).game
    values = analysis.review(game, seconds=2).table["value_for_x"]
    assert values.isna().iloc[0] and not values.isna().iloc[-1]


@pytest.mark.parametrize("options", [{}, {"symmetry": True}, {"prune": True}])
def test_the_general_cache_profile_is_the_boards(options):
    general, own = analysis.cache_profile(Plain(), **options), analysis.cache_profile(**options)
    assert general.by_ply.equals(own.by_ply) and general.entries == own.entries


@pytest.mark.parametrize(
    "call",
    [
        analysis.positions,
        analysis.pairing,
        analysis.cache_history,
        analysis.training_set,
        lambda game: analysis.cache_growth([game]),
        lambda game: analysis.who_wins([game]),
        ttt.learning.TD,
        ttt.players.rulebook,
        ttt.players.medium,
        ttt.players.easy,
        ttt.players.blocker,
        ttt.plots.graph,
        lambda game: ttt.plots.heat_map(game, {}),
        lambda game: ttt.explore(game),
    ],
)
@pytest.mark.parametrize("game", [Nim((3,)), "wild"], ids=str)
def test_a_call_for_boards_alone_names_those_for_any_game(call, game):
    with pytest.raises(ValueError, match=r"takes boards alone.*These take any game: ttt\.play"):
        call(game)
