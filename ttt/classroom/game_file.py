"""The teacher's own game, named as in `kalah.py:Kalah`. Loading it runs that file.

The file is imported under its own name, with its folder last on `sys.path`. So its nodes can be
pickled, and a process that is sent one before a student's code runs has the teacher's `kalah`,
whatever copy the student has handed in.
"""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ttt.checks import quote
from ttt.classroom.running.errors import explain
from ttt.node import Node, check_node
from ttt.reading.files import as_path

_FILE_AND_NAME = re.compile(r"(?P<file>.+\.(?:py|ipynb))(?:\s*:+\s*(?P<name>[^:]*?)(?:\(\))?)?")


@dataclass(frozen=True)
class GameFile:
    start: Node
    file: Path
    name: str  # Of the class, function or node.
    is_called: bool  # To give the start, as a class or a function is.
    known_before: frozenset[str]  # The modules that are not of its making.

    @property
    def as_code(self) -> str:
        """The start, for a program that has imported the file."""
        return f"{self.file.stem}.{self.name}{'()' if self.is_called else ''}"

    @property
    def sources(self) -> dict[str, bytes]:
        """The file, and those beside it that it has imported, by their paths from its folder."""
        folder = self.file.parent
        files = self.file, *sorted(_imported_from(folder, self.known_before).values())
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}

    def __str__(self) -> str:
        return f"{self.file.name}:{self.name}"


def names_a_file(text: str) -> bool:
    return bool(_FILE_AND_NAME.fullmatch(text.strip()))


@contextmanager
def loaded_game(text: str) -> Iterator[GameFile]:
    """It can be imported until the block ends, so the next one reads the file afresh."""
    parts = _FILE_AND_NAME.fullmatch(text.strip())
    assert parts, "Ask names_a_file first."
    file, name = _checked_file(parts["file"]), parts["name"]
    if not name:
        raise ValueError(f"Say which game in {file.name} is meant, as in {_examples(file)}.")
    known, path = frozenset(sys.modules), list(sys.path)
    sys.path.append(str(file.parent))  # Last, so that no file there hides a library.
    try:
        module = _imported(file)
        start = _start_in(module, name, file)
        yield GameFile(start, file, name, start is not getattr(module, name), known)
    finally:
        for imported in _imported_from(file.parent, known):
            del sys.modules[imported]
        sys.path[:] = path


def _checked_file(given: str) -> Path:
    file = as_path(given)
    if file.suffix != ".py":
        raise ValueError(f"A game has to be in a .py file. Copy it out of {given!r} into one.")
    if not file.is_file():
        raise ValueError(f"{given!r} is not a file. Name a game as in kalah.py:Kalah.")
    return file.parent.resolve() / file.name


def _examples(file: Path) -> str:
    try:
        statements = ast.parse(file.read_bytes()).body
    except (SyntaxError, ValueError):
        statements = []
    classes = [each.name for each in statements if isinstance(each, ast.ClassDef)]
    return " or ".join(f"{file.name}:{name}" for name in classes[:3] or ["NAME"])


def _imported(file: Path) -> ModuleType:
    if "." in file.stem:
        raise ValueError(f"Python cannot import {file.name}. Rename it, with no dot but the last.")
    invalidate_caches()
    spec = find_spec(file.stem)
    if spec is None or not spec.origin or Path(spec.origin).resolve() != file.resolve():
        other = spec.origin if spec and spec.has_location else "a module of its own"
        raise ValueError(f"Rename {file.name}: by `import {file.stem}` Python means {other}.")
    try:
        return import_module(file.stem)
    except (Exception, SystemExit) as error:
        raise ValueError(f"Cannot load {file.name}: it {explain(error)}") from None


def _start_in(module: ModuleType, name: str, file: Path) -> Node:
    if not hasattr(module, name):
        raise ValueError(f"{file.name} has nothing called {quote(name)}. Try {_examples(file)}.")
    start = getattr(module, name)
    if isinstance(start, type) or (callable(start) and not hasattr(start, "after")):
        try:
            start = start()
        except Exception as error:
            raise ValueError(
                f"{name}() has to give the start of the game, but it {explain(error)} If it needs "
                f"arguments, add a line START = {name}(...), and use {file.name}:START."
            ) from None
    try:
        return check_node(start)
    except ValueError:
        raise
    except Exception as error:
        raise ValueError(f"In its first moves, {file.name}:{name} {explain(error)}") from None


def _imported_from(folder: Path, known: frozenset[str]) -> dict[str, Path]:
    """The new modules that were found in this folder; not those of a venv that lies in it."""
    found = {}
    for name in set(sys.modules) - known:
        file, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
        if not isinstance(file, str) or top == "ttt":
            continue
        if Path(file) == folder / f"{top}.py" or Path(file).is_relative_to(folder / top):
            found[name] = Path(file)
    return found
