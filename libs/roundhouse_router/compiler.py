"""How the inner loops are compiled.

Compiled code allocates nothing: its arrays come from its caller or from the arena. That bounds its memory,
spares it reference counting, and keeps the first compilation short.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

ZERO = cast(int, np.int64(0))
"""Starts a counter that is passed to a helper, which Numba would compile once more for a literal 0."""

as_int64 = cast(Callable[[int], int], np.int64)
"""Widens a 32-bit field, so that a helper is not compiled once more for that type."""

_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INTERNAL_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
_SOURCE_CHECKSUM = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
)


def compiled(function: Function) -> Function:
    """For a loop that Python calls. It is cached beside the package or, failing that, in the user's cache."""
    # Numba would miss a change to a helper in another file, so the cache's name includes their checksum.
    function.__qualname__ += f"_{_SOURCE_CHECKSUM:08x}"
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder can be written, so each process compiles for itself.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def not_inlined(function: Function) -> Function:
    """For a large loop that only compiled code calls."""
    return cast(Function, numba.njit(**_INTERNAL_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For a helper that only compiled code calls."""
    return cast(Function, numba.njit(forceinline=True, **_INTERNAL_OPTIONS)(function))


def expanded(function: Function) -> Function:
    """For a helper with one caller and large callees, which LLVM would optimise once more on its account."""
    return cast(Function, numba.njit(inline="always", **_INTERNAL_OPTIONS)(function))


def _expect_false(typing_context: Any, condition: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flag = arguments[0].type
        expect = builder.module.declare_intrinsic("llvm.expect", [flag], ir.FunctionType(flag, [flag, flag]))
        return builder.call(expect, [arguments[0], flag(0)])

    return types.boolean(types.boolean), emit


unlikely = cast(Callable[[bool], bool], intrinsic(_expect_false))
"""A branch hint, so that the compiler spends its registers on the other branch."""
