"""Deadlines, as nanoseconds on a clock that Python and compiled code can both read."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic

from roundhouse_router.compiler import inlined

_GRACE = 250_000_000
"""Past a deadline, the search goes on for up to this long to find some run. Then it is *overdue*."""

_now = partial(time.clock_gettime_ns, time.CLOCK_MONOTONIC)


def deadline_in(seconds: float) -> int:
    return _now() + int(seconds * 1e9)


def share_of(deadline: int, parts: int) -> int:
    """The end of the first of `parts` equal parts of the time that is left."""
    now = _now()
    return min(deadline, now + (deadline - now) // parts)


def has_passed(deadline: int) -> bool:
    return _now() >= deadline


def is_overdue(deadline: int) -> bool:
    return has_passed(deadline + _GRACE)


@inlined
def has_passed_compiled(deadline: int) -> bool:
    return _compiled_now() >= deadline


@inlined
def is_overdue_compiled(deadline: int) -> bool:
    return has_passed_compiled(deadline + _GRACE)


@inlined
def require_time(deadline: int, turn: int) -> None:
    """For a loop that leaves nothing of use if it is cut short. Most turns skip the clock."""
    if turn & 127 == 127 and is_overdue_compiled(deadline):
        raise TimeoutError


@inlined
def halfway_to(deadline: int) -> int:
    return min(deadline, (_compiled_now() + deadline) >> 1)


def _call_clock_gettime(typing_context: Any) -> Any:
    """Calls the C library by name. Numba cannot cache code that calls it through ctypes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        int32, int64 = ir.IntType(32), ir.IntType(64)
        timespec = cgutils.alloca_once(builder, ir.LiteralStructType([int64, int64]))  # type: ignore[no-untyped-call]
        prototype = ir.FunctionType(int32, [int32, timespec.type])
        clock_gettime = cgutils.get_or_insert_function(builder.module, prototype, "clock_gettime")  # type: ignore[no-untyped-call]
        builder.call(clock_gettime, [int32(time.CLOCK_MONOTONIC), timespec])
        seconds, nanoseconds = (builder.extract_value(builder.load(timespec), field) for field in (0, 1))
        return builder.add(builder.mul(seconds, int64(10**9)), nanoseconds)

    return types.int64(), emit


_compiled_now = cast(Callable[[], int], intrinsic(_call_clock_gettime))
