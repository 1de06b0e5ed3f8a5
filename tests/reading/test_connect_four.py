"""Connect Four as people write it: by other marks, by columns, and in the UCI file's order."""

import numpy as np
import pytest

import ttt
from tests.cases import random_position
from ttt import Position
from ttt.board import as_rules
from ttt.reading.moves import split_moves
from ttt.reading.uci_connect_four import HEADERS

RULES = as_rules("connect four")
POSITION = ttt.Game(RULES, "44536").position
DRAWN = "\n".join(" ".join(row) for row in POSITION.text.split("/"))


@pytest.fixture
def read(tmp_path):
    def read(text, rules=RULES, **options):
        (tmp_path / "boards.csv").write_text(text, "utf-8")
        return ttt.read_positions(tmp_path / "boards.csv", rules, **options)

    return read


def as_uci(position):
    rows = position.text.lower().replace(".", "b").split("/")
    return ",".join(row[column] for column in range(7) for row in reversed(rows))


def written(signs, text=DRAWN):
    return text.translate(dict(zip(map(ord, "XO."), signs, strict=True)))


@pytest.mark.parametrize(
    "text", [DRAWN, POSITION.text, f"{DRAWN}\n1 2 3 4 5 6 7", written("XO-"), as_uci(POSITION)]
)
def test_with_no_rules_the_refusal_shows_those_to_give(read, text):
    for reader in (lambda *rules: [Position.parse(text, *rules)], lambda r: read(text, r)):
        with pytest.raises(ValueError, match='rules="connect four"'):
            reader(None)
        assert reader("connect four") == [POSITION]


@pytest.mark.parametrize("header", ["", ",".join([*HEADERS, "class\n"])])
def test_the_uci_file(read, header):
    positions = [random_position(RULES, 8, seed) for seed in range(60)]
    positions = [position for position in positions if position.turn == "X"]
    positions.append(ttt.Game(RULES, "77777766").position)  # It would stand in our order too.
    text = header + "".join(f"{as_uci(position)},win\n" for position in positions)
    assert read(text) == read(text, columns=range(42)) == positions
    with pytest.raises(ValueError, match='rules="connect four"'):
        read(text, None)


def test_a_table_in_our_own_order_is_still_read_so(read):
    cells = ",".join(POSITION.text.replace("/", "").replace(".", "b"))
    labels = ",".join(f"{column}{row}" for row in range(1, 7) for column in "abcdefg")
    assert read(f"{cells}\n{cells}") == read(f"{labels}\n{cells}\n{cells}") == [POSITION] * 2


def test_cells_that_stand_in_either_order_need_the_headers(read):
    position = ttt.Game(RULES, "7").position
    with pytest.raises(ValueError, match="by rows from the top, or by columns"):
        read(as_uci(position))
    assert read(f"{','.join(HEADERS)}\n{as_uci(position)}") == [position]


@pytest.mark.parametrize(
    ("signs", "marks"),
    [
        ("RY.", "RY"),
        ("ry_", "R,Y"),
        ("YR.", "YR"),
        ("RB.", "RB"),
        ("RYO", "RYO"),
        ("🔴🟡⚪", "🔴🟡"),
        ("🔴🟡🔵", "🔴🟡🔵"),
        ("●○·", "●○"),
        (("red", "yellow", "."), ("Red", "Yellow")),
    ],
)
def test_other_marks(read, signs, marks):
    text = written(signs)
    rows = [line.split() for line in text.splitlines()]
    for board in (text, f"a b c d e f g\n{text}", f"{text}\n1 2 3 4 5 6 7", rows, np.array(rows)):
        assert Position.parse(board, RULES, marks=marks) == POSITION
    line = ",".join(text.split())
    assert read(text, marks=marks) == [POSITION]
    assert read(f"Red or yellow\n{line},win\n{line},draw", marks=marks) == [POSITION] * 2
    for reader in (lambda: Position.parse(text, RULES), lambda: read(text)):
        with pytest.raises(ValueError, match="marks="):
            reader()


def test_an_o_that_is_not_among_the_marks_is_no_player():
    with pytest.raises(ValueError, match="name it third"):
        Position.parse("RO./.../...", marks="RY")


@pytest.mark.parametrize("marks", ["R", "RR", "RYBG", "12", (1, 2), 7, ("", "Y")])
def test_marks_that_name_no_two_players(marks):
    with pytest.raises(ValueError, match="should be X's mark"):
        Position.parse("RY./.../...", marks=marks)


@pytest.mark.parametrize(
    ("board", "seems"),
    [
        (np.rot90(np.asarray(POSITION), -1), "a list of columns"),
        ([[], [], ["O"], ["X", "O"], ["X"], ["X"], []], "a list of columns"),
        ([4, 4, 5, 3], 'columns played under gravity\\. .*"4 4 5 3"'),
        ([3, 3, 0], 'from 0.*"4 4 1"'),
        ("3304", "counted from 0"),
        ("0011", "counted from 0"),
    ],
)
def test_columns_are_not_a_board(board, seems):
    with pytest.raises(ValueError, match=seems):
        Position.parse(board, RULES)


@pytest.mark.parametrize(
    ("moves", "seems"),
    [("3304", "counted from 0"), ([4, 4, 5, 3], "moves='4453'"), ([3, 0], "from 0.*moves='41'")],
)
def test_moves_that_seem_to_be_columns(moves, seems):
    with pytest.raises(ttt.IllegalMoveError, match=seems):
        split_moves(moves, RULES.start())
