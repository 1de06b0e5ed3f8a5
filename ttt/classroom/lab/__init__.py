"""The files that set a lab: a starter, a handout, the teacher's own game, and an autograder."""

import io
import shlex
import zipfile
from collections.abc import Callable
from importlib.metadata import requires
from importlib.resources import files
from pathlib import Path
from string import Template

from ttt.classroom.game_file import GameFile
from ttt.classroom.grading.assignments import Assignment, set_assignment
from ttt.classroom.grading.search_lab import coverage
from ttt.classroom.lab.handed_game import check_stands_alone, without_guess
from ttt.classroom.lab.handouts import html_words, plain_words
from ttt.drawing.pages import page
from ttt.starts import as_start

AUTOGRADER = "autograder.zip"
NOT_PACKED = {"__pycache__", "notebooks", "examples"}


def lab_files(
    lab: str, board: str | GameFile, tell: Callable[[str], object] = print
) -> dict[str, str | bytes]:
    """By name. `board` is a board's words, a game's name, or a game of the teacher's own."""
    start = board.start if isinstance(board, GameFile) else as_start(board)
    assignment = set_assignment(lab, start)  # It refuses a game on which this lab cannot be marked.
    if assignment.cases:
        tell(coverage(assignment.cases))
    words = plain_words(assignment, board)
    body = _filled(f"{lab}_handout.html", html_words(assignment, board))
    contents: dict[str, str | bytes] = {
        words["starter"]: _filled(f"{lab}_starter.py.txt", words),
        "handout.html": page(words["title"], body, _filled("handout.css", {})),
    }
    if isinstance(board, GameFile):
        if words["starter"] in board.sources:
            raise ValueError(f"Rename the game's {words['starter']}: the starter has that name.")
        contents |= _for_students(board, assignment)
    return contents | {AUTOGRADER: _autograder(lab, board)}


def _for_students(game: GameFile, assignment: Assignment) -> dict[str, bytes]:
    sources = game.sources
    if lab := assignment.heuristic_lab:
        sources = {name: without_guess(sources[name], lab.scale.full.score) for name in sources}
    check_stands_alone(game, sources)
    return sources


def _filled(template: str, words: dict[str, str]) -> str:
    return Template((files(__name__) / template).read_text(encoding="utf-8")).safe_substitute(words)


def _autograder(lab: str, board: str | GameFile) -> bytes:
    """It holds this very copy of ttt, so nothing has to be published."""
    wanted = [each for each in requires("ttt-lab") or [] if "extra ==" not in each]
    package, data = Path(__file__).parents[2], io.BytesIO()
    game = board.sources if isinstance(board, GameFile) else {}
    words = {"lab": lab, "shell_board": shlex.quote(f"source/game/{board}" if game else str(board))}
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in ("setup.sh", "run_autograder"):
            entry = zipfile.ZipInfo(script)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # A Unix executable.
            archive.writestr(entry, _filled(script, words))
        # All of them, so that whatever a student could import at home can be imported there.
        archive.writestr("requirements.txt", "\n".join(wanted) + "\n")
        for name, source in game.items():
            archive.writestr(f"game/{name}", source)
        for file in sorted(package.rglob("*")):
            place = file.relative_to(package)
            if file.is_file() and NOT_PACKED.isdisjoint(place.parts):
                archive.writestr(f"ttt/{place.as_posix()}", file.read_bytes())
    return data.getvalue()
