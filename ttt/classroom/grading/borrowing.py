"""Flagging work that imports ttt, which knows all the answers. The teacher judges it."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from ttt.classroom.running.errors import printable
from ttt.classroom.running.loading import trees_of

# A player or a search is handed our nodes, and may well name their types.
HARMLESS = {"Position", "Rules", "Node", "Form"}


def imports_of_ttt(files: Iterable[Path], kind: str) -> list[str]:
    harmless = set() if kind == "cs50" else HARMLESS
    flags = []
    for file in files:
        if file.name != "ttt.py" and file.with_name("ttt.py").exists():
            continue  # By `import ttt` it means its own helper.
        with suppress(OSError, ValueError, SyntaxError, RecursionError):
            for tree in trees_of(file, []):
                if lines := sorted(_lines_that_import(tree, harmless)):
                    flags.append(printable(f"{file.name} imports ttt (line {lines[0]})"))
                    break
    return flags


def _lines_that_import(tree: ast.Module, harmless: set[str]) -> Iterator[int]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names) if any(_is_ours(each.name) for each in names):
                yield node.lineno
            case ast.ImportFrom(module=str(module), names=names) if _is_ours(module):
                if not {each.name for each in names} <= harmless:
                    yield node.lineno
            case ast.Call(func=function, args=[ast.Constant(value=str(module)), *_]):
                if _is_ours(module) and ast.unparse(function).endswith(
                    ("import_module", "__import__")
                ):
                    yield node.lineno


def ttt_in(module: object) -> list[str]:
    """The same flag for a module that is loaded already."""
    if not isinstance(module, ModuleType):
        return []
    if module.__name__ == "__main__":  # It had to import ttt in order to grade itself.
        return []
    for value in vars(module).values():
        origin = (
            value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        )
        is_harmless = getattr(value, "__name__", None) in HARMLESS
        if isinstance(origin, str) and _is_ours(origin) and not is_harmless:
            return ["The module imports ttt"]
    return []


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "ttt"
