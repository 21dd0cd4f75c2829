"""Stage three: choose the routes that earn most together, by branch and bound.

Routes are picked richest first, and each goes to the shortest idle train that can run it. So a set of routes
is tried once, and no later pick earns more than the present one, which gives the bound. Candidates are
sifted a block of 64 at a time, through a word for each claim that says which routes of the block make it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import WORD, lowest_bit, unpack, words_for
from roundhouse_router.clock import out_of_time
from roundhouse_router.compiler import ZERO, compiled, inlined
from roundhouse_router.graph import NONE, Table
from roundhouse_router.listing import Listing

_TRAIN = np.dtype(
    [
        ("reach", np.int64),
        ("most", np.int64),  # What it would earn with the track to itself.
        ("rank", np.int64),  # Of the route that it runs now.
        ("best_rank", np.int64),  # Of its route in the best run so far.
    ]
)
_PICK = np.dtype(
    [
        ("train", np.int64),
        ("earned", np.int64),  # By the picks before this one.
        ("taken", np.int64),  # How many claims they make.
    ]
)


class _Ranking(NamedTuple):
    """The routes, richest first. A route's rank is its place here."""

    rows: Table
    """By rank, the row of the listing."""
    revenues: Table
    fitting: Table
    """By block and train, the routes within its reach."""
    claimants: Table
    """By block and claim, the routes that make it."""
    indexed: Table
    """By block: its claimants are filled in. Most searches never look at the poorer blocks."""


class _Choice(NamedTuple):
    """The run being put together."""

    trains: Table
    """Of `_TRAIN`, shortest first."""
    picks: Table
    taken: Table
    """The claims of the picks."""
    scratch: Table


def combine(listing: Listing, reaches: Sequence[int], deadline: int) -> tuple[list[int | None], bool]:
    """For each train, shortest first, the row of its route, if it runs; and whether that is proven best."""
    claims = listing.claims.shape[1] * WORD
    ranking = _blank_ranking(listing, len(reaches), claims)
    choice = _Choice(
        trains=np.array([(reach, 0, NONE, NONE) for reach in reaches], _TRAIN),
        picks=np.zeros(len(reaches) + 1, _PICK),
        taken=np.empty(claims, np.int64),
        scratch=np.empty(claims, np.int64),
    )
    _fit_trains(listing.routes, ranking, choice.trains)
    proven = _branch_and_bound(listing.claims, ranking, choice, deadline)
    ranks = choice.trains["best_rank"].tolist()
    return [None if rank == NONE else ranking.rows.item(rank) for rank in ranks], proven


def _blank_ranking(listing: Listing, trains: int, claims: int) -> _Ranking:
    revenues = listing.routes["revenue"]
    richest = revenues.max(initial=0)
    # NumPy sorts by counting when the keys are narrow.
    rows = (richest - revenues).astype(np.min_scalar_type(richest)).argsort(kind="stable")
    blocks = words_for(len(rows))
    return _Ranking(
        rows=rows,
        revenues=revenues[rows],
        fitting=np.zeros((blocks, trains), np.int64),
        claimants=np.zeros((blocks, claims), np.int64),
        indexed=np.zeros(blocks, np.bool_),
    )


@compiled
def _fit_trains(routes: Table, ranking: _Ranking, trains: Table) -> None:
    for rank in range(len(ranking.rows)):
        route = routes[ranking.rows[rank]]
        for train in range(len(trains)):
            if route.length <= trains[train].reach:
                ranking.fitting[rank // WORD, train] |= 1 << rank % WORD
                if route.revenue > trains[train].most:
                    trains[train].most = route.revenue


@compiled
def _branch_and_bound(claims: Table, ranking: _Ranking, choice: _Choice, deadline: int) -> bool:
    """Leaves the best run in the trains' `best_rank`. Says whether the search came to its end."""
    best = depth = rank = steps = ZERO
    while True:
        steps += 1
        if out_of_time(steps, deadline):
            return False
        pick = choice.picks[depth]
        if rank >= len(ranking.rows) or pick.earned + _hope(choice.trains, ranking.revenues[rank]) <= best:
            if depth == 0:
                return True
            depth -= 1
            train = choice.trains[choice.picks[depth].train]
            rank, train.rank = train.rank + 1, NONE
            continue
        free = _free_routes(claims, ranking, choice, pick.taken, rank)
        if not free & 1:
            rank += lowest_bit(free) if free else WORD - rank % WORD
            continue
        earned = _pick(claims, ranking, choice, depth, rank)
        depth, rank = depth + 1, rank + 1
        if earned > best:
            best = earned
            for index in range(len(choice.trains)):
                choice.trains[index].best_rank = choice.trains[index].rank


@inlined
def _hope(trains: Table, richest: int) -> int:
    """The most that the idle trains can add, when no route is left that earns more than `richest`."""
    hope = 0
    for index in range(len(trains)):
        train = trains[index]
        if train.rank == NONE:
            hope += train.most if train.most < richest else richest
    return hope


@inlined
def _free_routes(claims: Table, ranking: _Ranking, choice: _Choice, taken: int, rank: int) -> int:
    """The routes that an idle train can run beside the picks, from `rank`, as bit 0, to its block's end."""
    block, longest = rank // WORD, len(choice.trains) - 1
    while choice.trains[longest].rank != NONE:
        longest -= 1
    free: int = ranking.fitting[block, longest] & -1 << rank % WORD
    if free and taken and not ranking.indexed[block]:
        _index_block(claims, ranking, block, choice.scratch)
    for index in range(taken):
        if not free:
            break
        free &= ~ranking.claimants[block, choice.taken[index]]
    return free >> rank % WORD


@inlined
def _index_block(claims: Table, ranking: _Ranking, block: int, scratch: Table) -> None:
    ranking.indexed[block] = True
    for bit in range(WORD):
        if block * WORD + bit < len(ranking.rows):
            for index in range(unpack(claims, ranking.rows[block * WORD + bit], scratch, ZERO)):
                ranking.claimants[block, scratch[index]] |= 1 << bit


@inlined
def _pick(claims: Table, ranking: _Ranking, choice: _Choice, depth: int, rank: int) -> int:
    """Give a free route to the shortest idle train that can run it. Gives what the picks then earn."""
    train = 0
    while choice.trains[train].rank != NONE or not ranking.fitting[rank // WORD, train] >> rank % WORD & 1:
        train += 1
    pick, following = choice.picks[depth], choice.picks[depth + 1]
    pick.train, choice.trains[train].rank = train, rank
    following.taken = unpack(claims, ranking.rows[rank], choice.taken, pick.taken)
    earned: int = pick.earned + ranking.revenues[rank]
    following.earned = earned
    return earned
