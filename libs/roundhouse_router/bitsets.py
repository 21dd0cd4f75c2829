"""Sets of any size, each a row of 64-bit words in a table."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from roundhouse_router.compiler import inlined, unlikely
from roundhouse_router.graph import Array

_BLOCK = 4
"""A row has whole blocks of this many words, which the processor ORs in one instruction."""

lowest_bit = cast(Callable[[int], int], trailing_zeros)

unsigned = cast(Callable[[int], int], np.uint64)
"""For indexes in hot loops: Numba checks a signed index for being negative."""


@inlined
def words_for(members: int) -> int:
    return (members // (64 * _BLOCK) + 1) * _BLOCK


@inlined
def reset(sets: Array, row: int) -> None:
    for word in range(sets.shape[1]):
        sets[row, word] = 0


@inlined
def copy(sets: Array, result: int, others: Array, other: int) -> None:
    for word in range(sets.shape[1]):
        sets[result, word] = others[other, word]


@inlined
def add(sets: Array, row: int, member: int) -> None:
    sets[unsigned(row), unsigned(member >> 6)] |= 1 << (member & 63)


@inlined
def has(sets: Array, row: int, member: int) -> bool:
    found: bool = sets[unsigned(row), unsigned(member >> 6)] >> (member & 63) & 1 != 0
    return found


@inlined
def union(sets: Array, result: int, row: int, others: Array, other: int) -> None:
    """`sets[result] = sets[row] | others[other]`. Most graphs need one block, so that is outside the loop."""
    words, word = sets.shape[1], _BLOCK
    _union_block(sets, result * words, row * words, others, other * words)
    while unlikely(word < words):
        _union_block(sets, result * words + word, row * words + word, others, other * words + word)
        word += _BLOCK


@inlined
def is_subset(sets: Array, row: int, other: int) -> bool:
    word = 0
    while word < sets.shape[1] and not sets[row, word] & ~sets[other, word]:
        word += 1
    return bool(word == sets.shape[1])


@inlined
def next_absent(sets: Array, row: int, start: int, end: int) -> int:
    """The first non-member from `start` on. The result is at least `end` if there is none below it."""
    while True:
        absent = ~sets[unsigned(row), unsigned(start >> 6)] >> (start & 63)
        if absent:
            return start + lowest_bit(absent)
        start = (start | 63) + 1
        if start >= end:
            return end


def _or_vectors(typing_context: Any, sets: Any, result: Any, first: Any, others: Any, second: Any) -> Any:
    """Offsets are in words. LLVM's own vector loops take longer to start than a short row takes to OR."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def block(table: int, offset: int) -> Any:
            words = context.make_array(signature.args[table])(context, builder, arguments[table]).data
            vector = ir.VectorType(ir.IntType(64), _BLOCK)
            return builder.bitcast(builder.gep(words, [arguments[offset]]), vector.as_pointer())

        union = builder.or_(builder.load(block(0, 2), align=8), builder.load(block(3, 4), align=8))
        builder.store(union, block(0, 1), align=8)

    return types.void(sets, types.intp, types.intp, others, types.intp), emit


_union_block = cast(Callable[[Array, int, int, Array, int], None], intrinsic(_or_vectors))
