"""Pointy-topped hexes in axial coordinates: q grows to the east, and r to the south-east."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from roundhouse_proto.civilization.v1 import pieces_pb2

Space = tuple[int, int]

DIRECTIONS: tuple[Space, ...] = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
"""The six directions, clockwise from the north-east, which is also the order of the barbarians' die."""
CACHE_SIZE = 2**14


@lru_cache(maxsize=CACHE_SIZE)
def around(space: Space) -> tuple[Space, ...]:
    return tuple((space[0] + q, space[1] + r) for q, r in DIRECTIONS)


@lru_cache(maxsize=CACHE_SIZE)
def within(space: Space, steps: int) -> frozenset[Space]:
    """The spaces at most `steps` away, including the space itself."""
    reach = range(-steps, steps + 1)
    return frozenset((space[0] + q, space[1] + r) for q in reach for r in reach if abs(q + r) <= steps)


def next_to(spaces: Iterable[Space]) -> set[Space]:
    return set(chain.from_iterable(map(around, spaces)))


def distance(one: Space, other: Space) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def turned(offset: Space, steps: int) -> Space:
    """Rotate an offset clockwise about (0, 0), by 60 degrees for each step."""
    q, r = offset
    for _ in range(steps):
        q, r = -r, q + r
    return q, r


@lru_cache(maxsize=CACHE_SIZE)
def write_space(space: Space) -> pieces_pb2.Space:
    return pieces_pb2.Space(q=space[0], r=space[1])


def coordinates(space: Space) -> str:
    """A space as labels and log lines write it."""
    return f"({space[0]}, {space[1]})"


def read_space(message: pieces_pb2.Space) -> Space:
    return message.q, message.r
