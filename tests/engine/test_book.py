"""Connect Four's opening book: that it is true and whole, and who may read it."""

import random

import pytest

import ttt
from scripts import make_book
from ttt import engine
from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.board.threats import completing_cells
from ttt.engine.boards import book
from ttt.players.hints import hint
from ttt.search.outcomes import Outcome
from ttt.work import Watch, watching

pytestmark = pytest.mark.slow  # They compile the engine.

FIRST_MOVES = [LOSS, LOSS, DRAW, WIN, DRAW, LOSS, LOSS]  # As Allen and Allis found in 1988.


def after(columns):
    return ttt.Game("connect four", columns).position


def played_out(game, seed):
    chance, game = random.Random(seed), ttt.Game(game.start, game.moves)
    while not game.position.is_over:
        game.push(chance.choice(game.position.moves))
    return game


def test_the_first_moves_for_either_side():
    for turn in "XO":
        start = Position.parse("." * 42, book.RULES, turn=turn)
        assert list(engine.move_values(start, seconds=1e-9).values()) == FIRST_MOVES


def test_a_seeded_sample_is_proved_again():
    keys, values = book.entries()
    for place in random.Random(0).sample(range(len(keys)), 40):
        position = make_book.position_of(int(keys[place]))
        assert book.key(position) == keys[place] and position.ply <= book.MOST_MARKS
        assert ttt.solve(position, seconds=300, threads=1).value == values[place], position.text


def test_it_has_every_move_of_every_position_of_up_to_six_marks():
    layers = make_book.layers(book.RULES, 6)
    assert [len(layer) for layer in layers] == [1, 4, 25, 121, 568, 2144, 8231]
    for position in (each for layer in layers for each in layer):
        wins = dict.fromkeys(completing_cells(position, position.turn), WIN)
        known = book.move_values(position) | wins
        assert len(known) == len(position.moves), position.text
        assert max(known.values()) == book.value(position), position.text
    assert book.FILE.stat().st_size < 300_000


def test_it_is_for_connect_four_alone():
    for rules in [
        "6x7 k=4",
        "6x7 k=5 gravity",
        "6x7 k=4 misere gravity",
        "7x6 k=4 gravity",
        "wild",
    ]:
        assert engine.from_book(ttt.Game(rules).position) is None


def test_solve_does_not_read_it(monkeypatch):
    monkeypatch.delattr(book, "entries")
    assert ttt.solve(after("4455")).value == WIN


@pytest.mark.parametrize("columns", ["", "1", "3", "4", "123", "11111", "776654"])
def test_best_keeps_the_value_with_no_time_to_search(columns):
    position = after(columns)
    with watching(Watch()) as watch:
        moves = ttt.players.best(position, nodes=1)
    assert {-book.value(position.after(move)) for move in moves} == {book.value(position)}
    assert watch.remark.startswith("proved: ")


def test_a_lost_position_may_play_a_move_that_the_book_lacks():
    lost = Position.parse("......./......./......./......./..O..../OXOXXOX", book.RULES, turn="X")
    assert len(book.move_values(lost)) < len(lost.moves)
    assert book.best_moves(lost) == dict.fromkeys(lost.moves, LOSS)


def test_values_and_the_hint_claim_no_distance():
    values = engine.appraise(after(""), seconds=0.05)
    assert list(values.values()) == [Outcome(value, None) for value in FIRST_MOVES]
    assert hint(after(""), values)[1] == "Hint: column 4 (proved: win)"


def test_the_hint_prefers_an_uncounted_loss_to_a_quick_one():
    values = {37: Outcome(LOSS, 4), 38: Outcome(LOSS, None)}
    assert hint(after(""), values)[0] == (38,)


def test_review_names_a_losing_first_move_with_no_time_to_search():
    reviewed = ttt.analysis.review(ttt.Game("connect four", "14"), seconds=1e-9)
    assert reviewed.turning_point == 1 and "a win into a loss" in reviewed.summary
    assert reviewed.table["better"][1] == "column 4"


def test_review_allows_for_a_mistake_between_the_book_and_the_end():
    game = ttt.Game("connect four")
    while solution := engine.from_book(game.position):  # X keeps its win.
        game.push(solution.move)
    endings = (played_out(game, seed) for seed in range(100))
    lost = next(ended for ended in endings if ended.position.winner == "O")
    reviewed = ttt.analysis.review(lost, seconds=1e-9)
    values = reviewed.table["value_for_x"]
    assert values.iloc[0] == WIN and values.isna().any()
    assert reviewed.turning_point == len(lost.moves) - 1
    assert "proved lost for X. It may have been lost earlier" in reviewed.summary


def test_explain_starts_from_the_book():
    explanation = ttt.analysis.explain(after(""), 35, seconds=0.5)
    assert explanation.outcome == Outcome(LOSS, None) and len(explanation.line) > 6


def test_the_script_makes_a_true_book_and_carries_on_from_its_log(tmp_path, monkeypatch):
    rules, log = Rules((4, 4), k=3, gravity=True), tmp_path / "log"
    monkeypatch.setattr(book, "RULES", rules)
    make_book.make(make_book.Draft(rules, log, 1 << 21), rules, plies=2)
    resumed = make_book.Draft(rules, log, 1 << 21)
    resumed.solver = None  # Nothing is left to prove.
    make_book.make(resumed, rules, plies=2)
    for layer in make_book.layers(rules, 4):
        for position in layer:
            best = max(outcome.value for outcome in ttt.evaluate(position).values())
            assert resumed.value(position) == best
