"""A student's honest mistake costs no classmate, and no failure of ours costs a student."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import ttt
from tests.classroom.downloads import WORK, write, zipped
from ttt.checks import TooLargeError, WorkerError
from ttt.classroom.roster import entries, open_roster, own_files_of
from ttt.classroom.running import limits
from ttt.classroom.running.bots import Bot, BotError
from ttt.classroom.running.loading import Program
from ttt.classroom.running.modules import CS50_FUNCTIONS
from ttt.cli import main

START = ttt.Rules(3).start()
FIRST_FREE = "def bot(position):\n    return position.moves[0]\n"
THINK = """
import os, threading, time
def think(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot_of(source, seconds=None, name="bot.py"):
    write({name: source})
    return Bot(Program(Path(name), "bot", own_files=own_files_of(Path(name))), seconds)


def bots_in(download):
    with open_roster([download], ["bot"]) as roster:
        for each in roster.submissions:
            with Bot(Program(each.file, "bot", own_files=each.own_files)) as bot:
                yield bot


def copies_in(*sources):
    with open_roster(sources, CS50_FUNCTIONS) as roster:
        rows = [each for each in roster.submissions if not each.problem]
    return {each.student: {place.as_posix() for place in each.own_files} for each in rows}


def notes_its_pid():
    return f"import os\nopen({os.path.abspath('pid')!r}, 'w').write(str(os.getpid()))\n"


def until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


# Their files.

CACHES = """
import json, pathlib
cache = pathlib.Path(__file__).with_name("cache.json")
if not cache.exists():
    cache.write_text(open("settings.txt").read())
def bot(position):
    return json.loads(cache.read_text())
"""


def test_each_has_a_private_copy_to_work_in():
    download = {"a_1_1_bot.py": CACHES, "a_1_2_settings.txt": "3"}
    write(download | {"b_2_3_bot.py": CACHES, "b_2_4_settings.txt": "5"}, "class")
    assert [bot(START) for bot in bots_in("class")] == [{3: 1}, {5: 1}]
    assert len(list(Path("class").iterdir())) == 4


def test_a_helper_may_have_any_name_and_libraries_are_none_the_worse():
    imports = (
        "import test, ttt, email.own, os\nfrom queue import N\nimport concurrent.futures.thread\n"
    )
    total = "def bot(position):\n    return test.N + ttt.N + email.own.N + N + len(os.sep)\n"
    helpers = dict.fromkeys(["test.py", "ttt.py", "queue.py", "email/own.py"], "N = 1")
    write(helpers | {"email/__init__.py": "", "os.py": "", "bot.py": imports + total}, "class/a")
    write({"b/essay.pdf": ""}, "class")
    assert next(bots_in("class"))(START) == {5: 1}


def test_the_nodes_are_the_teachers_whatever_copy_a_student_has(capsys):
    game = (Path(__file__).parents[2] / "examples/kalah.py").read_text()
    checks = "import nuts\ndef bot(node):\n    assert node.seeds and {}\n    return node.moves\n"
    write({"nuts.py": game})
    own = {
        "same/nuts.py": game.replace("\n", "\r\n"),
        "same/bot.py": checks.format("isinstance(node, nuts.Kalah)"),
        "changed/nuts.py": "MINE = True\nclass Kalah: ...",
        "changed/bot.py": checks.format("nuts.MINE"),
        "none/bot.py": checks.format("isinstance(node, nuts.Kalah)"),
    }
    write(own, "c")
    words = ["--player", "bot", "--board", "nuts.py:Kalah", "--games", "1", "-o", "out"]
    assert main(["tournament", "c", *words]) == 0
    assert "Played 6 of 6" in capsys.readouterr().err
    assert "Crash" not in Path("out/games.csv").read_text()


def test_a_copy_holds_their_folders_and_their_data():
    book = Path(zipped({"book.txt": ""}, "book.zip")).read_bytes()
    write({"a/src/t.py": WORK, "a/data/w.txt": "", "a/book.zip": book, "b/t.py": WORK}, "class")
    Path("class/a/logs").mkdir()
    assert copies_in("class") == {
        "a": {"a/src/t.py", "a/data/w.txt", "a/book.zip", "a/logs"},
        "b": {"b/t.py"},
    }


def test_a_loose_file_takes_from_its_folder_only_what_it_names():
    names = "import tools, copy\nopen('data/w.txt'), open(f'layer{n}.npy')\n"
    beside = ["words.txt", "data/w.txt", "layer1.npy", "copy.py", "thesis.pdf", "other/t.py"]
    write(dict.fromkeys(beside, "") | {"a.py": names + WORK, "tools.py": "open('words.txt')"})
    assert copies_in("a.py") == {"a": {"a.py", "tools.py", "words.txt", "data/w.txt", "layer1.npy"}}


def test_a_zipped_venv_or_a_video_costs_nobody(monkeypatch):
    monkeypatch.setattr(entries, "MAX_OWN_BYTES", 1000)
    monkeypatch.setattr(entries, "MAX_OWN_FILES", 3)
    monkeypatch.setattr(entries, "MAX_FILES", 5)
    venv = {f".venv/lib/{number}.py": "#" * 900 for number in range(9)}
    frames = {f"frames/{number}.png": "#" * (400 + number) for number in range(9)}
    own = {"a_1_1_w.zip": venv, "b_2_2_w.zip": frames, "c_3_3_w.zip": {"x.txt": "#" * 900}}
    download = {
        name: Path(zipped(files | {"t.py": WORK}, "own.zip")).read_bytes()
        for name, files in own.items()
    }
    zipped(download | {"d_4_4_t.py": WORK, "d_4_5_video.mp4": "#" * 5000})
    assert copies_in("class.zip") == {
        "a_1": {"w.zip/t.py"},
        "b_2": {"w.zip/t.py", "w.zip/frames/0.png", "w.zip/frames/1.png"},
        "c_3": {"w.zip/t.py", "w.zip/x.txt"},
        "d_4": {"t.py"},
    }
    with open_roster(["class.zip"], CS50_FUNCTIONS) as roster:
        assert "past a student's limit" in roster.left_out[Path("class.zip/d_4_5_video.mp4")]


@pytest.mark.parametrize(
    "name", ["'log.txt'", pytest.param("f'{os.urandom(8).hex()}.log'", id="many")]
)
@posix
def test_an_endless_log_stops_its_own_author(monkeypatch, name):
    monkeypatch.setattr(limits, "DISK", limits.MB)
    logs = (
        f"    for _ in range(200):\n        open({name}, 'a').write('x' * 20_000)\n    think(600)"
    )
    with bot_of(f"{THINK}def bot(position):\n{logs}") as bot, pytest.raises(BotError) as caught:
        bot(START)
    assert caught.value.cause == "disk" and "limit of 1 MB" in str(caught.value)


# Their clocks.


def test_time_without_a_core_is_not_on_the_clock_but_waiting_has_a_limit(monkeypatch):
    naps = "def bot(position):\n    time.sleep(600 if position.ply else 0.6)\n    return 4"
    with bot_of(THINK + naps, seconds=0.2) as bot:
        assert bot(START) == {4: 1}
        monkeypatch.setattr(limits, "WAITING_SECONDS", 0)
        with pytest.raises(BotError, match="still waiting or asleep"):
            bot(START.after(0))


@pytest.mark.slow
def test_a_childs_time_is_on_the_clock():
    command = [sys.executable, "-S", "-c", "while True: pass"]
    spawns = f"import subprocess\ndef bot(position):\n    subprocess.run({command})"
    with bot_of(spawns, seconds=0.2) as bot, pytest.raises(BotError, match="still running"):
        bot(START)


@pytest.mark.slow
def test_a_second_question_of_ours_costs_a_bot_nothing():
    answers = "def bot(position):\n    think(0.4 if position.ply < 4 else 600)\n    return (2, 1)\n"
    with bot_of(THINK + answers, seconds=0.7) as bot:
        assert bot(START) == {7: 1}  # Asked twice, it takes 0.8 s.
        assert bot(ttt.Position.parse("X../O.X/...")) == {7: 1}  # It never answers the second.


@posix
def test_a_spinning_thread_is_held_and_ends_when_the_parent_is_killed(tmp_path):
    spins = "threading.Thread(target=think, args=[600]).start()\n"
    write({"bot.py": THINK + spins + notes_its_pid() + FIRST_FREE})
    host = """
import pathlib, ttt
from ttt.classroom.running.bots import Bot, Program
bot = Bot(Program(pathlib.Path("bot.py"), "bot"))
for _ in range(2):
    print(bot(ttt.Rules(3).start()), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", host], env=environment, **pipes) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == "{0: 1}\n"
        worker = psutil.Process(int(Path("pid").read_text()))
        until(lambda: worker.status() == psutil.STATUS_STOPPED)
        parent.kill()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


# Our failures, and the machine's.

FULL_DISK = f"def bot(position):\n    raise OSError({errno.ENOSPC}, 'No space left on device')\n"


def test_a_full_disk_is_no_forfeit():
    with bot_of(FULL_DISK) as bot, pytest.raises(WorkerError, match=r"no fault.*No space left"):
        bot(START)


@posix
def test_a_bot_that_is_killed_from_outside_is_asked_again():
    with bot_of(notes_its_pid() + FIRST_FREE) as bot:
        bot.start()
        psutil.Process(int(Path("pid").read_text())).kill()
        assert bot(START) == {0: 1}


def test_a_disk_too_small_for_the_download_stops_the_run(monkeypatch):
    def extract(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write({"a.zip": Path(zipped({"t.py": WORK})).read_bytes(), "b.py": WORK}, "class")
    monkeypatch.setattr("zipfile.ZipFile.extract", extract)
    with pytest.raises(OSError, match="No space"):
        copies_in("class")
    usage = entries.shutil.disk_usage(".")._replace(free=1)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)
    with pytest.raises(TooLargeError, match="Make room"):
        copies_in("class")
