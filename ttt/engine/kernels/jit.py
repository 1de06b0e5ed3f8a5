"""How kernels are compiled, and how the machine code is kept for later processes."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing is allocated, so reference counting (_nrt) would only slow down every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Let other kernels call this function. It is compiled as a part of the first that does."""
    return _helper(function, inline=False)


def inlined(function: Function) -> Function:
    """A kernel so small that passing it its arrays would cost more than running it."""
    return _helper(function, inline=True)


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


def _helper(function: Function, inline: bool) -> Function:
    helper: Any = numba.njit(no_cpython_wrapper=True, forceinline=inline, **_OPTIONS)(function)
    template_for = helper.get_call_template

    # Left alone, numba compiles a copy for each integer constant and width that callers pass.
    def widened(arguments: Any, keywords: Any) -> Any:
        types = [numba.int64 if isinstance(a, numba.types.Integer) else a for a in arguments]
        return template_for(tuple(types), keywords)

    helper.get_call_template = widened
    return cast(Function, helper)


def _fingerprint() -> str:
    folder = Path(__file__).parent
    sources = [folder.parent / "arrays.py", *sorted(folder.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
