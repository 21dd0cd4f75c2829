"""Sets of any size, each a row of 64-bit words in a table."""

from collections.abc import Callable
from typing import cast

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from roundhouse_router.compiler import inlined
from roundhouse_router.graph import Table

lowest_bit = cast(Callable[[int], int], trailing_zeros)

unsigned = cast(Callable[[int], int], np.uint64)
"""For an index in a hot loop. Numba would test a signed one for counting from the end."""


@inlined
def words_for(members: int) -> int:
    return (members >> 6) + 1


@inlined
def clear(sets: Table, rows: int) -> None:
    """Empty the first so many."""
    for row in range(rows):
        for word in range(sets.shape[1]):
            sets[row, word] = 0


@inlined
def add(sets: Table, row: int, member: int) -> None:
    sets[unsigned(row), unsigned(member >> 6)] |= 1 << (member & 63)


@inlined
def has(sets: Table, row: int, member: int) -> bool:
    found: bool = sets[unsigned(row), unsigned(member >> 6)] >> (member & 63) & 1 != 0
    return found


@inlined
def unite(sets: Table, result: int, row: int, others: Table, other: int) -> None:
    for word in range(sets.shape[1]):
        sets[unsigned(result), word] = sets[unsigned(row), word] | others[unsigned(other), word]


@inlined
def is_subset(sets: Table, row: int, other: int) -> bool:
    word = 0
    while word < sets.shape[1] and not sets[row, word] & ~sets[other, word]:
        word += 1
    return bool(word == sets.shape[1])


@inlined
def next_absent(sets: Table, row: int, start: int, end: int) -> int:
    """The first number from `start` that is not a member. If none is below `end`, one that is not either."""
    while True:
        absent = ~sets[unsigned(row), unsigned(start >> 6)] >> (start & 63)
        if absent:
            return start + lowest_bit(absent)
        start = (start | 63) + 1
        if start >= end:
            return end
