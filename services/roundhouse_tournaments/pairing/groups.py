"""Cuts divisions into groups, and gives each group its schedule."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from roundhouse_tournaments.pairing.history import Lineup
from roundhouse_tournaments.pairing.offloading import offloaded
from roundhouse_tournaments.pairing.sizes import TableSize, evenly


class Group(NamedTuple):
    field: int
    """The index of the division from which it was cut."""
    entrants: tuple[str, ...]
    rounds: list[list[Lineup]]


def group_sizes(field: int, wanted: int, size: TableSize) -> list[int]:
    """Return sizes that differ by one at most and deviate least from the wanted size, largest first.

    23 in sevens is 8 + 8 + 7. If larger and smaller groups deviate equally, the larger ones win. No group is
    too small for a full table, unless the field is.
    """
    cuts = [evenly(field, groups) for groups in (field // wanted, field // wanted + 1) if groups]
    large_enough = [sizes for sizes in cuts if min(sizes) >= size.wanted] or [[field]]

    def deviation(sizes: list[int]) -> tuple[int, int]:
        deviations = [abs(each - wanted) for each in sizes]
        return max(deviations), sum(deviations)

    return sorted(min(large_enough, key=deviation), reverse=True) if field else []


def pair_groups(
    fields: Sequence[Sequence[str]], group_size: int, rounds: int, size: TableSize, seed: int | str
) -> list[Group]:
    """Deal each field to groups by lot. Every entrant plays `rounds` games, all within their group.

    Each group has a table in every round, but an entrant may have two in one round and none in another.
    Refuses a group whose games cannot be divided into legal tables.
    """
    for members in {each for field in fields for each in group_sizes(len(field), group_size, size)}:
        size.split_games(members, rounds)
    return offloaded(_groups, [list(field) for field in fields], group_size, rounds, size, seed)


def _groups(
    fields: list[list[str]], group_size: int, rounds: int, size: TableSize, seed: int | str
) -> list[Group]:
    # Imported here so that only the child process loads NumPy.
    from roundhouse_tournaments.pairing.schedules import schedule

    cuts = [group_sizes(len(field), group_size, size) for field in fields]
    by_size = {members: schedule(members, rounds, size) for members in set().union(*cuts)}
    chance = random.Random(seed)
    groups = []
    for number, (field, cut) in enumerate(zip(fields, cuts, strict=True)):
        by_lot = iter(chance.sample(sorted(field), len(field)))
        for members in cut:
            entrants = tuple(islice(by_lot, members))
            tables = [[tuple([entrants[at] for at in table]) for table in each] for each in by_size[members]]
            groups.append(Group(number, entrants, tables))
    return groups
