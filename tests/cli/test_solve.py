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
        (["../.."], {"rules": "2x2 k=2"}),
    ],
)
def test_options(capsys, words, expected):
    [row] = solved(capsys, *words)
    assert expected.items() <= row.items()


def test_an_unknown_never_shows_as_a_draw(capsys):
    [row] = solved(capsys, "." * 225, "-k", "5", "--seconds", "0.05", status=1)
    assert (row["result"], row["value"]) == ("unknown", "")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["absent.csv"], "No such file"),
        (["XO./.Q./..O"], "'Q' is not a mark"),
        (["boards.txt", "--turn", "O"], "single position"),
        (["boards.txt", "-o", "boards.txt"], "would overwrite"),
        (["boards.txt", "--board", "4"], "line 1"),
    ],
)
def test_refusals(capsys, words, complaint):
    Path("boards.txt").write_text("XO./.X./..O\n")
    assert main(["solve", *words]) == 2
    assert complaint in capsys.readouterr().err
