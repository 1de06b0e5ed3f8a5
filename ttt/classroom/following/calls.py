"""One call of somebody's own search, as it was recorded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, is_dataclass
from types import CodeType
from typing import Any

from ttt.checks import is_number
from ttt.classroom.parameters import ALPHA, BETA, DEPTH, MOVE, SIDE

Window = tuple[float, float]


@dataclass(slots=True, eq=False)
class Call:
    code: CodeType | None
    node: Any
    window: Window | None = None  # Alpha and beta, if their names show them.
    unknowns: tuple[Any, ...] = ()  # Other arguments, which might be bounds.
    settings: tuple[tuple[str, Any], ...] = ()  # Its flags and whole numbers, by name.
    is_spent: bool = False  # It was given a depth of 0.
    result: Any = None
    left_as: Any = None  # What its board showed when it returned.
    left_changed: bool = False
    has_failed: bool = False
    is_hit: bool = False  # A cache answered it.
    children: list[Call] = field(default_factory=list)
    # Filled in by `Recorder.link`.
    parent: Call | None = None
    move: Any = None
    depth: int = 0
    stray: Any = None  # A node that it called on, although no move leads there.

    @property
    def name(self) -> str:
        return self.code.co_name if self.code else "the search"

    @property
    def is_named_for_a_move(self) -> bool:
        return bool(MOVE.fullmatch(self.name))

    @property
    def untried(self) -> list[Any]:
        tried = [child.move for child in self.children]
        return [] if self.node.is_over else [move for move in self.node.moves if move not in tried]

    def walk(self) -> Iterator[Call]:
        """In the order of returning."""
        for child in self.children:
            yield from child.walk()
        yield self

    def describe(self, arguments: dict[str, Any]) -> Call:
        """Take in the arguments other than its node."""
        bounds, unknowns = {}, []
        for name, argument in arguments.items():
            if isinstance(argument, int):
                self.settings += ((name, argument),)
            if not (
                is_number(argument) or isinstance(argument, tuple | list) or is_dataclass(argument)
            ):
                continue  # No way to pass a bound.
            if is_number(argument) and ALPHA.fullmatch(name):
                bounds["alpha"] = argument
            elif is_number(argument) and BETA.fullmatch(name):
                bounds["beta"] = argument
            elif DEPTH.fullmatch(name):
                self.is_spent = is_number(argument) and argument <= 0
            elif not SIDE.fullmatch(name):
                unknowns.append(argument)
        if len(bounds) == 2:
            self.window = bounds["alpha"], bounds["beta"]
        else:
            self.unknowns = (*unknowns, *bounds.values())
        return self


def parts(result: Any) -> tuple[Any, ...]:
    return result if isinstance(result, tuple) and not hasattr(result, "after") else (result,)


def frozen(result: Any) -> Any:
    """A list, dict or record as a tuple, since its caller may go on to change it."""
    if hasattr(result, "after"):
        return result
    if isinstance(result, dict):
        return tuple(result[key] for key in sorted(result, key=str))
    if is_dataclass(result):
        return tuple(getattr(result, name) for name in result.__dataclass_fields__)
    return tuple(result) if isinstance(result, list | set) else result
