"""Turning a student's script or notebook into a module, without playing its game."""

import ast
import codeop
import io
import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import ModuleType
from typing import NoReturn
from unittest.mock import Mock, patch

CODE = (".py", ".ipynb")

# How course systems rename a file: the student, and then its own name.
_RENAMED = (
    r"(.+?_\d+)_assignsubmission_[a-z]+_?(.*)",  # Moodle
    r"(.+?)_attempt_[\d-]{19}_?(.*)",  # Blackboard
    r"(\d+-\d+ - .+?) - .+? - (.+)",  # Brightspace
    r"(.+?_\d+)_(?:\d+_)+(.+)",  # Canvas
)
_MAGIC_ROUND_CODE = re.compile(r"\A\s*%%(time|timeit|capture|writefile|file)\b.*|^%time +", re.M)


class GameLoop(BaseException):
    """What input() raises while a file is loaded."""


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1) -> NoReturn:
        raise GameLoop


class _HelperLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _run(Path(self.path), module)  # A helper may have a game loop too.


def owner_of(file: Path) -> str:
    """The student whose name a course system has put on this file, or ""."""
    return _name_parts(file)[0]


def module_name(file: Path) -> str:
    """What the student imports it as. A file sent twice comes back as helper-1.py."""
    return re.sub(r"(-\d+| ?\(\d+\))?\.\w+$", "", _name_parts(file)[1])


def _name_parts(file: Path) -> tuple[str, str]:
    for pattern in _RENAMED:
        if parts := re.fullmatch(pattern, re.sub(r"_(LATE|late)(?=_\d)", "", file.name)):
            return parts[1], parts[2]
    return "", file.name


def cells_of(notebook: Path) -> list[str]:
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return [_MAGIC_ROUND_CODE.sub("", source) for source in sources]


def load(path: Path, module: ModuleType) -> BaseException | None:
    """Run the file's statements in `module`, and return the first mishap that was passed over.

    A notebook goes on after an error, as its author did. So does a script once it has asked for
    input or tried to exit, since what follows may need the answer.
    """
    _offer_helpers(path)
    return _run(path, module)


def _run(path: Path, module: ModuleType) -> BaseException | None:
    vars(module).update(__file__=str(path), __GameLoop__=GameLoop)
    compiler = codeop.Compile()  # It remembers `from __future__` between statements.
    mishaps: list[BaseException] = []
    with patch("sys.stdin", _NoKeyboard()):
        for statement in _statements(path, module, mishaps):
            try:
                tree = ast.Module([_let_game_end(statement)], [])
                exec(compiler(tree, str(path), "exec"), vars(module))  # type: ignore[arg-type]
            except (GameLoop, SystemExit) as stop:
                asked = EOFError("input() has nobody to ask").with_traceback(stop.__traceback__)
                mishaps.append(asked if isinstance(stop, GameLoop) else stop)
            except Exception as error:
                if not mishaps and path.suffix != ".ipynb":
                    raise
                mishaps.append(error)
    return mishaps[0] if mishaps else None


def _statements(path: Path, module: ModuleType, mishaps: list[BaseException]) -> Iterator[ast.stmt]:
    if path.suffix != ".ipynb":
        yield from ast.parse(path.read_bytes(), path).body
        return
    from IPython.core.inputtransformer2 import TransformerManager

    vars(module).update(get_ipython=Mock, display=Mock)  # So magics and !commands do nothing.
    for cell in cells_of(path):
        try:
            yield from ast.parse(TransformerManager().transform_cell(cell), path).body
        except SyntaxError as error:
            mishaps.append(error)


def _let_game_end(statement: ast.stmt) -> ast.stmt:
    """A bare `except:` round input() would ask again for ever, so GameLoop is let past it."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Try) and node.handlers:
            passing = ast.ExceptHandler(ast.Name("__GameLoop__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, passing)
    return ast.fix_missing_locations(statement)


def _offer_helpers(path: Path) -> None:
    """Let the file import those beside it, under the names that the student gave them."""
    if student := owner_of(path):
        for file in sorted(path.parent.glob("*.py"), reverse=True):  # So helper-1.py comes last.
            if owner_of(file) == student:
                shutil.copyfile(file, f"{module_name(file)}.py")
    loaders = (ExtensionFileLoader, EXTENSION_SUFFIXES), (_HelperLoader, [".py"])
    for folder in map(str, [Path.cwd(), path.parent] if student else [path.parent]):
        sys.path.append(folder)  # Last, so that a classmate's copy.py hides nothing.
        sys.path_importer_cache[folder] = FileFinder(folder, *loaders)
