import csv
import io
from pathlib import Path

import pytest

import ttt
from tests import oracle
from tests.cases import reachable
from ttt.board.cells import read_cell
from ttt.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solved(capsys, *words, status=0):
    assert main(["solve", "--csv", *words]) == status
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))


def test_a_position_prints_as_a_table(capsys):
    assert main(["solve", "xoo.x...."]) == 0
    assert capsys.readouterr().out == (
        "text         turn  rules    result  value  plies  moves\n"
        "XOO/.X./...  X     3x3 k=3  X wins  100    1      c3\n"
    )


def test_a_file_agrees_with_the_oracle_and_its_answers_read_back():
    positions = list(reachable()[::40])
    Path("boards.txt").write_text("\n".join(position.text for position in positions))
    assert main(["solve", "boards.txt", "-o", "answers.csv"]) == 0
    assert ttt.read_positions("answers.csv") == positions
    rows = csv.DictReader(Path("answers.csv").read_text().splitlines())
    for position, row in zip(positions, rows, strict=True):
        assert int(row["value"]) == oracle.value_of(position)
        assert bool(row["moves"]) != position.is_over
        for label in row["moves"].split():
            value, plies = oracle.outcomes_of(position)[read_cell(position.rules, label)]
            assert (str(value), str(plies or "")) == (row["value"], row["plies"])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([".../.../...", "--misere"], {"rules": "3x3 k=3 misere", "moves": "b2"}),
        (["." * 12, "--board", "3x4"], {"result": "X wins", "plies": "7"}),
        (["X../.../...", "-k", "2"], {"rules": "3x3 k=2", "value": "-100"}),
        (["XO./.../...", "--turn", "o"], {"turn": "O"}),
        (["1. b2 a1 2. c3"], {"text": "O../.X./..X", "turn": "O"}),
        (["b2", "--turn", "x"], {"text": ".../.O./..."}),
        (["h8a1h9a2h10a3h11a4h12", "--board", "15", "-k", "5"], {"result": "X has won"}),
        (["../.."], {"rules": "2x2 k=2"}),
    ],
)
def test_options(capsys, words, expected):
    [row] = solved(capsys, *words)
    assert expected.items() <= row.items()


def test_columns_and_one_side_to_move(capsys):
    Path("boards.txt").write_text("1 -1 0 0 0 0 0 0 0 0\n1 0 0 0 0 0 0 0 0 0\n")
    rows = solved(capsys, "boards.txt", "--columns", "0-8", "--turn", "O")
    assert [row["text"] + row["turn"] for row in rows] == ["XO./.../...O", "X../.../...O"]


def test_a_drawing_counted_upwards_is_answered_in_its_own_labels(capsys):
    assert main(["solve", "  a b c\n3 X O .\n2 X O .\n1 . . ."]) == 0
    assert "a1 as drawn (a3 from the top)" in capsys.readouterr().out
    [row] = solved(capsys, "  a b c\n3 X O .\n2 X O .\n1 . . .")
    assert (row["moves"], row["moves_as_drawn"]) == ("a3", "a1")


WIN_IN_ONE = ".......\n" * 4 + "OOO....\nXXX...."
WON = WIN_IN_ONE.replace("XXX.", "XXXX")


@pytest.mark.parametrize("source", [WIN_IN_ONE, "board.txt"])
@pytest.mark.parametrize("words", [[], ["--board", "6x7"], ["--misere"]])
def test_k_is_not_assumed_on_a_large_board(capsys, source, words):
    Path("board.txt").write_text(WIN_IN_ONE)
    assert main(["solve", source, *words]) == 2
    assert '--rules "connect four"' in capsys.readouterr().err


@pytest.mark.parametrize("source", [WON, "board.txt"])
def test_k_alone_settles_a_large_board(capsys, source):
    Path("board.txt").write_text(WON)
    [row] = solved(capsys, source, "-k", "4")
    assert (row["rules"], row["result"]) == ("6x7 k=4", "X has won")


def test_marks(capsys):
    assert main(["solve", "RYY/.R./..."]) == 2
    assert '--marks "RY"' in capsys.readouterr().err
    [row] = solved(capsys, "RYY/.R./...", "--marks", "RY")
    assert (row["text"], row["moves"]) == ("XOO/.X./...", "c3")


def test_an_unknown_never_shows_as_a_draw(capsys):
    [row] = solved(capsys, "." * 225, "-k", "5", "--seconds", "0.05", status=1)
    assert (row["result"], row["value"]) == ("unknown", "")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["absent.csv"], "No such file"),
        (["XO./.Q./..O"], "'Q' is not a mark"),
        (["boards.txt", "--turn", "O"], "line 2"),
        (["boards.txt", "-o", "boards.txt"], "would overwrite"),
        (["boards.txt", "--board", "4"], "line 1"),
    ],
)
def test_refusals(capsys, words, complaint):
    Path("boards.txt").write_text("XO./.X./..O\nO../.../...\n")
    assert main(["solve", *words]) == 2
    assert complaint in capsys.readouterr().err


def test_named_games_and_columns(capsys):
    [row] = solved(capsys, "notakto")
    assert (row["result"], row["plies"], row["moves"]) == ("First wins", "6", "b2")
    [row] = solved(capsys, "b2=X a1=O", "--board", "wild")
    assert (row["text"], row["moves"]) == ("O../.X./...", "c3=O")
    [row] = solved(capsys, "2233", "--board", "3x4 k=3 gravity")
    assert (row["text"], row["plies"], row["moves"]) == ("..../.OO./.XX.", "1", "1 4")
