"""`--board FILE.py:NAME` in every command, and the files of a lab on such a game."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ttt import Game
from ttt.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
STICKS = '''
from typing import NamedTuple
from stick_rules import MOST

class Sticks(NamedTuple):
    """Take up to three <sticks>. The last one wins."""
    left: int = 15
    turn: str = "Ann"
    utility = -1
    is_over = property(lambda self: self.left == 0)
    moves = property(lambda self: range(1, min(MOST, self.left) + 1))

    def after(self, take):
        return Sticks(self.left - take, "Ben" if self.turn == "Ann" else "Ann")

    def guess(self):
        return 0.5 if self.left % 4 else -0.5  # The secret.

    def __str__(self):
        return f"{self.left} left"

def eight():
    return Sticks(8)

FIVE = Sticks(5)
'''
GOOD = """
from sticks import MOST, Sticks

def evaluate(node):
    return 0 if not isinstance(node, Sticks) else 1 if node.left % (MOST + 1) else -1
"""


@pytest.fixture(autouse=True)
def teachers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sticks.py").write_text(STICKS)
    Path("stick_rules.py").write_text("MOST = 3\n")


def table_of(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


@pytest.mark.parametrize(
    ("words", "row"),
    [
        (["--board", "sticks.py:Sticks"], ("15 left", "Ann wins", "3")),
        (["sticks.py:eight"], ("8 left", "Ben wins", "1 2 3")),
        (["2", "--board", "sticks.py:FIVE"], ("3 left", "Ben wins", "3")),
        (["2 3", "--board", "./sticks.py:FIVE"], ("0 left", "Ben has won", "")),
    ],
)
def test_solve_takes_a_class_a_function_or_a_node(words, row, capsys):
    path = list(sys.path)
    assert main(["solve", *words, "--csv"]) == 0
    [found] = table_of(capsys.readouterr().out)
    assert (found["text"], found["result"], found["moves"]) == row
    assert sys.path == path and "sticks" not in sys.modules


def test_the_terminal_plays_it_and_does_not_save_it(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("d2\nsave game.json\n"))
    assert main([f"{EXAMPLES / 'kalah.py'}:Kalah"]) == 0
    shown = capsys.readouterr().out
    assert "South played d2" in shown and "(1)" in shown and "cannot be saved" in shown


def test_a_saved_game_that_names_a_file_runs_nothing():
    Path("marker.py").write_text("open('ran', 'w')")
    Game("wild").save("game.json")
    Path("game.json").write_text(Path("game.json").read_text().replace("wild", "marker.py:Game"))
    assert main(["--load", "game.json"]) == 2
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("board", "source", "said"),
    [
        ("sticks.py", None, "as in sticks.py:Sticks"),
        ("sticks.py:Stick", None, "nothing called 'Stick'. Try sticks.py:Sticks"),
        ("stick.py:Sticks", None, "is not a file"),
        ("sticks.ipynb:Sticks", None, "has to be in a .py file"),
        ("sticks.py:MOST", None, "it lacks turn"),
        ("random.py:Game", "", "Rename random.py"),
        ("a.b.py:Game", "", "no dot"),
        ("broken.py:Game", "\n1 / 0", "ZeroDivisionError: division by zero (line 2"),
        ("typo.py:Game", "class Game(", "SyntaxError"),
        ("sized.py:start", "def start(size): ...", "START = start(...)"),
    ],
)
def test_a_game_that_cannot_be_loaded_is_explained(board, source, said, capsys):
    if source is not None:
        Path(board.partition(":")[0]).write_text(source)
    assert main(["solve", "--board", board]) == 2
    assert said in capsys.readouterr().err


def test_the_examples_are_copied_with_the_lessons_but_not_for_students():
    main(["notebooks", "mine"])
    main(["notebooks", "theirs", "--no-answers"])
    assert Path("mine/othello.py").read_bytes() == (EXAMPLES / "othello.py").read_bytes()
    assert Path("mine/kalah.py").exists() and not list(Path("theirs").glob("*.py"))


@pytest.mark.slow
def test_the_search_lab_hands_out_kalah_and_says_that_a_side_may_move_twice():
    assert main(["lab", "lab", "--board", f"{EXAMPLES / 'kalah.py'}:Kalah"]) == 0
    assert Path("lab/kalah.py").read_bytes() == (EXAMPLES / "kalah.py").read_bytes()
    for file in ("handout.html", "search_lab.py"):
        text = Path("lab", file).read_text("utf-8")
        assert "may move twice" in text and "alternate" not in text and "$" not in text


def test_a_game_that_needs_a_data_file_is_not_handed_out(capsys):
    Path("most.txt").write_text("3")
    Path("stick_rules.py").write_text("MOST = int(open('most.txt').readline())")
    assert main(["lab", "lab", "--lab", "heuristic", "--board", "sticks.py:Sticks"]) == 2
    assert "most.txt" in capsys.readouterr().err and not Path("lab").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_heuristic_lab_hides_the_guess_and_marks_alike_at_home_and_on_gradescope(capsys):
    assert main(["lab", "lab", "--lab", "heuristic", "--board", "sticks.py:Sticks"]) == 0
    assert "secret" not in Path("lab/sticks.py").read_text()
    handout = Path("lab/handout.html").read_text("utf-8")
    assert "alternated all through 100 random games" in handout
    assert "$" not in handout and "<sticks>" not in handout
    top = Path("autograder").absolute()
    with zipfile.ZipFile("lab/autograder.zip") as archive:
        archive.extractall(top / "source")
    (top / "source" / "run_autograder").rename(top / "run_autograder")
    (top / "source" / "venv").symlink_to(sys.prefix)
    (top / "submission").mkdir()
    half_right = "def evaluate(node): return -(node.left in (4, 8))"
    (top / "submission" / "heuristic_lab.py").write_text(half_right)
    subprocess.run(["bash", top / "run_autograder"], check=True)
    there = json.loads((top / "results" / "results.json").read_text())["score"]

    capsys.readouterr()
    main(
        ["grade", "autograder/submission", "--lab", "heuristic", "--board", "lab/sticks.py:Sticks"]
    )
    [at_home] = table_of(capsys.readouterr().out)
    assert 0 < there == float(at_home["points"]) < 100


@pytest.mark.slow
def test_a_students_copy_of_the_game_changes_neither_mark_nor_rank(capsys):
    edited = STICKS.replace("utility = -1", "utility = 1") + "MOST = 2\ndef same(x): return x\n"
    folders = {
        "student01": {"work.py": GOOD},
        "student02": {"work.py": f"from sticks import same\n{GOOD}", "sticks.py": edited},
        "student03": {"work.py": GOOD, "sticks.py": "class Sticks("},
        "student04": {"work.py": "def evaluate(node): return 0", "sticks.py": edited},
    }
    for student, files in folders.items():
        Path("class", student).mkdir(parents=True)
        for name, source in files.items():
            Path("class", student, name).write_text(source)
    options = ["class", "--lab", "heuristic", "--board", "sticks.py:Sticks"]
    assert main(["grade", *options]) == 0
    rows = table_of(capsys.readouterr().out)
    assert [row["points"] for row in rows] == ["100", "100", "100", "0"]
    assert rows[0]["score"] == rows[1]["score"] == rows[2]["score"] > rows[0]["low"]

    assert main(["tournament", *options, "-o", "results", "--games", "4"]) == 0
    ranked = table_of(Path("results/standings.csv").read_text("utf-8"))
    assert ranked[-1]["student"] == "student04"
    assert {row["forfeits"] for row in ranked} == {"0"}
