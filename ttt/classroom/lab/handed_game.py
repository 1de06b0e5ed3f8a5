"""The teacher's own game, as the students get it."""

import ast
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt.classroom.game_file import GameFile

_IN_PLACE_OF_GUESS = """\
target_score = {score!r}  # The score that earns 100 points in the heuristic lab.

def guess(self):
    return 0  # Left out, since to write one is the lab.
"""


def without_guess(source: bytes, score: float) -> bytes:
    """A game's `guess()` is the heuristic lab's answer. Its score stands in, so marks agree."""
    classes = (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.ClassDef))
    methods = [each for game in classes for each in game.body if isinstance(each, ast.FunctionDef)]
    lines = source.splitlines(keepends=True)
    for method in sorted(methods, key=lambda method: method.lineno, reverse=True):
        if method.name == "guess":
            first = min([method.lineno, *(each.lineno for each in method.decorator_list)])
            line = lines[method.lineno - 1]
            indent, ending = line[: method.col_offset], line[len(line.rstrip(b"\r\n")) :]
            lines[first - 1 : method.end_lineno] = [
                (indent + text if text else text) + (ending or b"\n")
                for text in _IN_PLACE_OF_GUESS.format(score=score).encode().splitlines()
            ]
    return b"".join(lines)


def check_stands_alone(game: GameFile, sources: Mapping[str, bytes]) -> None:
    """Better that the teacher learns of a missing file than that the students do."""
    if not game.file.stem.isidentifier():
        raise ValueError(
            f"Students could not import {game.file.name}. Name it with letters, digits and _ alone."
        )
    with TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(source)
        trial = subprocess.run(
            [sys.executable, "-c", f"import {game.file.stem}\n{game.as_code}"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    if trial.returncode:
        *_, last_words = ["", *trial.stderr.strip().splitlines()]
        raise ValueError(
            f"{game.file.name} does not load away from its folder: {last_words}. Only Python files "
            "are handed out with it, so put any data in one."
        )
