import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.board.strategies import any_rules
from ttt import IllegalMoveError, Rules
from ttt.reading.moves import looks_like_moves, read_moves


@pytest.mark.parametrize(
    "text",
    [
        "b2 a1 c3",
        "b2a1c3",
        "B2, A1, C3.",
        "b2-a1-c3",
        "1. b2 a1 2. c3",
        "1.b2 1...a1\r\n2.c3\n",
        "1) b2; 2) a1; 3) c3",
        "['b2', 'a1', 'c3']",
        "\ufeff“b2\xa0a1 c3”",
    ],
)
def test_moves_as_people_write_them(text):
    assert looks_like_moves(text)
    assert read_moves(text, Rules(3).start()) == [4, 0, 8]


def test_gomoku_and_layers():
    assert read_moves("h8i9h10", Rules(15, 5).start()) == [112, 128, 142]
    assert read_moves("1. 2b2 1a1 2.3c3", Rules((3, 3, 3)).start()) == [13, 0, 26]
    assert read_moves("1. 1.2a1 2.1b2", Rules((2, 2, 2, 2)).start()) == [4, 11]


@given(any_rules(), st.data(), st.sampled_from([" ", ",", ", ", "\n"]))
def test_any_moves_come_back(rules, data, gap):
    moves = data.draw(st.lists(st.integers(0, rules.size - 1), max_size=6))
    assert read_moves(gap.join(rules.plan.labels[move] for move in moves), rules.start()) == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [("b2 h8", "Move 2 .*'h8'.*rules"), ("b2 2a1", "'2a1'"), ("4 0 8", "'4'"), ("b2 a", "'a'")],
)
def test_what_is_no_cell_is_quoted(text, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        read_moves(text, Rules(3).start())


@pytest.mark.parametrize("text", ["XO3X5O789", "x,o,b", "XO./.X./..O", " a b c\n1 X . .", "1 0 2"])
def test_a_board_is_not_taken_for_moves(text):
    assert not looks_like_moves(text)
