"""How kernels are compiled, and how the machine code is kept for later processes."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Nothing is allocated, so reference counting (_nrt) would only slow down every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """A function that only other kernels call, so it needs no way in from Python."""
    # Unlike njit, this does not compile the function afresh for each constant passed to it.
    return register_jitable(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: F) -> F:
    """A kernel that is written out in each of its callers, since a call would cost as much."""
    return register_jitable(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)


def entry_point(function: F, example: tuple[Any, ...]) -> F:
    """Compile a function that Python calls with arguments like `example`, or load it from disk."""
    signature = tuple(map(numba.typeof, example))
    # numba watches only the function's own file, so the cache's name vouches for the others.
    function.__qualname__ = f"{function.__name__}_{_fingerprint()}"
    try:
        compiled: Any = numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
        try:
            compiled.compile(signature)
        except numba.TypingError:
            raise
        except Exception:  # A damaged cache can fail in any way.
            compiled.recompile()  # This starts its index afresh.
            compiled.compile(signature)
    except (RuntimeError, OSError):  # There is nowhere to keep a cache.
        compiled = numba.njit(signature, nogil=True, **_OPTIONS)(function)
    return cast(F, compiled)


def _fingerprint() -> str:
    folder = Path(__file__).parent
    sources = [folder.parent / "arrays.py", *sorted(folder.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
