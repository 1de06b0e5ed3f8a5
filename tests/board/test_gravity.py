"""Gravity as a rule: what is legal, how it is read, and what respects it."""

import numpy as np
import pytest

import ttt
from tests.cases import random_position
from ttt import Game, Position, Rules
from ttt.board import as_rules
from ttt.board.threats import completing_cells
from ttt.drawing.terminal import draw

CONNECT_FOUR = as_rules("connect four")
SMALL = Rules((3, 4), 3, gravity=True)


def after(columns):
    return Game(CONNECT_FOUR, columns).position


def test_positions_by_ply():
    level, counts = {CONNECT_FOUR.start()}, []
    for _ in range(8):
        counts.append(len(level))
        level = {position.after(move) for position in level for move in position.moves}
    assert counts == [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859]


def test_small_boards():
    assert ttt.analysis.census(SMALL).positions == 7_157
    assert ttt.analysis.census("4x4 gravity").positions == 161_029
    assert str(max(ttt.evaluate(SMALL.start()).values(), key=lambda o: o.rank)) == "win in 9"
    assert {each.value for each in ttt.evaluate(Game("4x4 gravity").start).values()} == {0}


def test_only_the_mirror_is_a_symmetry():
    assert len(Rules(4, gravity=True).symmetries) == 2
    assert after("12").canonical()[0] == after("76").canonical()[0]


def test_refusals_name_the_cell_or_the_column():
    with pytest.raises(ValueError, match="The X on a1 floats"):
        Position.parse("X.../..../....", SMALL)
    with pytest.raises(ttt.IllegalMoveError, match=r"Column 4 \(d\) is full"):
        after("4444444")
    with pytest.raises(ttt.IllegalMoveError, match="lands on d6"):
        after("").after("d1")
    with pytest.raises(ttt.IllegalMoveError, match=r"no column 8\. Use a column from 1 to 7"):
        Game(CONNECT_FOUR).push("column 8")


@pytest.mark.parametrize("text", ["4453", "4 4 5 3", "4,4,5,3", "1. 4 4 2. 5 3", "d6 d5 e6 c6"])
def test_games_as_their_players_write_them(text):
    assert after(text).text.endswith("/...O.../..OXX..")


@pytest.mark.parametrize(
    ("free", "between", "edge", "ruling", "numbers"),
    [
        (".", " ", "", "", "1 2 3 4 5 6 7"),
        (".", "", "", "", "0123456"),
        ("-", "", "", "", "1234567"),
        (" ", "|", "|", "---------------\n", " 1 2 3 4 5 6 7"),
        ("_", " | ", "|", "+---+---+---+---+---+---+---+\n", "  0   1   2   3   4   5   6"),
    ],
)
def test_column_numbers_under_or_over_a_drawing(free, between, edge, ruling, numbers):
    position = after("4453")
    rows = [between.join(row).replace(".", free) for row in position.text.split("/")]
    board = "".join(f"{edge}{row}{edge}\n" for row in rows) + ruling
    for text in (board + numbers, f"{numbers}\n{board}", draw(position)):
        assert Position.parse(text, CONNECT_FOUR) == position
        with pytest.raises(ValueError, match='rules="connect four"'):
            Position.parse(text)


def test_a_file_with_a_game_a_line(tmp_path):
    path = tmp_path / "games.txt"
    for text in ("4453\n12\n", "# Week 3\r\n4 4 5 3\r\n\r\n1 2", "moves;score\n4453;-1\n12;0\n"):
        path.write_text(text)
        assert ttt.read_positions(path, CONNECT_FOUR) == [after("4453"), after("12")]
    path.write_text("4453 -1\n12 0\n")
    assert ttt.read_positions(path, CONNECT_FOUR, columns=0) == [after("4453"), after("12")]
    with pytest.raises(ValueError, match=r"line 1: .* columns=0"):
        ttt.read_positions(path, CONNECT_FOUR)


def test_a_cell_that_cannot_be_played_yet_is_no_threat():
    waiting = Position.parse("..../OO../XX..", SMALL)
    assert (waiting.turn, completing_cells(waiting, "O")) == ("X", ())
    assert ttt.search.open_lines(waiting) > Position.parse("..../OO../XX..", "3x4 k=3").guess()


def test_explain_says_what_a_move_opens():
    explained = ttt.analysis.explain(Position.parse("..../XX../XO.O", SMALL, turn="O"), "c3")
    assert explained.summary == "O column 3 wins at once."
    explained = ttt.analysis.explain(Position.parse("O.../XX../OXO.", SMALL, turn="X"), "d3")
    assert "passes up the win at columns 2, 3" in explained.line[0].note
    explained = ttt.analysis.explain(Game(SMALL, "112").position, "b2")
    assert explained.line[0].note == "leaves column 3 open, prepares a threat higher up in column 3"
    explained = ttt.analysis.explain(Position.parse("O.../XX../OX..", SMALL), "c3")
    assert "opens column 3 to X" in explained.line[0].note


@pytest.mark.parametrize("name", ["rulebook", "medium", "easy", "blocker", "alpha_beta"])
@pytest.mark.parametrize("board", ["3x3", "4x4", "6x7 k=4", "4x5 k=3 misere"])
def test_rules_of_thumb_offer_only_legal_moves(name, board):
    for seed in range(40):
        position = random_position(as_rules(f"{board} gravity"), seed % 20, seed)
        offered = getattr(ttt.players, name)(position)
        assert set(offered) <= set(position.moves) and bool(offered) != position.is_over


def test_the_rulebook_opens_no_win_for_the_opponent():
    for seed in range(150):
        position = random_position(CONNECT_FOUR, 10 + seed % 20, seed)
        safe = [m for m in position.moves if not wins_next(position.after(m))]
        if safe:
            assert set(ttt.players.rulebook(position)) <= set(safe)


def wins_next(position):
    return not position.is_over and bool(completing_cells(position, position.turn))


def test_odds_audits_and_learners():
    by_table = ttt.analysis.odds("random", "best", SMALL)
    assert by_table == ttt.analysis.odds(
        lambda at: at.moves, lambda at: ttt.players.best(at), SMALL
    )
    assert ttt.analysis.audit("minimax", SMALL, side="X").never_loses
    learner = ttt.learning.TD(SMALL, seed=0).train("random", 300)
    before = ttt.analysis.odds("random", "random", SMALL).x_wins
    assert ttt.analysis.odds(learner, "random", SMALL).x_wins > before


def test_a_pairing_has_no_meaning():
    with pytest.raises(ValueError, match="no meaning"):
        ttt.analysis.pairing("5x5 gravity")


def test_a_position_is_an_array():
    assert np.asarray(Position.parse("XO./.X./...")).tolist() == [[1, -1, 0], [0, 1, 0], [0, 0, 0]]
    assert np.asarray(Rules("2x3x4").start(), float).shape == (2, 3, 4)
    assert Position.parse(np.asarray(after("4453")), CONNECT_FOUR) == after("4453")


def test_an_array_of_objects_keeps_its_positions():
    positions = [after("4"), after("45")]
    assert np.array(positions, dtype=object).tolist() == positions
