import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.board.strategies import any_rules
from tests.cases import played, random_position, reachable
from ttt import IllegalMoveError, Position, Rules


def test_the_positions_and_classes_of_3x3():
    assert len(reachable()) == 5478
    assert len({position.canonical()[0] for position in reachable()}) == 765


@given(any_rules(), st.integers(0, 40), st.integers(0, 999))
def test_random_games_agree_with_the_oracle(rules, plies, seed):
    position = random_position(rules, plies, seed)
    board = position.text.replace("/", "")
    assert position.winner == oracle.winner(board, rules.shape, rules.k, rules.misere)
    assert position.is_over == (position.winner is not None or "." not in board)
    free = [cell for cell, mark in enumerate(board) if mark == "."]
    assert list(position.moves) == ([] if position.is_over else free)
    assert Position.parse(position.text, rules, turn=position.turn) == position
    assert pickle.loads(pickle.dumps(position)) == position
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@given(any_rules())
def test_every_cell_answers_to_its_label_and_coordinates(rules):
    start = rules.start()
    for cell in range(0, rules.size, 1 + rules.size // 10):
        by_label = start.after(rules.plan.labels[cell].upper())
        assert by_label == start.after(rules.coordinates[cell]) == start.after(np.int64(cell))
        assert by_label[cell] == "X"


def test_labels():
    assert Rules(3).start().after("b3").text == ".../.../.X."
    assert Rules("2x2x2").start().after("2a1").text == "../..//X./.."
    assert Rules((1, 28)).plan.labels[26:] == ("aa1", "ab1")


@pytest.mark.parametrize("cell", [-1, 9, True, 1.0, None, "d1", "", (3, 0), (-1, 0), (1,), [[1]]])
def test_cells_off_the_board_are_refused(cell):
    with pytest.raises(IllegalMoveError, match="not a cell of this board"):
        Rules(3).start().after(cell)


def test_taken_cells_and_finished_games_are_refused():
    with pytest.raises(IllegalMoveError) as refusal:
        Position.parse(".O./OXX/.XO").after("b2")
    assert str(refusal.value) == "Cell b2 is taken by X. Free cells: a1, c1, a3."
    with pytest.raises(IllegalMoveError, match=r"over \(X wins\)"):
        Position.parse("XXX/OO./...").after(8)


def test_positions_are_immutable_values():
    position = played(Rules(3), [0, 4, 8])
    assert {position} == {played(Rules(3), [8, 4, 0])}
    assert position != played(Rules(3, misere=True), [0, 4, 8])
    assert Rules(3).start("X") != Rules(3).start("O")
    with pytest.raises(AttributeError):
        position.turn = "X"


def test_under_misere_the_maker_of_a_line_loses():
    position = played(Rules(3, misere=True), [0, 3, 1, 4, 2])
    assert (position.winner, position.utility, position.final_line) == ("O", 100, (0, 1, 2))
