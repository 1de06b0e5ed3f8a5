from itertools import permutations
from math import log10

import numpy as np
import pandas as pd
import pytest

from ttt import analysis, plots


def table(*results, repeats=1):
    """From (X, O, X's wins, draws, X's losses), each game played `repeats` times."""
    rows = []
    for x, o, wins, draws, losses in results:
        games = wins + draws + losses
        for player, opponent, side, won in ((x, o, "X", wins), (o, x, "O", losses)):
            counts = (repeats * count for count in (games, won, draws))
            rows.append((player, opponent, side, *counts, games))
    columns = ["player", "opponent", "side", "games", "wins", "draws", "distinct"]
    return pd.DataFrame(rows, columns=columns)


def simulated(truth, games, drawn, chance):
    results = []
    for x, o in permutations(truth, 2):
        score = 1 / (1 + 10 ** ((truth[o] - truth[x]) / 400))
        draw = drawn * 4 * score**2 * (1 - score) ** 2 * 4
        shares = [score - draw / 2, draw, 1 - score - draw / 2]
        results.append((x, o, *chance.multinomial(games, shares)))
    return table(*results)


@pytest.mark.parametrize(("wins", "losses"), [(30, 10), (20, 20), (40, 0), (2, 0)])
def test_two_players_differ_by_their_odds_with_half_a_game_added_to_each(wins, losses):
    half = wins // 2, 0, losses // 2
    rated = analysis.ratings(table(("a", "b", *half), ("b", "a", *half[::-1])), anchor="b")
    lead = 400 * log10((wins + 0.5) / (losses + 0.5))
    assert rated.loc["a", "elo"] == pytest.approx(lead, abs=0.1)
    assert rated.loc["b"].tolist() == [0, 0, 0]
    assert np.isfinite(rated.to_numpy()).all()


def test_it_agrees_with_outside_fits():
    """The ratings are choix's and the errors statsmodels', neither of which has the penalty."""
    results = [("a", "b", 620, 0, 380), ("b", "c", 710, 0, 290), ("c", "a", 240, 0, 760)]
    rated = analysis.ratings(table(*results), anchor="c").loc[["a", "b"]]
    assert rated["elo"].tolist() == pytest.approx([215.7, 142.3], abs=0.5)
    assert (rated["high"] - rated["elo"]).tolist() == pytest.approx([20.1, 19.2], abs=0.1)


def test_a_game_that_is_played_again_is_no_new_evidence():
    results = [("a", "b", 3, 1, 1), ("b", "a", 2, 0, 3), ("b", "c", 5, 0, 0), ("c", "b", 1, 1, 3)]
    once, often = analysis.ratings(table(*results)), analysis.ratings(table(*results, repeats=50))
    pd.testing.assert_frame_equal(once, often)
    assert list(once.index) == ["a", "b", "c"]
    assert once["elo"].mean() == pytest.approx(0)


def test_a_colour_with_more_different_games_does_not_outweigh_the_other():
    x_always_wins = table(("a", "b", 50, 0, 0), ("b", "a", 50, 0, 0))
    x_always_wins.loc[2:, "distinct"] = 1
    assert analysis.ratings(x_always_wins)["elo"].tolist() == pytest.approx([0, 0])


@pytest.mark.parametrize("drawn", [0, 0.5])
def test_the_intervals_cover_a_known_truth(drawn):
    truth = pd.Series({"a": -250, "b": -50, "c": 0, "d": 300})
    chance, covered = np.random.default_rng(0), []
    for _ in range(60):
        rated = analysis.ratings(simulated(truth.to_dict(), 30, drawn, chance)).loc[truth.index]
        covered += list(truth.between(rated["low"], rated["high"]))
    assert 0.91 <= np.mean(covered) <= 0.99


def test_a_gap_that_no_point_crossed_is_named_and_drawn():
    results = [("$a$", "b", 3, 0, 1), ("b", "c", 9, 0, 0), ("c", "$a$", 0, 0, 9)]
    rated = analysis.ratings(table(*results))
    assert rated.attrs["above_a_gap"] == ["b"]
    ax = plots.ratings(rated)
    assert [label.get_text() for label in ax.get_yticklabels()] == [r"\$a\$", "b", "c"]
    assert "may be wider" in ax.get_xlabel()


def test_a_tournament_is_rated_and_drawn():
    played = analysis.tournament(["random", "best", "easy"], games=20, seed=0)
    assert list(analysis.ratings(played).index) == ["best", "easy", "random"]
    about = [text.get_text() for text in plots.ratings(played).texts if text.get_gid() == "about"]
    different = played["distinct"].sum() // 2
    assert about == [f"3x3 k=3, 20 games a pairing, {different} different games in all"]


def test_what_cannot_be_rated_is_refused():
    with pytest.raises(ValueError, match="No chain of games links 'a' to 'c'"):
        analysis.ratings(table(("a", "b", 1, 0, 1), ("c", "d", 1, 0, 1)))
    with pytest.raises(ValueError, match="anchor='z' did not play"):
        analysis.ratings(table(("a", "b", 1, 0, 1)), anchor="z")
    for wrong in (None, pd.DataFrame({"player": ["a"]})):
        with pytest.raises(ValueError, match=r"ttt\.analysis\.tournament"):
            analysis.ratings(wrong)
