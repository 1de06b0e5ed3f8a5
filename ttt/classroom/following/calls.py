"""One call of somebody's own search, as it was recorded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, is_dataclass
from types import CodeType
from typing import Any

from ttt.checks import is_number
from ttt.classroom.parameters import ALPHA, BETA, DEPTH, SIDE


@dataclass(slots=True, eq=False)
class Call:
    code: CodeType | None
    node: Any
    window: tuple[float, float] | None = None  # Alpha and beta, if their names show them.
    depths: tuple[float, ...] = ()  # The arguments that are named like a depth.
    unknowns: tuple[Any, ...] = ()  # Other numbers and records, which might be bounds.
    flags: tuple[tuple[str, bool], ...] = ()
    result: Any = None
    left_as: Any = None  # What its board showed when it returned,
    foreign_marks: tuple[Any, ...] = ()  # or what it held that is no mark.
    has_failed: bool = False
    is_hit: bool = False  # A cache answered it.
    children: list[Call] = field(default_factory=list)
    # Near the root only: the last call of each function that it made on its own node.
    same_node: dict[CodeType | None, Call] | None = None
    # Filled in by `linking`.
    parent: Call | None = None
    move: Any = None
    depth: int = 0
    is_at_horizon: bool = False  # It stops at a depth, and its result is taken as given.
    is_helper: bool = False  # A heuristic, which may have a view of its own.
    stray: Any = None  # A node that it called on, although no move leads there.

    @property
    def name(self) -> str:
        return self.code.co_name if self.code else "the search"

    @property
    def untried(self) -> list[Any]:
        tried = [child.move for child in self.children]
        return [] if self.node.is_over else [move for move in self.node.moves if move not in tried]

    @property
    def stops_short(self) -> bool:
        """It made no call, although the game goes on."""
        return not self.children and not self.node.is_over

    @property
    def is_spent(self) -> bool:
        """A depth was counted down to 0. One that counts up may begin at 0."""
        if not self.parent or not self.depths or not self.parent.depths:
            return False
        return min(self.depths) <= 0 and min(self.depths) < min(self.parent.depths)

    def walk(self) -> Iterator[Call]:
        """In the order of returning."""
        for child in self.children:
            yield from child.walk()
        yield self

    def describe(self, arguments: dict[str, Any]) -> Call:
        """Take in the arguments other than its node."""
        bounds, unknowns = {}, []
        for name, argument in arguments.items():
            if isinstance(argument, bool):
                self.flags += ((name, argument),)
            elif not is_number(argument):
                if isinstance(argument, tuple | list) or is_dataclass(argument):
                    unknowns.append(frozen(argument))
            elif ALPHA.fullmatch(name):
                bounds["alpha"] = argument
            elif BETA.fullmatch(name):
                bounds["beta"] = argument
            elif DEPTH.fullmatch(name):
                self.depths += (argument,)
            elif not SIDE.fullmatch(name):
                unknowns.append(argument)
        if len(bounds) == 2:
            self.window = bounds.pop("alpha"), bounds.pop("beta")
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
