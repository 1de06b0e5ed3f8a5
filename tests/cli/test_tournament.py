import csv
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import ttt
from tests.classroom.downloads import write
from tests.classroom.solutions import RIGHT
from ttt.cli import main

pytestmark = pytest.mark.slow

CLASS = {
    "first/bot.py": "def bot(position):\n    return position.moves[0]\n",
    "=<b>dice/bot.py": "import random\ndef bot(at):\n    return random.choice(at.moves)\n",
    "loops/bot.py": "def bot(at):\n    while at.ply > 5:\n        pass\n    return at.moves\n",
    "crashes/bot.py": "def bot(position):\n    raise KeyError('</script>')\n",
    "broken/bot.py": "def bot(:\n",
    "essay/essay.docx": "",
}
WORDS = ["tournament", "class", "--player", "bot", "--seconds", "0.2", "--games", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def test_everyone_has_a_row_and_the_seed_repeats_the_games(capsys):
    write(CLASS, "class")
    assert main([*WORDS, "-o", "a", "--yardstick", "best"]) == 0
    printed, said = capsys.readouterr()
    assert "5 players, 20 games. If each lasts 9 moves" in said
    assert printed.splitlines()[1].endswith("best (built in)") and "and 2 more" in printed
    standings = {row["student"]: row for row in rows_of("a/standings.csv")}
    assert len(standings) == 7 and next(iter(standings)) == "best (built in)"
    assert "Out of time: loops was still running" in standings["loops"]["note"]
    assert (standings["crashes"]["wins"], standings["crashes"]["forfeits"]) == ("0", "8")
    assert "SyntaxError" in standings["broken"]["note"] and standings["essay"]["games"] == "0"
    assert "Few different games" in standings["'=<b>dice"]["note"]
    games = rows_of("a/games.csv")
    assert len(games) == 20 and len({game["opening"] for game in games}) == 1
    assert Path("a/games.html").read_text("utf-8").count("</script>") == 2
    assert main([*WORDS, "-o", "b", "--yardstick", "best"]) == 0
    assert rows_of("b/games.csv") == games


def test_a_large_class_meets_a_fixed_number_each():
    write({f"s{number}.py": CLASS["first/bot.py"] for number in range(7)}, "class")
    assert main([*WORDS, "-o", "a", "--opponents", "2", "--board", "wild"]) == 0
    assert [row["games"] for row in rows_of("a/standings.csv")] == ["4"] * 7


def test_a_download_in_python():
    write({"a/tictactoe.py": RIGHT, "b/tictactoe.py": RIGHT, "c/essay.pdf": ""}, "class")
    ranked = ttt.analysis.standings(ttt.analysis.tournament("class", games=1, seed=0))
    assert ranked["player"].tolist() == ["a", "b", "c"] and ranked["draws"].tolist() == [2, 2, 0]


def test_a_download_of_named_functions_in_python():
    write({"a.py": CLASS["first/bot.py"], "b.py": CLASS["crashes/bot.py"]}, "class")
    ranked = ttt.analysis.standings(ttt.analysis.tournament("class", player="bot", games=1))
    assert ranked["wins"].tolist() == [2, 0] and "Crash: b raised KeyError" in ranked["note"][1]
    with pytest.raises(ValueError, match="needs a class's folder"):
        ttt.analysis.tournament(["easy", "best"], player="bot")


def test_a_class_in_which_nobody_can_play_is_refused():
    write(dict.fromkeys(["a.py", "b.py"], "def minimax(node, depth, heuristic): ..."), "class")
    with pytest.raises(ValueError, match=r"No student's work gives a move.*TypeError.*player="):
        ttt.analysis.tournament("class")


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals")
def test_sigterm_keeps_what_was_played(tmp_path):
    began = tmp_path / "began"
    waits = f"import time\ndef bot(position):\n    open({str(began)!r}, 'w')\n    time.sleep(99)\n"
    write({"a.py": CLASS["first/bot.py"], "b.py": CLASS["first/bot.py"], "c.py": waits}, "class")
    write({"out/games.csv": "finished"})
    words = [sys.executable, "-m", "ttt", *WORDS, "--seconds", "99", "-o", "out"]
    with subprocess.Popen(words) as command:
        while not began.exists() and command.poll() is None:
            time.sleep(0.05)
        children = psutil.Process(command.pid).children()
        command.send_signal(signal.SIGTERM)
        assert command.wait(60) == 130
    assert Path("out/games.csv").read_text() == "finished"
    assert len(rows_of("out/results.unfinished/games.csv")) == 1
    assert len(rows_of("out/results.unfinished/standings.csv")) == 3
    assert len(children) == 3 and not any(child.is_running() for child in children)
