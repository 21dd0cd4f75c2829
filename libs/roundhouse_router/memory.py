"""The one block of memory from which a search cuts all its tables. Its size is the search's limit."""

from collections.abc import Callable
from typing import Any, cast

from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np import arrayobj

from roundhouse_router.compiler import inlined
from roundhouse_router.graph import Table

Memory = Table
"""Of 64-bit words. The first says where the unused ones start."""

FIRST_WORD = 8
"""Every table starts on a cache line."""

_ir: Any = cgutils
_arrays: Any = arrayobj


@inlined
def spare_bytes(memory: Memory) -> int:
    spare: int = 8 * (len(memory) - memory[0] - FIRST_WORD)
    return spare


def _take(memory: Memory, size: int) -> int:
    """Gives the first word of so many bytes."""
    start: int = memory[0]
    memory[0] += (size | 63) + 1 >> 3
    if memory[0] > len(memory):
        raise MemoryError
    return start


def _cut_table(typing_context: Any, memory: Any, shape: Any, dtype: Any) -> Any:
    """An intrinsic, because code without reference counting may not return a new array from a function."""
    dimensions = len(shape) if isinstance(shape, types.BaseTuple) else 1
    table_type = cast(Any, types.Array)(dtype.dtype, dimensions, "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lengths = _ir.unpack_tuple(builder, arguments[1]) if dimensions > 1 else [arguments[1]]
        sizes = [context.get_constant(types.intp, _arrays.get_itemsize(context, table_type))]
        for length in reversed(lengths):
            sizes.insert(0, builder.mul(sizes[0], length))
        start = context.compile_internal(
            builder, _take, types.intp(memory, types.intp), [arguments[0], sizes[0]]
        )
        words = context.make_array(memory)(context, builder, arguments[0]).data
        table = context.make_array(table_type)(context, builder)
        data = builder.bitcast(builder.gep(words, [start]), table.data.type)
        _arrays.populate_array(table, data, lengths, strides=sizes[1:], itemsize=sizes[-1], meminfo=None)
        return table._getvalue()

    return table_type(memory, shape, dtype), emit


allot = cast(Callable[[Memory, int | tuple[int, int], Any], Table], intrinsic(_cut_table))
"""As `np.empty`, from the block. Raises MemoryError once that is used up."""
