"""The calls that somebody's own search makes, seen through Python's tracing hook.

Their code runs unchanged. A call is recorded when it is about another node than its caller was;
afterwards, those of functions that take no part in the recursion are dropped as helpers.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS, getargvalues, signature
from itertools import islice
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.caches import StandIns
from ttt.classroom.following.calls import Call, frozen, parts
from ttt.classroom.following.readers import Reader, Scope, Sighting
from ttt.node import OTHER, ByNode, has_twins, key_of

MAX_DEPTH = 150
NEAR_CALLERS = 6  # A function that is among so many of its own callers recurs.


class TooManyCalls(BaseException):
    """Stops the search. Like KeyboardInterrupt, it passes `except Exception`."""


class Recorder:
    """If the reader has no start, it is the first board that any call is seen to have."""

    def __init__(self, reader: Reader, most_calls: int) -> None:
        self.reader, self._calls_left = reader, most_calls
        start = reader.start
        self.root = Call(None, None if start is None else reader.read(start))
        self.answer: Any = None  # The root's result, as it was given.
        self.error: BaseException | None = None
        self.second_board: Any = None  # The first other board that was seen, as it was written.
        self.recurs_unseen = False  # It recurs, but on nothing that can be read as a board.
        # The calls in progress, each with a function that gives what holds its node.
        self._open: list[tuple[Call, Callable[[], Any]]] = [(self.root, lambda: start)]
        self._unwound: dict[FrameType, Call] = {}  # Those that an exception may have ended.
        self._at_root: list[Call] = []  # The first call, and later ones on the same node.
        self._moves = ByNode[ByNode[Any]]()  # By node, and then by child.
        self._made = ByNode[ByNode[Any]]()  # Likewise, as the search itself made them.
        self._is_paused = False
        self._stand_ins = StandIns(self._note_hit)

    def run(self, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> None:
        function, previous = self._stand_ins.instead_of(function), sys.gettrace()
        sys.settrace(self._enter)
        try:
            self.answer = function(*arguments, **keywords)
        except (Exception, TooManyCalls) as error:
            self.error = error
        finally:
            sys.settrace(previous)
            self._stand_ins.close()
        if self.root.node is not None:
            self._tidy()

    @property
    def start_board(self) -> Any:
        """The object that holds the root's node."""
        _, holder = self._open[0]
        return holder()

    # While it runs.

    def _enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if self._is_paused or _is_library(frame.f_globals.get("__name__", "")):
            return None
        if code.co_flags & CO_GENERATOR or code.co_name.endswith("comp>"):  # Comprehensions.
            return None
        frame.f_trace_lines = False
        scope = Scope(code, _arguments(frame), frame.f_locals, frame.f_globals)
        sightings = self.reader.sightings(scope)
        self._stand_ins.replace_those_used_by(frame)
        if code.co_name in ("after", "__init__") and sightings and not self.reader.has_own_boards:
            self._is_paused = True  # Until this returns, a node may be only half made.
            node, move = [*scope.arguments.values(), None][:2]
            return partial(self._built, node, move)
        if self._begin(scope, sightings):
            return self._leave
        if len(self._open) == 1:
            callers = islice(walk_stack(frame.f_back), NEAR_CALLERS)
            self.recurs_unseen |= any(caller.f_code is code for caller, _ in callers)
        if len(self._open) == 1 and self.root.node is not None:
            self._at_root.append(Call(code, self.root.node).describe(_others(scope, sightings)))
            return partial(_note_result, self._at_root[-1])
        return None

    def _begin(self, scope: Scope, sightings: list[Sighting]) -> bool:
        """Open a call, if this one is about a new node."""
        caller, holder = self._open[-1]
        if caller.node is None:
            if sightings and not self.recurs_unseen:  # Deep in the search, it is too late.
                self.root.node, self._open[0] = sightings[0].node, (self.root, sightings[0].holder)
            return False
        # A function that is given no node may share its caller's board.
        sightings = sightings or [Sighting(self.reader.read(holder()), holder)]
        above = [call.node for call, _ in self._open] if len(sightings) > 1 else [caller.node]
        known = [None, *map(key_of, above)]
        fresh = [each for each in sightings if key_of(each.node) not in known]
        if not fresh:
            return False
        self._calls_left -= 1
        if self._calls_left < 0:
            raise TooManyCalls
        if len(self._open) > MAX_DEPTH:
            raise RecursionError
        node, holder = fresh[0]
        if self.second_board is None and self.reader.assumes_rules:
            self.second_board = deepcopy(holder())
        call = Call(scope.code, node).describe(_others(scope, sightings))
        caller.children.append(call)
        self._open.append((call, holder))
        return True

    def _built(self, node: Any, move: Any, frame: FrameType, event: str, child: Any) -> None:
        self._is_paused = event != "return"
        if event == "return" and self.reader.read(child) is not None:
            self._made.setdefault(node, ByNode())[child] = move

    def _leave(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "exception":
            self._unwound[frame] = self._open[-1][0]
        elif event == "return":
            self._end(*self._open.pop(), result)
            if result is not None:
                self._unwound.pop(frame, None)
        return self._leave

    def _end(self, call: Call, holder: Callable[[], Any], result: Any) -> None:
        call.result, call.left_as = frozen(result), self.reader.read(holder())
        call.left_changed = call.left_as != call.node

    def _note_hit(
        self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any], result: Any
    ) -> None:
        if self._is_paused:
            return
        self._is_paused = True
        try:
            given = signature(function).bind(*arguments, **keywords)
            given.apply_defaults()
            scope = Scope(function.__code__, given.arguments, given.arguments, function.__globals__)
            if self._begin(scope, self.reader.sightings(scope)):
                self._open[-1][0].is_hit = True
                self._end(*self._open.pop(), result)
        finally:
            self._is_paused = False

    # Afterwards.

    def _tidy(self) -> None:
        if self.error:
            ended = [self._unwound.get(frame) for frame, _ in walk_tb(self.error.__traceback__)]
            for call in filter(None, ended + [call for call, _ in self._open]):
                call.has_failed = True
        self._end(*self._open[0], self.answer)
        self._name_root()
        self._drop_helpers()
        root = self.root.node
        if isinstance(root, str):
            return
        if self.reader.has_own_boards and root.ply % 2 == 0 and not root.is_over:
            later = [self.root.left_as, *(call.node for call in self.root.children)]
            moved = [each for each in later if isinstance(each, Position) and each.ply > root.ply]
            if moved and moved[0].x_bits == root.x_bits:  # Only its first move shows who began.
                self.root.node = replace(root, turn="O")
        self.link(self.root)

    def link(self, call: Call) -> None:
        """Find the move to each child, and drop the children that no move leads to."""
        children, call.children = call.children, []
        for child in children:
            if self.reader.has_own_boards and isinstance(child.node, Position):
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
            self._moves[node] = ByNode()
            self._moves[node].update((node.after(move), move) for move in moves)
            self._moves[node].update(self._made.get(node, {}))  # A plain object equals only itself.
        known = self._moves[node]
        if child in known or not has_twins(child):
            return known.get(child)
        twin = child.canonical()[0]
        return next((move for each, move in known.items() if each.canonical()[0] == twin), None)

    def _name_root(self) -> None:
        """A first call that only passes on the recursion's result is read as the recursion."""
        root, below = self.root, {call.code for call in self.root.walk() if call.children}
        recursive = [call for call in self._at_root if call.code in below]
        passed_on = [call for call in recursive if repr(call.result) == repr(root.result)]
        for call in self._at_root[:1] + passed_on[:1]:
            if not root.is_named_for_a_move:
                root.code, root.window, root.settings = call.code, call.window, call.settings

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


def _note_result(call: Call, frame: FrameType, event: str, result: Any) -> None:
    call.result = frozen(result)


@cache
def _is_library(module: str) -> bool:
    """Calls on nodes there are never the search itself."""
    if module in ("ttt.search.textbook", "ttt.search.algorithms"):  # The lessons follow these.
        return False
    return module.partition(".")[0] in ("copy", "copyreg", "numpy", "random", "ttt")


def _arguments(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    if not code.co_flags & (CO_VARARGS | CO_VARKEYWORDS):
        count = code.co_argcount + code.co_kwonlyargcount
        return {name: values[name] for name in code.co_varnames[:count]}
    names, rest, keywords, _ = getargvalues(frame)
    unnamed = {str(at): each for at, each in enumerate(values.get(rest or "", ()))}
    return {name: values[name] for name in names} | unnamed | dict(values.get(keywords or "", {}))


def _others(scope: Scope, sightings: list[Sighting]) -> dict[str, Any]:
    """The arguments that are not its node."""
    held = [each.holder() for each in sightings]
    given = scope.arguments.items()
    return {name: value for name, value in given if not any(value is each for each in held)}
