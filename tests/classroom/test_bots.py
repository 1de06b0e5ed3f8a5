import pickle
import random
import sys
from pathlib import Path

import pytest

import ttt
from tests.classroom.solutions import RIGHT
from ttt.checks import WorkerError
from ttt.classroom.running import isolation
from ttt.classroom.running.bots import Bot, BotError
from ttt.classroom.running.loading import Program

START = ttt.Rules(3).start()


def program(folder, source, player="bot"):
    (folder / "work.py").write_text(source)
    return Program(folder / "work.py", player)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause", "words"),
    [
        ("while True: print('x')", "time", "time limit of 0.5 s"),
        ("1 / 0", "crash", "ZeroDivisionError: division by zero (line 4, in bot)"),
        ("os._exit(3)", "crash", "exit code 3"),
        ("return 9", "illegal move", "gave no legal move"),
        pytest.param(
            *("bytes(10**10)", "memory", "out of memory"),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs a memory limit"),
        ),
    ],
)
def test_a_mishap_costs_one_move_and_names_its_cause(tmp_path, body, cause, words):
    source = (
        f"import os\ndef bot(position):\n    if not position.ply:\n        {body}\n    return 8"
    )
    with Bot(program(tmp_path, source), seconds=0.5) as bot:
        with pytest.raises(BotError) as caught:
            bot(START)
        assert caught.value.cause == cause and words in str(caught.value)
        assert bot(START.after(0)) == {8: 1}


def test_a_file_that_cannot_be_loaded_says_why(tmp_path):
    with Bot(program(tmp_path, "def bot(:")) as bot, pytest.raises(BotError) as caught:
        bot.start()
    assert caught.value.cause == "load" and "SyntaxError" in str(caught.value)


def test_a_function_is_sent_to_its_process_and_seeded():
    with Bot(lambda position: random.choice(position.moves)) as bot:
        bot.reseed(7)
        assert bot(START) == {random.Random(7).choice(START.moves): 1}


@pytest.mark.slow
def test_a_copy_of_a_bot_has_a_process_of_its_own(tmp_path):
    with Bot(program(tmp_path, RIGHT, None)) as bot:
        position = ttt.Position.parse("XX./OO./...")
        assert bot(position) == {2: 1}
        with pickle.loads(pickle.dumps(bot)) as copy:
            assert copy(position) == {2: 1}


def test_the_standard_library_comes_before_the_folder_that_holds_ttt(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    ours, library = ttt.__file__, str(Path(random.__file__).parent)

    def job(parent):
        parent.finish(lambda: (sys.modules["ttt"].__file__, sys.path))

    worker = isolation.Worker(job)
    while (answer := worker.receive(1)) is None:
        pass
    worker.close()
    file, paths = answer
    assert file == ours
    assert str(Path(ours).parents[1]) not in paths[: paths.index(library)]


def test_a_process_that_cannot_start_blames_no_student(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "_BOOT", "import no_such_library")
    with pytest.raises(WorkerError, match=r"no_such_library.*not in any student's work"):
        Bot(program(tmp_path, RIGHT, None)).start()
