import numpy as np
import pytest

import ttt
from ttt import Position, analysis
from ttt.board import as_rules


@pytest.mark.parametrize("board", ["3x3", "3x3 misere", "3x4 k=3 gravity", "2x2x2"])
def test_every_row_agrees_with_evaluate(board):
    rules, data = as_rules(board), analysis.training_set(board)
    assert len(data.boards) == (~analysis.positions(board)["is_over"]).sum()
    assert data.boards.shape[1:] == rules.shape
    for row in range(0, len(data.boards), 7):
        position = Position.parse(data.boards[row], rules)
        truth = {move: outcome.value for move, outcome in ttt.evaluate(position).items()}
        assert {move: data.values[row, move] for move in np.flatnonzero(data.legal[row])} == truth
        assert np.isnan(data.values[row, ~data.legal[row]]).all()
        assert data.turns[row] == (1 if position.turn == "X" else -1)


def test_it_unpacks_as_three_arrays():
    boards, legal, values = analysis.training_set()
    assert (boards.shape, legal.shape, values.shape) == ((4520, 3, 3), (4520, 9), (4520, 9))


@pytest.mark.parametrize(
    ("board", "cause"),
    [(Position.parse("X../.../..."), "empty board"), (5, "too"), ("wild", "board")],
)
def test_refusals(board, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.training_set(board)
