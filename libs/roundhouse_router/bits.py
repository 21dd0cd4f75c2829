"""Sets of any size, each a row of 64-bit words in a table."""

from collections.abc import Callable
from typing import cast

from numba.cpython.unsafe.numbers import trailing_zeros

from roundhouse_router.compiler import inlined
from roundhouse_router.graph import Table

WORD = 64

lowest_bit = cast(Callable[[int], int], trailing_zeros)


def words_for(bits: int) -> int:
    return bits // WORD + 1


@inlined
def overlap(sets: Table, row: int, others: Table, other: int) -> bool:
    common = 0
    for word in range(sets.shape[1]):
        common |= sets[row, word] & others[other, word]
    return common != 0


@inlined
def unpack(sets: Table, row: int, members: Table, count: int) -> int:
    """Append a set's members to the first `count` of `members`, and give the new count."""
    for word in range(sets.shape[1]):
        rest = sets[row, word]
        while rest:
            bit = lowest_bit(rest)
            rest ^= 1 << bit
            members[count] = word * WORD + bit
            count += 1
    return count
