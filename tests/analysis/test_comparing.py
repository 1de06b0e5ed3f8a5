"""Results of one's own, set side by side."""

from functools import partial

import pytest
from matplotlib.figure import Figure

import ttt
from ttt import Position, Rules, analysis, plots
from ttt.learning import TD
from ttt.search import open_lines, run, textbook

LATE = Position.parse("XO./.X./..O")


def blind(position):
    return 0


def drawn(plot, *arguments):
    figure = Figure(layout="constrained")
    ax = plot(*arguments, ax=figure.subplots())
    figure.draw_without_rendering()
    return ax


def test_own_searches_are_options_or_functions():
    searches = {
        "options": {"prune": True},
        "$function{$": textbook.alpha_beta,
        "through run": partial(run, prune=True),
        "plain": textbook.minimax,
    }
    result = analysis.compare(LATE, searches)
    pruned, plain = run(LATE, prune=True).stats.visits, run(LATE).stats.visits
    assert result.table["visits"].tolist() == [pruned, pruned, pruned, plain]
    assert result.table["value"].tolist() == [100] * 4
    assert len(drawn(plots.compare, result).patches) == 4


@pytest.mark.parametrize(
    ("searches", "cause"),
    [({}, "Name each"), ([textbook.minimax], "Name each"), ({"bad": lambda node: 1 / 0}, "Zero")],
)
def test_other_searches_are_refused(searches, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.compare(LATE, searches)


@pytest.mark.parametrize("board", ["2x3 k=3", "3x3 k=3 gravity", "2x4 k=3 misere"])
def test_a_sample_of_everything_agrees_with_the_whole_audit(board):
    whole = analysis.audit_heuristic(open_lines, board, depths=[1, 2, 3])
    sampled = analysis.audit_heuristic(open_lines, board, depths=[1, 2, 3], sample=10**6)
    assert sampled.by_depth.equals(whole.by_depth)
    assert set(sampled.estimates.itertuples(False)) == set(whole.estimates.itertuples(False))


@pytest.mark.slow
def test_a_seed_repeats_a_sample_of_4x4():
    audit = partial(analysis.audit_heuristic, open_lines, 4, depths=[1], sample=20)
    assert audit(seed=1).estimates.equals(audit(seed=1).estimates)
    assert not audit(seed=1).estimates.equals(audit(seed=2).estimates)


def test_a_list_of_positions():
    must_block = Position.parse("XX./.O./...")
    result = analysis.audit_heuristic(blind, [must_block, LATE], depths=[1, 2])
    assert result.estimates["value"].tolist() == [0, 100]
    assert result.by_depth["blunders"].tolist() == [2, 1]


@pytest.mark.parametrize("show", ["estimates", "blunders", "worst"])
def test_several_audits_share_a_plot(show):
    audits = {"lines": analysis.audit_heuristic(open_lines, LATE, depths=[1, 2])}
    audits["$blind{$"] = analysis.audit_heuristic(blind, LATE, depths=[1, 2])
    ax = drawn(plots.audit_heuristic, audits, show)
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    words = " ".join(text.get_text() for text in [*ax.texts, *ax.get_yticklabels(), *legend])
    assert "lines" in words and "blind" in words


class Stubborn:
    """It takes the first free cell, however long it trains."""

    games = 0

    def __call__(self, position):
        return position.moves[0]

    def train(self, opponent, games):
        self.games += games


def test_any_learner_has_a_curve_and_curves_share_a_plot():
    own = analysis.learning_curve(Stubborn(), games=250, rules="2x3 k=3")
    assert own["games"].tolist() == [0, 10, 20, 50, 100, 200, 250]
    assert set(own["wins"]) == {float(analysis.odds(Stubborn(), "random", "2x3 k=3").x_wins)}
    td = analysis.learning_curve(TD("2x3 k=3", seed=0), games=20)
    ax = drawn(plots.learning_curve, {"own": own, "TD": td})
    wanted = [table[column].tolist() for table in (own, td) for column in ("wins", "losses")]
    assert [line.get_ydata().tolist() for line in ax.lines] == wanted


@pytest.mark.parametrize("draw", [0, 0.5])
def test_td_scores_a_draw_as_it_is_told(draw):
    always_drawn = Rules((2,), 2)
    learner = TD(always_drawn, step=1, draw=draw).train("random", 1)
    assert list(learner.table.values()) == [draw]


@pytest.mark.parametrize("learner", [TD, ttt.learning.Menace])
def test_learners_respect_gravity(learner):
    trained = learner("3x4 k=3 gravity", seed=0).train("random", 100)
    start = trained.rules.start()
    assert set(trained(start)) <= set(start.moves)
    assert all(each.rules.gravity for each in trained.table)
