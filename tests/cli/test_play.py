import io
import subprocess
import sys

import pytest

from ttt import Game, Position
from ttt.cli import main
from ttt.drawing.terminal import draw


@pytest.fixture
def type_in(monkeypatch, capsys, tmp_path):
    def session(typed, *words):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(words) == 0
        return capsys.readouterr().out

    return session


def test_a_game_with_slips_a_hint_undo_and_redo(type_in):
    shown = type_in("z9\na1\nb2\nundo\nredo\n1\nhint\n2 2\n")
    assert "'z9' is not a cell" in shown
    assert "Cell b2 is taken by O" in shown
    assert shown.count("O played b2 (proved: draw)") == 2
    assert "Hint: a3 (proved: draw)" in shown
    assert "O (best) wins" in shown


def test_two_computers_play_to_the_end(type_in):
    shown = type_in("", "4", "--x", "rulebook", "--o", "rulebook", "--first", "o")
    assert shown.count(" played ") == 16
    assert shown.index("O played") < shown.index("X played")
    assert shown.endswith("Draw\n")


def test_save_asks_before_overwriting_and_load_resumes(type_in):
    shown = type_in("b2\nsave g.json\na1\nsave g.json\nn\nload no.json\n", "--o", "human")
    assert "Not saved" in shown
    assert "no.json" in shown
    assert Game.load("g.json").moves == (4,)
    assert "O played" in type_in("", "--load", "g.json")


def test_a_string_of_moves_leaves_the_next_one_to_the_human(type_in):
    shown = type_in("b2a1 c3\nsave g.json\nnew\nload g.json\nsave .\n")
    assert Game.load("g.json").moves == (4, 0, 8)
    assert shown.count("You play O in this match. O to move") == 4
    assert "It is a folder" in shown


def test_five_in_a_row_that_does_not_win_is_explained(type_in):
    assert "k was assumed to be 9" in type_in("a1a2b1b2c1c2d1d2e1\n", "9", "--o", "human")


def test_a_player_that_refuses_the_board_is_reported(capsys):
    assert main(["--board", "5", "-o", "minimax"]) != 0
    assert "another player, such as 'best'" in capsys.readouterr().err


def test_ctrl_c_leaves_cleanly(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert main([]) == 0


def test_bad_options_get_one_line(capsys):
    assert main(["--k", "7"]) == 2
    assert capsys.readouterr().err.startswith("ttt: k=7 does not fit")


def test_layers_stand_side_by_side():
    assert draw(Position.parse("X./..//O./.X")).splitlines() == [
        "    Layer 1      Layer 2",
        "    a  b         a  b",
        " 1 [X] .      1  O  .",
        " 2  .  .      2  . [X]",
    ]


def test_help_lists_the_options_and_commands():
    shown = subprocess.check_output([sys.executable, "-m", "ttt", "--help"], text=True)
    assert all(word in shown for word in ("--misere", "--first", "solve", "grade", "notebooks"))


def test_notebooks_are_copied_without_overwriting(tmp_path):
    (tmp_path / "01_play.ipynb").write_text("my work")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert (tmp_path / "01_play.ipynb").read_text() == "my work"
    assert len(list(tmp_path.glob("*.ipynb"))) == 9


def test_a_variant_lists_its_moves_and_states_its_rules(type_in):
    shown = type_in("b2\nb2=X\nhint\n", "wild", "-o", "human")
    assert "Either side may write X or O" in shown and "Moves: a1=X a1=O" in shown
    assert "'b2' is not a move here" in shown and "First played b2=X" in shown
    assert "(proved: loss in 6)" in shown


def test_under_gravity_digits_are_columns(type_in):
    shown = type_in("4\n453\n9\n", "connect four", "-o", "human")
    assert "    1  2  3  4  5  6  7\n" in shown
    assert "    .  .  O  X  X  .  .\n" in shown
    assert "is not a column" in shown
