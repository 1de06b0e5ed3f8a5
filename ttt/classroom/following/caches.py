"""A student's caches, which answer without a call that could be traced.

While a search is followed, each `functools.cache` is replaced by an empty one of ours, which tells
of its hits. The student's own is neither read nor filled, and is put back afterwards. A dict cannot
be replaced, so we only note the signs that one has answered.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import wraps
from inspect import unwrap
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any
from unittest.mock import patch

# It is told the function, its arguments and keywords, and what the cache answered.
OnHit = Callable[[Any, tuple[Any, ...], dict[str, Any], Any], None]


class Caches:
    def __init__(self, on_hit: OnHit) -> None:
        self._on_hit, self._is_on = on_hit, True
        self._made: dict[int, Callable[..., Any]] = {}
        self._inspected: set[CodeType] = set()
        self._undo = ExitStack()
        self._dicts: dict[int, tuple[str, dict[Any, Any], int]] = {}  # With their first lengths.
        self.can_recur: set[CodeType | None] = set()  # Those that name themselves,
        # or that have a dict which may answer in place of one that does.

    @property
    def filled_before(self) -> str | None:
        """The name of a dict that grew in this run, and that was not empty when it began."""
        found = self._dicts.values()
        return next((name for name, table, length in found if 0 < length < len(table)), None)

    def instead_of(self, function: Any) -> Any:
        """Ours, if this is a cached function or method; otherwise the function itself."""
        owner, plain = getattr(function, "__self__", None), getattr(function, "__func__", function)
        if not _is_cached(plain):
            return function
        if id(plain) not in self._made:
            self._made[id(plain)] = self._stand_in(plain)
        stand_in: Any = self._made[id(plain)]
        return stand_in if owner is None else stand_in.__get__(owner)

    def inspect(self, frame: FrameType) -> None:
        """Look in its globals and their modules, its closure, and its arguments' classes."""
        code = frame.f_code
        if code in self._inspected:
            return
        self._inspected.add(code)
        names, variables = set(_names_in(code)), frame.f_locals
        seen = [*variables.values(), *(frame.f_globals.get(name) for name in names)]
        owners = [each for each in seen if isinstance(each, ModuleType | type)]
        owners += [kind for each in seen for kind in type(each).__mro__]
        homes = [variables, frame.f_globals, *map(vars, owners)]
        homes += [each.__dict__ for each in seen if type(each).__dictoffset__]
        named: list[tuple[str, Any]]
        named = [(name, home.get(name)) for home in homes for name in (*names, *variables)]
        dicts = {
            id(each): (name, each, len(each)) for name, each in named if isinstance(each, dict)
        }
        self._dicts = dicts | self._dicts
        called = [unwrap(each) for _, each in named if _is_a_function(each)]
        recurs = any(code.co_name in _names_in(c) for c in (code, *(f.__code__ for f in called)))
        may_remember = any(
            table and name not in code.co_varnames for name, table, _ in dicts.values()
        )
        if recurs or (may_remember and _lead_to_recursion(called)):
            self.can_recur.add(code)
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


def _is_a_function(value: Any) -> bool:
    is_plain = isinstance(value, FunctionType) and isinstance(unwrap(value), FunctionType)
    return is_plain or _is_cached(value)


def _lead_to_recursion(functions: list[Any]) -> bool:
    """Whether one of these names itself, or one that they name in turn does."""
    for function in functions:  # The list grows.
        names = set(_names_in(function.__code__))
        if function.__code__.co_name in names:
            return True
        named = map(unwrap, filter(_is_a_function, map(function.__globals__.get, names)))
        functions += [each for each in named if each not in functions]
    return False


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (*code.co_names, *code.co_freevars)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # A comprehension, or a lambda.
            yield from _names_in(constant)
