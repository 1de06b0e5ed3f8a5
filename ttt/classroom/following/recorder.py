"""The calls that somebody's own search makes, seen through Python's tracing hook.

Their code runs unchanged. A call is recorded when it is about another node than its caller was.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS, getargvalues, signature
from itertools import islice
from math import inf
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any

from ttt.checks import quote
from ttt.classroom.following.caches import Caches
from ttt.classroom.following.calls import Call, frozen
from ttt.classroom.following.readers import Reader, Scope, Sighting
from ttt.node import ByNode, key_of

MAX_CALLS = 1_200_000
MAX_DEPTH = 150
MAX_IDLE_CALLS = 1000  # After so many, none on a new node, a function is a mere helper.
NEAR_CALLERS = 6  # A function that is among so many of its own callers recurs.
LESSONS = ("ttt.search.textbook", "ttt.search.algorithms")  # These are followed too.
CALLERS = ("ttt.classroom.", "ttt.analysis.searching.")  # These call somebody's own search.
DISPLACED = (
    "a debugger, or something else that uses sys.settrace, displaced the hook that records the "
    "calls. Switch it off, take out any breakpoint(), and follow again"
)


class TooManyCalls(BaseException):
    """Stops the search. Like KeyboardInterrupt, it passes `except Exception`."""


class Recorder:
    """If the reader has no start, it is the first board that any call is seen to have."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self._calls_left = reader, MAX_CALLS
        self.root = Call(None, reader.start, same_node={})
        self.answer: Any = None  # The root's result, as it was given.
        self.error: BaseException | None = None  # The student's.
        self.trouble = ""  # Ours: why the record is not whole.
        self.caches = Caches(self._note_hit)
        self.made = ByNode[ByNode[Any]]()  # The moves that it made, by node and then by child.
        self.recursive: set[CodeType | None] = set()  # Filled in by `linking`.
        self.recurs_unseen = False  # It recurs, but on nothing that can be read as a board.
        self.unread: dict[CodeType | None, Call] = {}  # Each function's first caller with no board.
        # The calls in progress, each with a function that gives what holds its node.
        self._open: list[tuple[Call, Callable[[], Any]]] = [(self.root, lambda: reader.start)]
        self._unwound: dict[FrameType, Call] = {}  # Those that an exception may have ended.
        self._idle_calls: dict[CodeType, float] = defaultdict(float)
        self._is_paused = False

    def run(self, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> None:
        function, previous = self.caches.instead_of(function), sys.gettrace()
        hook = self._guarded(self._enter)
        self._on_return = self._guarded(self._leave)
        sys.settrace(hook)
        try:
            self.answer = function(*arguments, **keywords)
        except TooManyCalls:
            self.trouble = "the search was too long. Start nearer the end, or search less deep"
        except Exception as error:
            self.error = error
        finally:
            # Python also drops a hook that raises, as ours does to stop a search.
            if sys.gettrace() is not hook and not isinstance(self.error, RecursionError):
                self.trouble = self.trouble or DISPLACED
            sys.settrace(previous)
            self.caches.close()
        if self.error:
            ended = [self._unwound.get(frame) for frame, _ in walk_tb(self.error.__traceback__)]
            for call in filter(None, ended + [call for call, _ in self._open]):
                call.has_failed = True
        self._end(*self._open[0], self.answer)

    @property
    def start_board(self) -> Any:
        """The object that holds the root's node."""
        _, holder = self._open[0]
        return holder()

    def _guarded(self, hook: Callable[..., Any]) -> Callable[..., Any]:
        """An error in a hook would surface in the student's code, as if it were theirs."""

        def guarded(frame: FrameType, event: str, argument: Any) -> Any:
            try:
                return None if self.trouble else hook(frame, event, argument)
            except RecursionError:
                raise
            except Exception as error:
                self.trouble = (
                    f"follow itself failed, with {quote(error)}. Your code is not at fault"
                )
                return None

        return guarded

    def _enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if self._is_paused or self._idle_calls[code] > MAX_IDLE_CALLS:
            return None
        frame.f_trace_lines = False
        module = frame.f_globals.get("__name__", "")
        if _is_closed(module):
            self._is_paused = True
            return self._resume
        if _is_library(module):
            return None
        if code.co_flags & CO_GENERATOR or code.co_name.endswith("comp>"):  # Comprehensions.
            return None
        scope = Scope(code, _arguments(frame), frame.f_locals, frame.f_globals)
        sightings = self.reader.sightings(scope)
        self.caches.inspect(frame)
        if code.co_name in ("after", "__init__") and sightings and not self.reader.form:
            self._is_paused = True  # Until this returns, a node may be only half made.
            node, move = [*scope.arguments.values(), None][:2]
            return self._guarded(partial(self._built, node, move))
        if self._begin(scope, sightings):
            self._idle_calls[code] = -inf
            return self._on_return
        self._idle_calls[code] += 1
        caller, _ = self._open[-1]
        if caller is self.root:
            self.root.code = self.root.code or code
            callers = islice(walk_stack(frame.f_back), NEAR_CALLERS)
            self.recurs_unseen |= any(each.f_code is code for each, _ in callers)
        if caller.same_node is None:
            return None
        inner = Call(code, caller.node).describe(_others(scope, sightings))
        return self._guarded(partial(_note_result, caller, len(caller.children), inner))

    def _begin(self, scope: Scope, sightings: list[Sighting]) -> bool:
        """Open a call, if this one is about a new node."""
        caller, holder = self._open[-1]
        if caller.node is None:
            if sightings and not self.recurs_unseen:  # Deep in the search, it is too late.
                self.root.node, self._open[0] = sightings[0].node, (self.root, sightings[0].holder)
            return False
        # A function that is given no node may share its caller's board.
        seen = sightings or [Sighting(self.reader.read(holder()), holder)]
        above = [call.node for call, _ in self._open] if len(seen) > 1 else [caller.node]
        known = [None, *map(key_of, above)]
        fresh = [each for each in seen if key_of(each.node) not in known]
        if not fresh:
            if not sightings and caller is not self.root:
                self.unread.setdefault(scope.code, caller)
            return False
        self._calls_left -= 1
        if self._calls_left < 0:
            raise TooManyCalls
        if len(self._open) > MAX_DEPTH:
            raise RecursionError
        node, holder = fresh[0]
        call = Call(scope.code, node).describe(_others(scope, sightings))
        if caller is self.root:
            call.same_node = {}
        caller.children.append(call)
        self._open.append((call, holder))
        return True

    def _resume(self, frame: FrameType, event: str, _: Any) -> None:
        self._is_paused = event != "return"

    def _built(self, node: Any, move: Any, frame: FrameType, event: str, child: Any) -> None:
        self._is_paused = event != "return"
        if event == "return" and self.reader.read(child) is not None:
            self.made.setdefault(node, ByNode())[child] = move

    def _leave(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "exception":
            self._unwound[frame] = self._open[-1][0]
        elif event == "return":
            self._end(*self._open.pop(), result)
            if result is not None:
                self._unwound.pop(frame, None)
        return self._on_return

    def _end(self, call: Call, holder: Callable[[], Any], result: Any) -> None:
        call.result, call.left_as = frozen(result), self.reader.read(holder())
        if call.left_as is None and self.reader.form:
            call.foreign_marks = self.reader.form.foreign_marks(holder())

    def _note_hit(
        self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any], result: Any
    ) -> None:
        if self._is_paused or self.trouble:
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


def _note_result(
    caller: Call, earlier: int, call: Call, frame: FrameType, event: str, result: Any
) -> None:
    """Of a call on its caller's own node, which began once that had `earlier` children."""
    assert caller.same_node is not None
    call.result, call.children = frozen(result), caller.children[earlier:]
    caller.same_node.pop(call.code, None)  # So that they stand in the order of returning.
    caller.same_node[call.code] = call


@cache
def _is_closed(module: str) -> bool:
    """Nothing that runs within a call there is the student's search: our engine, or an import."""
    is_ours = module.startswith("ttt.") and not module.startswith(CALLERS)
    return module.startswith("importlib") or (is_ours and module not in LESSONS)


@cache
def _is_library(module: str) -> bool:
    """Its calls are never the search itself, but they may lead to it."""
    package = module.partition(".")[0]
    return module not in LESSONS and package in ("numpy", "ttt", *sys.stdlib_module_names)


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
