"""Seeing through `functools.cache`, which answers without a call that could be traced.

While a search is followed, each such cache is replaced by an empty one of ours, which tells of its
hits. The student's own is neither read nor filled, and is put back afterwards.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import wraps
from types import CodeType, FrameType, ModuleType
from typing import Any
from unittest.mock import patch

# It is told the function, its arguments and keywords, and what the cache answered.
OnHit = Callable[[Any, tuple[Any, ...], dict[str, Any], Any], None]


class StandIns:
    def __init__(self, on_hit: OnHit) -> None:
        self._on_hit, self._is_on = on_hit, True
        self._made: dict[int, Callable[..., Any]] = {}
        self._inspected: set[CodeType] = set()
        self._undo = ExitStack()

    def instead_of(self, function: Any) -> Any:
        """Ours, if this is a cached function or method; otherwise the function itself."""
        owner, plain = getattr(function, "__self__", None), getattr(function, "__func__", function)
        if not _is_cached(plain):
            return function
        if id(plain) not in self._made:
            self._made[id(plain)] = self._stand_in(plain)
        stand_in: Any = self._made[id(plain)]
        return stand_in if owner is None else stand_in.__get__(owner)

    def replace_those_used_by(self, frame: FrameType) -> None:
        """In its globals and their modules, its closure, and the classes of its arguments."""
        code = frame.f_code
        if code in self._inspected:
            return
        self._inspected.add(code)
        names, variables = set(_names_in(code)), frame.f_locals
        seen = [*variables.values(), *(frame.f_globals.get(name) for name in names)]
        owners = [each for each in seen if isinstance(each, ModuleType | type)]
        owners += [kind for each in seen for kind in type(each).__mro__]
        for name in names:
            if _is_cached(cached := frame.f_globals.get(name)):
                frame.f_globals[name] = self.instead_of(cached)
                self._undo.callback(frame.f_globals.__setitem__, name, cached)
            for owner in owners:
                if _is_cached(cached := vars(owner).get(name)):
                    self._undo.enter_context(patch.object(owner, name, self.instead_of(cached)))
        for name in code.co_freevars:
            if _is_cached(variables.get(name)):  # A tracing function may write to a closure.
                variables[name] = self.instead_of(variables[name])

    def close(self) -> None:
        self._is_on = False  # Those in closures stay, and hand every call on.
        self._undo.close()

    def _stand_in(self, cached: Any) -> Callable[..., Any]:
        known: dict[Any, Any] = {}

        @wraps(cached.__wrapped__)
        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            if not self._is_on:
                return cached(*arguments, **keywords)
            key = arguments, tuple(keywords.items())
            if key in known:
                self._on_hit(cached.__wrapped__, arguments, keywords, known[key])
            else:
                known[key] = cached.__wrapped__(*arguments, **keywords)
            return known[key]

        def clear() -> None:
            known.clear()
            cached.cache_clear()

        vars(stand_in).update(cache_clear=clear, cache_info=cached.cache_info)
        return stand_in


def _is_cached(function: Any) -> bool:
    """By its type, so that no student's `__getattr__` is run."""
    if not hasattr(type(function), "cache_info") or not hasattr(function, "__wrapped__"):
        return False
    is_ours = str(function.__module__).startswith("ttt.")
    return hasattr(function.__wrapped__, "__code__") and not is_ours


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # A comprehension, or a lambda.
            yield from _names_in(constant)
