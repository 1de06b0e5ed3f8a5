"""The files that a teacher needs to set the search lab: a starter, a handout and an autograder."""

import io
import shlex
import zipfile
from html import escape
from importlib.metadata import requires
from importlib.resources import files
from pathlib import Path
from string import Template

from ttt.classroom.grading.marks import SEARCH_WEIGHTS
from ttt.drawing.pages import page
from ttt.node import face_of
from ttt.starts import as_start

STARTER = "search_lab.py"


def lab_files(board: str) -> dict[str, str | bytes]:
    """By name. `board` is a board's words, or a game's name."""
    start = as_start(board)
    words = {"starter": STARTER, "board": repr(board), "shell_board": shlex.quote(board)}
    face = face_of(start)
    about = {"game": face.game_name, "rules": face.rules_line, **words, **SEARCH_WEIGHTS}
    body = _filled("handout.html", {name: escape(str(text)) for name, text in about.items()})
    return {
        STARTER: _filled("starter.py.txt", words),
        "handout.html": page("Lab: minimax and alpha-beta", body, _filled("handout.css", {})),
        "autograder.zip": _autograder(words),
    }


def _filled(template: str, words: dict[str, str]) -> str:
    return Template((files(__name__) / template).read_text(encoding="utf-8")).safe_substitute(words)


def _autograder(words: dict[str, str]) -> bytes:
    """It holds this very copy of ttt, so nothing has to be published."""
    wanted = [each for each in requires("ttt-lab") or [] if "extra ==" not in each]
    package, data = Path(__file__).parents[2], io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in ("setup.sh", "run_autograder"):
            entry = zipfile.ZipInfo(script)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # A Unix executable.
            archive.writestr(entry, _filled(script, words))
        # All of them, so that whatever a student could import at home can be imported there.
        archive.writestr("requirements.txt", "\n".join(wanted) + "\n")
        for file in sorted(package.rglob("*.py")):
            archive.writestr(f"ttt/{file.relative_to(package).as_posix()}", file.read_bytes())
    return data.getvalue()
