"""A bump allocator. A search takes all its arrays from one block, whose size is the search's memory limit."""

from collections.abc import Callable
from typing import Any, cast

from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np import arrayobj

from roundhouse_router.compiler import inlined
from roundhouse_router.graph import Array

Arena = Array
"""64-bit words, of which the first holds the index of the first free one."""

FIRST_WORD = 8
"""Every array starts on a cache line."""

_ir: Any = cgutils
_arrays: Any = arrayobj


@inlined
def free_bytes(arena: Arena) -> int:
    spare: int = 8 * (len(arena) - arena[0] - FIRST_WORD)
    return spare


def _reserve(arena: Arena, size: int) -> int:
    """Reserves `size` bytes, and returns the index of their first word."""
    start: int = arena[0]
    arena[0] += (size | 63) + 1 >> 3
    if arena[0] > len(arena):
        raise MemoryError
    return start


def _new_array(arena: Any, shape: Any, dtype: Any, zeroed: bool) -> Any:
    """An intrinsic, because code without reference counting may not return a new array from a function."""
    dimensions = len(shape) if isinstance(shape, types.BaseTuple) else 1
    table_type = cast(Any, types.Array)(dtype.dtype, dimensions, "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lengths = _ir.unpack_tuple(builder, arguments[1]) if dimensions > 1 else [arguments[1]]
        sizes = [context.get_constant(types.intp, _arrays.get_itemsize(context, table_type))]
        for length in reversed(lengths):
            sizes.insert(0, builder.mul(sizes[0], length))
        start = context.compile_internal(
            builder, _reserve, types.intp(arena, types.intp), [arguments[0], sizes[0]]
        )
        words = context.make_array(arena)(context, builder, arguments[0]).data
        table = context.make_array(table_type)(context, builder)
        data = builder.bitcast(builder.gep(words, [start]), table.data.type)
        if zeroed:
            _ir.memset(builder, data, sizes[0], 0)
        _arrays.populate_array(table, data, lengths, strides=sizes[1:], itemsize=sizes[-1], meminfo=None)
        return table._getvalue()

    return table_type(arena, shape, dtype), emit


def _empty(typing_context: Any, arena: Any, shape: Any, dtype: Any) -> Any:
    return _new_array(arena, shape, dtype, zeroed=False)


def _zeros(typing_context: Any, arena: Any, shape: Any, dtype: Any) -> Any:
    return _new_array(arena, shape, dtype, zeroed=True)


_Allocator = Callable[[Arena, int | tuple[int, int], Any], Array]

allocate = cast(_Allocator, intrinsic(_empty))
"""Like `np.empty`. Raises MemoryError when the arena is full."""
zeros = cast(_Allocator, intrinsic(_zeros))
"""Like `np.zeros`, and likewise."""
