import csv
import errno
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks import bench_grading
from tests.classroom.downloads import notebook, zipped
from tests.classroom.solutions import FAULTY, RIGHT
from ttt.classroom.running import limits
from ttt.cli import main

NOISY = "import copy, helper\nprint('hello')\nopen('litter.txt', 'w').close()\n"
CLASS = {
    "one/tictactoe.py": NOISY + RIGHT + "\nif __name__ == '__main__':\n    input()\n",
    "two/tictactoe.py": FAULTY["shallow copy"][1],
    "=1+1.py": "def minimax(board:\n",
    "asks.py": "input('Your name? ')\n",
    "quits.py": "import os\nos._exit(0)\n",
}


def write(files):
    for name, source in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_each_mishap_costs_only_its_own_file():
    write(CLASS | {"one/helper.py": "", "one/copy.py": "raise SystemExit"})
    before = set(Path().rglob("*"))
    assert main(["grade", *CLASS, "absent.py", "-o", "grades.csv", "--jobs", "2"]) == 0
    assert set(Path().rglob("*")) - before == {Path("grades.csv")}
    one, two, broken, asks, quits, absent = rows_of(Path("grades.csv").read_text())
    assert (one["file"], one["passed"], one["right_moves"]) == ("one/tictactoe.py", "True", "4520")
    assert (two["passed"], two["likely_causes"]) == ("False", "a mutated board")
    assert broken["file"] == "'=1+1.py"
    assert "SyntaxError" in broken["first_failure"] and "line 1" in broken["first_failure"]
    assert "input()" in asks["first_failure"]
    assert "exit code 0" in quits["first_failure"]
    assert "not found" in absent["first_failure"]


ENDLESS = """
import os, time
log = open(os.devnull, "w")
def mine(position):
    while position.ply:
        try:
            {}
        except BaseException:
            pass
    return 4
"""


@pytest.mark.parametrize("body", ["pass", "print('x')", "log.write('x')", "time.sleep(600)"])
@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_its_board_named(body, capsys, monkeypatch):
    if "sleep" in body:
        monkeypatch.setattr(limits, "WAITING_SECONDS", 0)
    write({"loops.py": ENDLESS.format(body)})
    assert main(["grade", "l*.py", "--player", "mine", "--seconds", "1"]) == 0
    [row] = rows_of(capsys.readouterr().out)
    assert (row["file"], row["passed"], row["right_moves"]) == ("loops.py", "False", "1")
    assert row["first_failure"].startswith("On X../.../..., the player was still ")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["absent.py"], "is not a file"),
        (["a.py", "--seconds", "0"], "above 0"),
        (["a.py", "--jobs", "0"], "1 or more"),
        (["a.py", "--memory", "2"], "200 or more"),
        (["a.py", "-o", "nowhere/grades.csv"], "a folder that exists"),
        (["-o", "a.py", "a.py"], "would overwrite"),
    ],
)
def test_bad_arguments_are_refused_before_any_grading(words, complaint, capsys):
    write({"a.py": RIGHT})
    assert main(["grade", *words]) == 2
    assert complaint in capsys.readouterr().err


BOT = "from ttt.classroom.grading.key import right_moves\ndef mine(p):\n    return right_moves(p)\n"
GAME = """
while True:
    try:
        move = int(input("Your move? "))
    except:
        print("Again")
print(move)
"""
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and a memory limit")


@pytest.mark.slow
def test_a_download_is_graded_as_it_comes(monkeypatch):
    write({"course/tools.py": BOT})
    monkeypatch.setenv("PYTHONPATH", "course")
    uses = "import {0}\ndef mine(position):\n    return {0}.mine(position)\n"
    cells = "!touch ran\n%pip install x", "1 +", "%%time\n" + BOT, "mine?\ndisplay(nothing)", GAME
    download = {
        "a_LATE_1_10_bot-1.py": uses.format("helper"),
        "a_LATE_1_11_helper-1.py": BOT,
        "b_2_12_bot.py": uses.format("helper"),  # A classmate's helper is not theirs.
        "c_3_13_bot.py": "from __future__ import annotations\nx: Later = 1\n" + BOT + GAME,
        "d_4_14_bot.ipynb": notebook(*cells),
        "e_5_15_bot.py": uses.format("tools"),
        "<b>王_6_16_essay.pdf": "",
    }
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    words = ["--player", "mine", "--side", "o", "--feedback", "pages", "--seconds", "30"]
    assert main(["grade", zipped(download), *words]) == 0
    console.seek(0)
    essay, *rows = rows_of(console.read())
    assert essay["student"] == "<b>\\u738b_6" and "nothing gradable" in essay["first_failure"]
    assert [row["right_moves"] for row in rows] == ["2097", "0", "2097", "2097", "2097"]
    assert rows[0]["file"] == str(Path("class.zip/a_LATE_1_10_bot-1.py"))
    assert "No module named 'helper'" in rows[1]["first_failure"]
    assert len(list(Path("pages").iterdir())) == 6
    assert "for &lt;b&gt;王_6" in Path("pages/_b_王_6.html").read_text("utf-8")


@posix
@pytest.mark.slow
def test_a_small_class_keeps_its_credit_and_leaves_no_process():
    mishaps = [*bench_grading.MISHAPS.values()]
    rows, left = bench_grading.graded(len(mishaps), seconds=4, every=1)
    assert left == []
    assert [row["right_moves"] for row in rows] == ["10"] * len(mishaps)
    for row, words in zip(rows, bench_grading.MISHAPS, strict=True):
        assert words in row["first_failure"]


@posix
@pytest.mark.slow
def test_ctrl_c_stops_at_once_and_keeps_the_rows_so_far(tmp_path):
    waits = (
        bench_grading.STARTS + f"open({str(tmp_path / 'began')!r}, 'w')\ntime.sleep(600)\n" + BOT
    )
    write({"class/a.py": BOT, "class/b.py": waits, "class/c.py": BOT, "grades.csv": "finished"})
    words = ["grade", "class", "--player", "mine", "--jobs", "1", "-o", "grades.csv"]
    code = "import signal as s, ttt.cli; s.signal(2, s.default_int_handler); exit(ttt.cli.main())"
    Path("temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    with subprocess.Popen([sys.executable, "-c", code, *words], env=environment) as command:
        while not Path("began").exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(signal.SIGINT)
        assert command.wait(30) == 130
    assert Path("grades.csv").read_text() == "finished"
    assert [row["student"] for row in rows_of(Path("grades.unfinished.csv").read_text())] == ["a"]
    assert bench_grading.processes_of(tmp_path) == [] == list(Path("temporary").iterdir())


def test_a_full_disk_at_the_last_write_loses_no_row(monkeypatch, capsys):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write({"class/a.pdf": "", "class/b.pdf": "", "grades.csv": "finished"})
    monkeypatch.setattr(os, "fsync", fsync)
    assert main(["grade", "class", "-o", "grades.csv"]) == 2
    printed, said = capsys.readouterr()
    assert [row["student"] for row in rows_of(printed)] == ["a", "b"]
    assert "No space left" in said and Path("grades.csv").read_text() == "finished"


@posix
@pytest.mark.slow
def test_a_failure_of_the_machine_is_no_mark(tmp_path, capsys):
    once = f"import os\nif not os.path.exists({str(tmp_path / 'killed')!r}):\n"
    once += f"    open({str(tmp_path / 'killed')!r}, 'w')\n    os.kill(os.getpid(), 9)\n"
    full = f"def mine(position):\n    raise OSError({errno.ENOSPC}, 'No space left on device')"
    write({"class/a.py": once + BOT, "class/b.py": full})
    assert main(["grade", "class", "--player", "mine", "--side", "O"]) == 2
    printed, said = capsys.readouterr()
    killed_once, no_space = rows_of(printed)
    assert killed_once["points"] == "100" and "1 could not be graded" in said
    assert (no_space["student"], no_space["points"], no_space["passed"]) == ("b", "", "")
    assert no_space["first_failure"].startswith("Not graded.")
