from itertools import islice
from typing import NamedTuple

import numpy as np
import pytest
from matplotlib.figure import Figure

from tests import oracle
from tests.cases import unfinished
from ttt import Position, analysis, evaluate, plots
from ttt.analysis import audit_heuristic
from ttt.analysis.evaluation.audits import HeuristicAudit
from ttt.analysis.evaluation.trial import Trial
from ttt.analysis.evaluation.truth import solved_positions
from ttt.checks import TooLargeError
from ttt.players import alpha_beta
from ttt.search import open_lines, run


def test_estimates_stand_beside_true_values():
    table = audit_heuristic().estimates
    expected = {at.text: (open_lines(at), oracle.value_of(at)) for at in unfinished()}
    assert {row.text: (row.estimate, row.value) for row in table.itertuples()} == expected


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.slow
def test_blunders_are_those_of_a_real_search(depth):
    blunders = 0
    for position in unfinished():
        seen = {move: -run(position.after(move), depth=depth - 1).value for move in position.moves}
        liked = [move for move in seen if seen[move] == max(seen.values())]
        outcomes = oracle.outcomes_of(position)
        blunders += min(outcomes[move][0] for move in liked) < oracle.value_of(position)
    row = audit_heuristic(depths=[depth]).by_depth.loc[depth]
    assert (row["blunders"], row["rate"]) == (blunders, blunders / 4520)


def test_the_truth_never_blunders_and_neither_does_a_full_search():
    assert audit_heuristic(lambda at: oracle.value_of(at) / 2).by_depth["blunders"].sum() == 0
    blunders = audit_heuristic(lambda at: 0, depths=[1, 9, 10**9]).by_depth["blunders"]
    assert list(blunders > 0) == [True, False, False]


def test_the_worst_positions_are_the_furthest_out_and_all_differ():
    result = audit_heuristic()
    errors = [abs(guess - value) for _, guess, value in result.worst]
    assert errors == sorted(errors, reverse=True)
    assert errors[0] == (result.estimates["estimate"] - result.estimates["value"]).abs().max()
    assert len({position.canonical()[0] for position, _, _ in result.worst}) == 6
    assert result._repr_html_().count("<img") == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"heuristic": "open_lines"}, "must be a function"),
        ({"heuristic": lambda at: None}, r"gave None for \.\.\./"),
        ({"heuristic": lambda at: float("nan")}, "must give a number"),
        ({"plies": range(4)}, "Give its size too"),
        ({"rules": [Position.parse("X../.../...")], "sample": 5}, "With a list"),
        ({"depths": [0]}, "depth must be"),
        ({"rules": Position.parse("XXX/OO./...")}, "is over"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        audit_heuristic(**arguments)


def test_a_big_board_is_refused():
    with pytest.raises(TooLargeError, match=r"1\.0e\+7 positions.*sample="):
        audit_heuristic(rules=4)


class Coins(NamedTuple):
    """Take a coin from either end. A 1 earns another turn, and the lead at the end is the score."""

    coins: tuple = (3, 1, 4, 1, 5, 1, 2, 6, 1)
    turn: str = "X"
    lead: int = 0  # The mover's.

    moves = ((0, "left"), (-1, "right"))
    is_over = property(lambda self: not self.coins)
    utility = property(lambda self: self.lead)

    def after(self, move):
        coins = list(self.coins)
        coin = coins.pop(move[0])
        if coin == 1:
            return Coins(tuple(coins), self.turn, self.lead + 1)
        return Coins(tuple(coins), "O" if self.turn == "X" else "X", -self.lead - coin)


def blind(node):
    return 0


def losses_by_hand(heuristic, nodes, depth):
    for node in nodes:
        values = {move: outcome.value for move, outcome in evaluate(node).items()}
        liked = alpha_beta(node, depth, heuristic=heuristic)
        yield max(values.values()) - min(values[move] for move in liked)


@pytest.mark.parametrize(
    ("game", "heuristic", "words"),
    [
        (Coins(), lambda node: node.lead, {}),
        (Coins(), blind, {}),
        (Coins(), lambda node: node.lead, {"sample": 30}),
        ("3x3 k=3 misere", open_lines, {"sample": 30, "plies": range(1, 6)}),
        ("notakto", blind, {"sample": 15}),
    ],
)
def test_any_game_loses_what_the_player_would(game, heuristic, words):
    audit = audit_heuristic(heuristic, game, depths=[1, 2, 3, 5], **words)
    assert audit.by_depth["blunders"].iloc[0] > 0
    for depth, searches in audit.searches.groupby("depth"):
        assert list(searches["loss"]) == list(losses_by_hand(heuristic, audit.positions, depth))


@pytest.mark.parametrize("game", [Coins(), "3x3 k=3", "2x4 k=3 gravity"], ids=str)
@pytest.mark.parametrize("depth", [1, 2, 4])
def test_kept_features_give_the_audit_of_a_real_search(game, depth):
    features = {
        "text": lambda node: hash(key(node)) % 7 * 30,
        "turn": lambda node: node.turn == "X",
    }
    solved = solved_positions(game, 25, range(8), 0)
    heuristic = analysis.weighted_sum(features, {"text": 0.7, "turn": -0.1})
    kept = Trial(features, solved, depth).audit(heuristic)
    searched = audit_heuristic(heuristic, game, sample=25, plies=range(8), depths=[depth])
    assert kept.searches.equals(searched.searches) and kept.estimates.equals(searched.estimates)


def key(node):
    return node.sides if isinstance(node, Position) else (node.coins, node.lead)


@pytest.mark.parametrize("scale", [1e-9, 10**6, 10**400])
def test_the_scale_of_a_heuristic_does_not_matter(scale):
    def scaled(position):
        return scale * int(np.sign(open_lines(position)))

    audits = [
        audit_heuristic(guess, "2x4 k=3", depths=[1, 2])
        for guess in (scaled, lambda at: np.sign(open_lines(at)))
    ]
    assert audits[0].by_depth.equals(audits[1].by_depth)
    assert plots.audit_heuristic(audits[0], ax=Figure().subplots()).patches


def test_the_rate_is_among_the_positions_that_allow_a_blunder():
    at_stake = sum(
        len({value for value, _ in oracle.outcomes_of(position).values()}) > 1
        for position in unfinished()
    )
    audit = audit_heuristic(depths=[1, 2])
    row = audit.by_depth.loc[1]
    assert (row["at_stake"], row["rate_at_stake"]) == (at_stake, 186 / at_stake)
    assert row["low"] == row["high"] == row["rate_at_stake"]  # All were tried, so it is exact.
    assert audit.by_ply.loc[1, "blunders"].sum() == 186
    losses = audit.searches.pivot(index="position", columns="depth", values="loss")
    assert list(audit.by_depth["worse"]) == [0, (losses[2] > losses[1]).sum()]


def test_connect_four_is_sampled_where_it_is_quickly_solved():
    audit = audit_heuristic(rules="connect four", sample=12, depths=[2])
    assert audit.estimates["ply"].min() >= 10 and "12 positions from play" in audit.board
    assert list(audit.searches["loss"]) == list(losses_by_hand(open_lines, audit.positions, 2))


@pytest.mark.parametrize("game", ["15x15 k=5", "ultimate"])
def test_a_game_that_cannot_be_solved_points_to_ratings(game):
    with pytest.raises(TooLargeError, match=r"cannot be solved in time.*ratings"):
        audit_heuristic(rules=game, sample=100)


def test_a_heuristic_that_raises_is_named_with_its_position():
    with pytest.raises(ZeroDivisionError) as caught:
        audit_heuristic(lambda at: 1 / at.ply)
    assert ".../.../..." in caught.value.__notes__[0]


def test_a_difference_says_whether_it_is_more_than_chance():
    positions = analysis.sample(3, 100)
    lines, nothing = (audit_heuristic(h, positions, depths=[1]) for h in (open_lines, blind))
    row = lines.against(nothing).by_depth.loc[1]
    gap = (lines.by_depth["blunders"] - nothing.by_depth["blunders"])[1]
    assert row["only_first"] - row["only_second"] == gap
    assert row["low"] < row["difference"] == gap / row["at_stake"] < row["high"] < 0
    assert "less often than blind" in repr(lines.against(nothing))
    assert repr(nothing.against(lines)).endswith("more than chance.")
    assert repr(lines.against(lines)).endswith("this may be chance.")
    with pytest.raises(ValueError, match="different positions"):
        lines.against(audit_heuristic(blind, positions[1:], depths=[1]))


@pytest.mark.slow
def test_a_samples_intervals_cover_the_whole_games_figures():
    whole = solved_positions(3, None, None, 0)
    liked = {}
    for guess in (open_lines, blind):
        guesses = np.array([guess(node) for node in whole.nodes], float)
        [liked[guess]] = islice(whole.horizon.favourites(guesses, whole.choices), 1, 2)
    exact = [audit_heuristic(guess, depths=[2]) for guess in liked]
    rate = exact[1].by_depth["rate_at_stake"][2]
    difference = exact[0].against(exact[1]).by_depth["difference"][2]
    by_position = {guess: np.split(liked[guess], whole.choices.firsts[1:]) for guess in liked}

    covered = []
    for rows in np.random.default_rng(0).integers(4520, size=(100, 150)):
        part = whole.part(rows, "")
        lines, nothing = (
            HeuristicAudit("", part, 0, {2: np.concatenate([moves[row] for row in rows])})
            for moves in by_position.values()
        )
        one, paired = nothing.by_depth.loc[2], lines.against(nothing).by_depth.loc[2]
        covered.append(
            [one["low"] <= rate <= one["high"], paired["low"] <= difference <= paired["high"]]
        )
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.05)


@pytest.mark.parametrize("show", ["estimates", "scatter", "blunders", "plies", "deeper", "worst"])
def test_every_figure_names_the_game_and_the_sample(show):
    audit = audit_heuristic(lambda node: node.lead, Coins(), sample=40, depths=[1, 2, 3])
    figure = Figure(layout="constrained")
    ax = plots.audit_heuristic(audit, show, ax=figure.subplots())
    figure.draw_without_rendering()
    [about] = [text.get_text() for text in ax.texts if text.get_gid() == "about"]
    assert "Coins" in about and "40 positions from play" in about and "seed 0" in about
