"""How kernels are compiled, and how the machine code is kept for later processes.

With a plain `njit` on each function, numba would optimise it and generate machine code for it, and
then do both again inside each caller, up the whole chain. Here only the entry points pay for that,
which shortens the wait on first use.
"""

# numba's extension interface has no types.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import compiler, config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing is allocated, so reference counting (_nrt) would only slow down every call.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


@contextmanager
def _light_optimisation() -> Iterator[None]:
    """Level 1 compiles sooner, and these plain loops run no slower for it.

    The setting is numba's own and global, so no other compilation may run meanwhile.
    """
    with global_compiler_lock:
        usual = config.OPT  # type: ignore[attr-defined]
        config.OPT = type(usual)(1)  # type: ignore[attr-defined]
        try:
            yield
        finally:
            config.OPT = usual  # type: ignore[attr-defined]


@_light_optimisation()
def entry_point(function: Function, example: tuple[Any, ...]) -> Function:
    """Compile a function that Python calls with arguments like `example`, or load it from disk."""
    signature = tuple(map(numba.typeof, example))
    # numba watches only the function's own file, so the cache's name vouches for the others.
    function.__qualname__ = f"{function.__name__}_{_fingerprint()}"
    try:
        compiled = numba.njit(signature, nogil=True, cache=True, **_OPTIONS)(function)
    except Exception:  # No folder is writable, or the cache is damaged. Other errors recur below.
        compiled = numba.njit(signature, nogil=True, **_OPTIONS)(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Let kernels call this function. It becomes a part of each entry point that reaches it."""
    return _register(function, inline=False)


def inlined(function: Function) -> Function:
    """A kernel that is copied into its callers: it is tiny, or has only one."""
    return _register(function, inline=True)


class _Part(JITCodeLibrary):
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _register(function: Function, inline: bool) -> Function:
    @cache
    def compiled_for(arguments: tuple[Any, ...]) -> Any:
        options = {**_OPTIONS, "nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
        flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
        flags.no_compile = True
        typing, target = cpu_target.typing_context, cpu_target.target_context
        part = _Part(target.codegen(), function.__qualname__)
        return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, part)

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: Any, keywords: Any) -> Any:
            # One copy serves every integer constant and width that callers pass.
            widened = (types.int64 if isinstance(a, types.Integer) else a for a in arguments)
            return compiled_for(tuple(widened)).signature

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = compiled_for(signature.args)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, signature, arguments)

    infer_global(function, types.Function(Typing))
    return function


def _fingerprint() -> str:
    folder = Path(__file__).parent
    sources = [folder.parent / "arrays.py", *sorted(folder.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
