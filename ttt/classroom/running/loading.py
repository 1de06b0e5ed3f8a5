"""Turning a student's script or notebook into a module, without playing its game."""

import ast
import codeop
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn
from unittest.mock import Mock, patch

from ttt.classroom.running.errors import is_the_machines
from ttt.classroom.running.own_folder import OwnFiles, put_own_modules_first

CODE = (".py", ".ipynb")

_MAGIC_ROUND_CODE = re.compile(r"\A\s*%%(time|timeit|capture|writefile|file)\b.*|^%time +", re.M)


@dataclass(frozen=True)
class Program:
    """A student's file as a player."""

    file: Path
    player: str | None = None  # The function that chooses a move; by default, CS50's minimax.
    form: Any = None  # A Form or a FixedSearch, if that function is not a player as it is.
    own_files: OwnFiles = field(default_factory=dict)
    game: object = None  # A node of the game that was set, if that is known.


class GameLoop(BaseException):
    """What input() raises while a file is loaded."""


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1) -> NoReturn:
        raise GameLoop


class _HelperLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _run(Path(self.path), module)  # A helper may have a game loop too.


def cells_of(notebook: Path) -> list[str]:
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return [_MAGIC_ROUND_CODE.sub("", source) for source in sources]


def load(path: Path, game: object) -> tuple[ModuleType, BaseException | None]:
    """The file as a module, and the first mishap that was passed over. For a worker process.

    A notebook goes on after an error, as its author did. So does a script once it has asked for
    input or tried to exit, since what follows may need the answer.
    """
    sys.argv = [str(path)]
    module = sys.modules["submission"] = ModuleType("submission")
    _offer_helpers(path.parent, game)
    return module, _run(path, module)


def helpers_loaded(folder: Path) -> list[Path]:
    """The files in the student's folder that have been imported so far."""
    modules = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
    files = (str(vars(module).get("__file__")) for module in modules)
    return [Path(file) for file in files if file.startswith(f"{folder}{os.sep}")]


def _run(path: Path, module: ModuleType) -> BaseException | None:
    vars(module).update(__file__=str(path), __GameLoop__=GameLoop)
    compiler = codeop.Compile()  # It remembers `from __future__` between statements.
    mishaps: list[BaseException] = []
    if path.suffix == ".ipynb":
        vars(module).update(get_ipython=Mock, display=Mock)  # So magics and !commands do nothing.
    statements = (statement for tree in trees_of(path, mishaps) for statement in tree.body)
    with patch("sys.stdin", _NoKeyboard()):
        for statement in statements:
            try:
                tree = ast.Module([_let_game_end(statement)], [])
                exec(compiler(tree, str(path), "exec"), vars(module))  # type: ignore[arg-type]
            except (GameLoop, SystemExit) as stop:
                asked = EOFError("input() has nobody to ask").with_traceback(stop.__traceback__)
                mishaps.append(asked if isinstance(stop, GameLoop) else stop)
            except Exception as error:
                if is_the_machines(error) or (not mishaps and path.suffix != ".ipynb"):
                    raise
                mishaps.append(error)
    return mishaps[0] if mishaps else None


def trees_of(path: Path, mishaps: list[BaseException]) -> Iterator[ast.Module]:
    """A script's, or each cell's. The error of a cell that does not compile goes in `mishaps`."""
    if path.suffix != ".ipynb":
        yield ast.parse(path.read_bytes(), path)
        return
    from IPython.core.inputtransformer2 import TransformerManager

    for cell in cells_of(path):
        try:
            yield ast.parse(TransformerManager().transform_cell(cell), path)
        except SyntaxError as error:
            mishaps.append(error)


def _let_game_end(statement: ast.stmt) -> ast.stmt:
    """A bare `except:` round input() would ask again for ever, so GameLoop is let past it."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Try) and node.handlers:
            passing = ast.ExceptHandler(ast.Name("__GameLoop__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, passing)
    return ast.fix_missing_locations(statement)


def _offer_helpers(folder: Path, game: object) -> None:
    loaders = (ExtensionFileLoader, EXTENSION_SUFFIXES), (_HelperLoader, [".py"])
    put_own_modules_first(folder, type(game).__module__)
    sys.path.append(str(folder))  # Last, so that their random.py breaks no library.
    sys.path_importer_cache[str(folder)] = FileFinder(str(folder), *loaders)
