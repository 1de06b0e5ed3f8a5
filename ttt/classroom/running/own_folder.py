"""A private copy of a student's files, in which they work as they did at home."""

import builtins
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

OwnFiles = Mapping[PurePath, Path]  # By where each lies on the student's own computer.

_TOP = Path("work")  # Within the worker's temporary folder.
_PACKAGE = "submission_folder"  # Holds the modules whose own names are taken.


def move_in(file: Path, own_files: OwnFiles) -> Path:
    """The file's copy, whose folder is now the working folder. For a worker process."""
    place = next((place for place in own_files if own_files[place] == file), PurePath(file.name))
    for other, source in {place: file, **own_files}.items():
        # What one attempt has as a file, another may have as a folder.
        with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
            (_TOP / other).parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                (_TOP / other).mkdir()
            else:
                shutil.copyfile(source, _TOP / other)
                os.chmod(_TOP / other, source.stat().st_mode | 0o600)  # A program stays one.
    copy = (_TOP / place).absolute()
    os.chdir(copy.parent)
    return copy


def put_own_modules_first(folder: Path, game: str) -> None:
    """The student's `import queue` gets their queue.py, while a library's still gets Python's.

    The module of the `game` is the exception. It stays the teacher's, so an edit changes no mark.
    """
    modules = {file.stem: file for file in folder.glob("*.py")}
    modules |= {file.parent.name: file for file in folder.glob("*/__init__.py")}
    hidden = {name for name, file in modules.items() if _is_hidden(name, file)}
    if not hidden:
        return
    sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
    sys.modules[_PACKAGE].__path__ = [str(folder)]
    if game in hidden:
        hidden.remove(game)
        _offer_additions(game)
    usual_import = builtins.__import__

    def own_import(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top, importer = name.partition(".")[0], str((globals or {}).get("__file__"))
        is_theirs = importer.startswith(f"{folder}{os.sep}")
        means_itself = importer == str(folder / f"{top}.py")
        if level or top not in hidden or not is_theirs or means_itself:
            return usual_import(name, globals, locals, fromlist or (), level)
        module = usual_import(f"{_PACKAGE}.{name}", globals, locals, fromlist or ())
        return module if fromlist else sys.modules[f"{_PACKAGE}.{top}"]

    builtins.__import__ = own_import


def _offer_additions(game: str) -> None:
    """A helper that the student has added to their copy of the game can still be imported."""

    def addition(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(f"{_PACKAGE}.{game}"), name)

    vars(import_module(game))["__getattr__"] = addition


def _is_hidden(name: str, file: Path) -> bool:
    """Whether its name would import something else here, though it would not at home."""
    try:
        other = find_spec(name) if name.isidentifier() else None
    except ValueError:  # As for __main__.
        return False
    if other is None or other.origin is None or not other.has_location:
        return False
    # An unchanged copy of a teacher's file is that file, so that isinstance holds.
    return Path(other.origin).read_bytes().splitlines() != file.read_bytes().splitlines()
