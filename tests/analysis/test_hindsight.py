from math import inf

import pytest

from tests import oracle
from tests.cases import unfinished
from ttt import Game, Position, Rules, analysis, engine, evaluate
from ttt.analysis.searching.compare import effective_branching
from ttt.work import Watch, watching

GOMOKU = Rules(15, 5).start()


def test_compare_measures_each_improvement():
    table = analysis.compare(Rules(3).start()).table
    assert table["visits"].iloc[[0, 1, 2, 5]].tolist() == [549_946, 16_168, 2_271, 18_297]
    assert table["visits"].iloc[:5].is_monotonic_decreasing
    assert set(table["value"]) == {0}


def test_compare_leaves_out_what_is_too_large(monkeypatch):
    monkeypatch.setattr("ttt.search.limits.MAX_VISITS", 5000)
    comparison = analysis.compare(Rules(3).start())
    assert comparison.table["visits"].isna().tolist() == [True, True, False, False, False, True]
    assert "too large" in comparison._repr_html_()
    with pytest.raises(ValueError, match="depth="):
        analysis.compare(Rules(15, 5).start())


def test_effective_branching_of_an_even_tree():
    assert effective_branching(1 + 3 + 9 + 27, 3) == pytest.approx(3)


def test_every_explanation_ends_as_the_oracle_says():
    for position in unfinished()[::61] + unfinished(misere=True)[::199]:
        for move, truth in oracle.outcomes_of(position).items():
            outcome = analysis.explain(position, move).outcome
            assert (outcome.value, outcome.plies) == truth


def test_forks_and_forced_blocks_are_named():
    explanation = analysis.explain(Position.parse("X../.O./..X"), "c1")
    assert [ply.note for ply in explanation.line] == [
        "threatens a3",
        "forced block, fork: threatens a2, b3",
        "can block only one",
        "completes a line",
    ]
    assert explanation.summary.startswith("O c1 loses")
    assert explanation._repr_html_().count("<img") == 4


def test_review_finds_the_move_that_threw_it_away():
    review = analysis.review(Game(moves=[0, 4, 8, 2, 6, 3, 7]))
    assert review.table["value_for_x"].tolist() == [0, 0, 0, 0, 100, 100, 100, 100]
    assert review.summary.startswith("Move 4, O c1, threw it away: it turned a draw into a loss.")


@pytest.mark.slow
def test_review_never_shows_an_unknown_as_a_draw():
    review = analysis.review(Game(Rules(15, 5).start(), [0, 224]), seconds=0.05)
    assert review.table["value_for_x"].isna().all()
    assert "not proved" in review._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (Rules((3, 6), 3), "a1 f3"),
        (Rules(5, 4), "c3 a1 b3 e5 a5 b1 e1 d1"),
        (Rules((3, 6), 3, misere=True), "a1 b1 d1 c1 c2 a2 e3 d2 f1 a3"),
    ],
)
def test_a_line_beyond_the_table_is_as_short_as_evaluate_says(rules, moves):
    position = Game(rules.start(), moves).position
    for move, outcome in evaluate(position).items():
        explanation = analysis.explain(position, move)
        assert (explanation.outcome, explanation.line[-1].position.is_over) == (outcome, True)


@pytest.mark.slow
def test_one_proof_is_enough_on_a_big_board(monkeypatch):
    position = Game(GOMOKU, "h8 a1 i8 a3 j8").position
    explanation = analysis.explain(position, "a5")
    assert str(explanation.outcome) == "loss in 4"
    assert "6. O a5" in explanation._repr_html_()

    monkeypatch.setattr("ttt.analysis.hindsight.proofs.SHORTENING", 0)
    explanation = analysis.explain(position, "a5")
    assert (str(explanation.outcome), explanation.line[-1].position.winner) == ("loss", "X")
    assert "may not be the shortest" in explanation.summary


def test_review_says_when_the_game_was_lost_from_the_start():
    review = analysis.review(Game(Position.parse("XO./.X./..."), "c3 a2"))
    assert review.summary.startswith("The game was lost for O from the start.")
    assert review.turning_point == 1


@pytest.mark.parametrize("ending", ["Stop", "the clock"])
def test_a_review_that_is_cut_short_names_the_earliest_proved_loss(monkeypatch, ending):
    solve, watch = engine.solve, Watch()

    def tiring(position, **limit):
        if position.ply == 3 and ending == "Stop":
            watch.hurried = True
        elif position.ply == 3:
            monkeypatch.setattr("ttt.work.clock.monotonic", lambda: inf)
        return solve(position, **limit)

    monkeypatch.setattr(engine, "solve", tiring)
    with watching(watch):
        review = analysis.review(Game(moves="b2 b1 a1 c3 a2 c2 a3"))
    assert review.summary.startswith("From move 2, O b1, the game is proved lost for O.")
    assert review.turning_point == 2
