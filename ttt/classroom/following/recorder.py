"""The calls that somebody's own search makes, seen through Python's tracing hook.

Their code runs unchanged. A call is recorded when it is about another node than its caller was;
afterwards, those of functions that take no part in the recursion are dropped as helpers.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass, replace
from functools import cache, lru_cache, partial
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS, getargvalues
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from ttt.board import Position
from ttt.board.position import OTHER
from ttt.checks import is_number
from ttt.classroom.parameters import ALPHA, BETA, DEPTH, MOVE, SIDE

MAX_DEPTH = 150


class TooManyCalls(BaseException):
    """Stops the search. Like KeyboardInterrupt, it passes `except Exception`."""


@dataclass(slots=True, eq=False)
class Call:
    code: CodeType | None
    node: Any  # For lists: a Position, or text if they are no legal position.
    window: tuple[float, float] | None = None  # Alpha and beta, if their names show them.
    has_unknowns: bool = False  # Other arguments, which might be bounds.
    is_spent: bool = False  # It was given a depth of 0.
    result: Any = None
    left_changed: bool = False  # It returned with other marks in its lists than it was given.
    has_failed: bool = False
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
    def gives_move(self) -> bool:
        return bool(MOVE.fullmatch(self.name))

    def walk(self) -> Iterator[Call]:
        """In the order of returning."""
        for child in self.children:
            yield from child.walk()
        yield self


class Recorder:
    """Runs `function(*arguments)`, one of whose arguments is `start`."""

    def __init__(self, start: Any, most_calls: int) -> None:
        self.start, self.calls_left = start, most_calls
        self.lists = not hasattr(start, "after")
        self.is_flat = self.lists and len(start) == 9
        self.root = Call(None, self.read(start))
        self.error: BaseException | None = None
        # The calls in progress, each with the object that holds its node.
        self.open: list[tuple[Call, Any]] = [(self.root, start)]
        self.unwound: dict[FrameType, Call] = {}  # Those that an exception may have ended.
        self.at_root: list[Call] = []  # The first call, and later ones on the same node.
        self._moves: dict[Any, dict[Any, Any]] = {}  # By node, and then by child.
        self._made: dict[Any, dict[Any, Any]] = {}  # Likewise, as the search itself made them.
        self._is_building = False

    def run(self, function: Callable[[], Any]) -> None:
        previous = sys.gettrace()
        sys.settrace(self._enter)
        try:
            self.root.result = _frozen(function())
        except (Exception, TooManyCalls) as error:
            self.error = error
        finally:
            sys.settrace(previous)
        if self.error:
            ended = [self.unwound.get(frame) for frame, _ in walk_tb(self.error.__traceback__)]
            for call in filter(None, ended + [call for call, _ in self.open]):
                call.has_failed = True
        self.root.left_changed = self.read(self.start) != self.root.node
        self._name_root()
        self._drop_helpers()
        began = [call.node for call in self.root.children if isinstance(call.node, Position)]
        root = self.root.node
        if self.lists and began and root.ply % 2 == 0 and began[0].x_bits == root.x_bits:
            self.root.node = replace(root, turn="O")  # Only its first move shows who began.
        self.link(self.root)

    def link(self, call: Call) -> None:
        """Find the move to each child, and drop the children that no move leads to."""
        children, call.children = call.children, []
        for child in children:
            if self.lists and isinstance(child.node, Position):
                child.node = replace(child.node, turn=OTHER[call.node.turn])
            child.move, child.depth = self.move_to(call.node, child.node), call.depth + 1
            if child.move is not None:
                child.parent = call
                call.children.append(child)
                self.link(child)
            elif call.stray is None:
                call.stray = child.node

    def move_to(self, node: Any, child: Any) -> Any:
        """The move that leads to `child`, or to a twin of it; None if there is none."""
        if node not in self._moves:
            moves = () if node.is_over else node.moves
            self._moves[node] = {node.after(move): move for move in moves}
            self._moves[node] |= self._made.get(node, {})  # A plain object equals only itself.
        known = self._moves[node]
        if child in known or not hasattr(child, "canonical"):
            return known.get(child)
        twin = child.canonical()[0]
        return next((move for each, move in known.items() if each.canonical()[0] == twin), None)

    def read(self, argument: Any) -> Any:
        """The node that an argument stands for, or None."""
        if self.lists:
            return read_lists(argument)
        is_node = isinstance(argument, type(self.start)) or hasattr(type(argument), "after")
        return argument if is_node else None

    def _enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if self._is_building or _is_library(frame.f_globals.get("__name__", "")):
            return None
        if code.co_flags & CO_GENERATOR or code.co_name.endswith("comp>"):  # Comprehensions.
            return None
        caller, held = self.open[-1]
        given = _arguments(frame)
        nodes = [(n, each) for each in given.values() if (n := self.read(each)) is not None]
        frame.f_trace_lines = False
        if code.co_name in ("after", "__init__") and nodes and not self.lists:
            self._is_building = True  # Until this returns, a node may be only half made.
            node, move = [*given.values(), None][:2]
            return partial(self._built, node, move)
        # A function that is given no node may share its caller's lists.
        nodes = nodes or [(self.read(held), held)]
        above = [call.node for call, _ in self.open] if len(nodes) > 1 else [caller.node]
        fresh = [pair for pair in nodes if pair[0] not in above]
        if not fresh and caller is not self.root:
            return None
        others = {
            name: each for name, each in given.items() if all(each is not h for _, h in nodes)
        }
        if not fresh:
            self.at_root.append(_describe(Call(code, caller.node), others))
            return partial(_note_result, self.at_root[-1])
        node, held = fresh[0]
        self.calls_left -= 1
        if self.calls_left < 0:
            raise TooManyCalls
        if len(self.open) > MAX_DEPTH:
            raise RecursionError
        call = _describe(Call(code, node), others)
        caller.children.append(call)
        self.open.append((call, held))
        return self._leave

    def _built(self, node: Any, move: Any, frame: FrameType, event: str, child: Any) -> None:
        self._is_building = event != "return"
        if event == "return" and self.read(child) is not None:
            self._made.setdefault(node, {})[child] = move

    def _leave(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "exception":
            self.unwound[frame] = self.open[-1][0]
        elif event == "return":
            call, held = self.open.pop()
            call.result, call.left_changed = _frozen(result), self.read(held) != call.node
            if result is not None:
                self.unwound.pop(frame, None)
        return self._leave

    def _name_root(self) -> None:
        """A first call that only passes on the recursion's result is read as the recursion."""
        root, below = self.root, {call.code for call in self.root.walk() if call.children}
        passed_on = [
            c for c in self.at_root if c.code in below and repr(c.result) == repr(root.result)
        ]
        for call in self.at_root[:1] + passed_on[:1]:
            if not root.gives_move:
                root.code, root.window = call.code, call.window

    def _drop_helpers(self) -> None:
        calls = list(self.root.walk())
        edges = {(call.code, child.code) for call in calls for child in call.children}
        searching = {code for code, _ in edges}
        while True:  # What is left in the end leads into a circle of calls.
            kept = {code for code, callee in edges if callee in searching}
            if kept == searching:
                break
            searching = kept

        def searches(call: Call) -> bool:
            if searching:
                return call.code in searching
            # On a tree this shallow nothing recurs: keep what gives the values of finished games.
            reaches_end = bool(call.children) or getattr(call.node, "is_over", False)
            return call.has_failed or (reaches_end and any(map(is_number, parts(call.result))))

        for call in calls:
            call.children = list(filter(searches, call.children))


def parts(result: Any) -> tuple[Any, ...]:
    return result if isinstance(result, tuple) and not hasattr(result, "after") else (result,)


def read_lists(board: Any) -> Any:
    """A 3x3 board, nested or flat, as a Position; as text if it is no legal one; or None."""
    board = board.tolist() if hasattr(board, "shape") else board
    if isinstance(board, list | tuple | str) and len(board) in (3, 9):
        with suppress(TypeError):  # Not rows of marks.
            cells = tuple(board if len(board) == 9 else [cell for row in board for cell in row])
            return _parsed(cells) if len(cells) == 9 else None
    return None


@lru_cache(maxsize=20_000)
def _parsed(cells: tuple[Any, ...]) -> Any:
    try:
        return Position.parse([cells[:3], cells[3:6], cells[6:]])
    except ValueError:
        is_marks = all(str(cell).upper() in ("X", "O") or len(set(cells)) <= 3 for cell in cells)
        text = "".join(str(cell or ".") for cell in cells)
        return f"{text[:3]}/{text[3:6]}/{text[6:]}" if is_marks else None


def _note_result(call: Call, frame: FrameType, event: str, result: Any) -> None:
    call.result = _frozen(result)


@cache
def _is_library(module: str) -> bool:
    """Calls on nodes there are never the search itself."""
    if module in ("ttt.search.textbook", "ttt.search.algorithms"):  # The lessons follow these.
        return False
    return module == "copy" or module.startswith("ttt.")


def _arguments(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    if not code.co_flags & (CO_VARARGS | CO_VARKEYWORDS):
        count = code.co_argcount + code.co_kwonlyargcount
        return {name: values[name] for name in code.co_varnames[:count]}
    names, rest, keywords, _ = getargvalues(frame)
    unnamed = {str(at): each for at, each in enumerate(values.get(rest or "", ()))}
    return {name: values[name] for name in names} | unnamed | dict(values.get(keywords or "", {}))


def _describe(call: Call, arguments: dict[str, Any]) -> Call:
    alpha = beta = None
    for name, argument in arguments.items():
        if not (
            is_number(argument) or isinstance(argument, tuple | list) or is_dataclass(argument)
        ):
            continue  # No way to pass a bound.
        if is_number(argument) and ALPHA.fullmatch(name):
            alpha = argument
        elif is_number(argument) and BETA.fullmatch(name):
            beta = argument
        elif DEPTH.fullmatch(name):
            call.is_spent = is_number(argument) and argument <= 0
        elif not SIDE.fullmatch(name):
            call.has_unknowns = True
    if alpha is not None and beta is not None:
        call.window, call.has_unknowns = (alpha, beta), False
    elif alpha is not None or beta is not None:
        call.has_unknowns = True
    return call


def _frozen(result: Any) -> Any:
    """A list, dict or record as a tuple, since its caller may go on to change it."""
    if hasattr(result, "after"):
        return result
    if isinstance(result, dict):
        return tuple(result[key] for key in sorted(result, key=str))
    if is_dataclass(result):
        return tuple(getattr(result, name) for name in result.__dataclass_fields__)
    return tuple(result) if isinstance(result, list | set) else result
