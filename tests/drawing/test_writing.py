import os
import stat
import subprocess
import sys

import pytest

from ttt import Game
from ttt.reading.files import write_atomically, write_csv

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes and /dev")


def test_bytes_and_text(tmp_path):
    for content, written in ((b"\x89PNG\n", b"\x89PNG\n"), ("é\n", b"\xc3\xa9\n")):
        write_atomically(tmp_path / "out", content)
        assert (tmp_path / "out").read_bytes() == written


def test_a_read_only_file_is_kept(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        Game().save(path)
    assert path.read_text() == "old"


@posix
def test_a_pipe_is_written_to_and_never_waited_for(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with pytest.raises(OSError, match="Nothing is reading"):
        write_atomically(pipe, "lost")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_atomically(pipe, "sent")
        assert reader.read() == "sent"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@posix
def test_standard_output_is_added_to_even_when_it_is_a_file(tmp_path):
    log = tmp_path / "log"
    log.write_text("1\n")
    code = "from ttt.reading.files import *; print(2); write_atomically('/dev/stdout', '3\\n')"
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, check=True)
    assert log.read_text() == "1\n2\n3\n"


def test_odd_names_get_a_plain_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Game(moves=[4]).save("~game.json")
    assert Game.load("~game.json").moves == (4,)
    for name, cause in ((".", "is a folder"), ("", "is a folder"), ("no/game", "that exists")):
        with pytest.raises(OSError, match=cause):
            Game().save(name)


def test_text_in_a_csv_is_never_a_formula(capsys):
    write_csv([{"name": "=1+1", "value": -100}], ["name", "value"], None)
    assert capsys.readouterr().out == "name,value\n'=1+1,-100\n"
