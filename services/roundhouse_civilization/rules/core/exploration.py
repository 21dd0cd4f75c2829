"""Adding tiles to the map."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial, reduce
from operator import or_

from google.protobuf.message import Message

from roundhouse_civilization.rules.board import SHAPES, Board, Placement
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.hexes import Space, coordinates, next_to, write_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PlaceTile
from roundhouse_proto.civilization.v1.pieces_pb2 import Land

MIN_TILE_CONTACTS = 4
_MARGIN = 12
"""More spaces than a tile that touches the map can reach beyond it."""


def can_explore_from(state: State, space: Space) -> bool:
    if not state.stack or space not in state.board.edges:
        return False
    if state.explore_anywhere:
        return space not in state.cities or not state.cities[space].capital
    return state.board.lands[space].capital_tile


@lru_cache(maxsize=64)
def placements(
    board: Board, beside: frozenset[Space], counted: frozenset[Space] | None = None
) -> list[Placement]:
    """Every placement of a tile that touches a space of `beside`, and four spaces of `counted` or the map.

    All tiles have one shape, so the result gives away nothing about the stack.
    """
    # Each set of spaces is a bitset, so that one shift tests an offset from every anchor at once.
    low = min(min(space) for space in board.lands) - _MARGIN
    width = max(max(space) for space in board.lands) + _MARGIN - low

    def bitset(spaces: Iterable[Space]) -> int:
        return sum(1 << (q - low) * width + r - low for q, r in spaces)

    def anchors(spaces: int, offset: Space) -> int:
        shift = offset[0] * width + offset[1]
        return spaces >> shift if shift > 0 else spaces << -shift

    lands, vacant = bitset(board.lands), bitset(board.vacant_next_to(beside))
    contacts, found = lands if counted is None else bitset(counted), []
    for (side, rotation), offsets in SHAPES.items():
        touching = reduce(or_, (anchors(vacant, offset) for offset in offsets))
        overlapping = reduce(or_, (anchors(lands, offset) for offset in offsets))
        with_contacts = [touching & ~overlapping] + [0] * MIN_TILE_CONTACTS
        for offset in _rim(offsets):
            for count in range(MIN_TILE_CONTACTS, 0, -1):
                with_contacts[count] |= with_contacts[count - 1] & anchors(contacts, offset)
        for bit in re.finditer("1", f"{with_contacts[-1]:b}"[::-1]):
            q, r = divmod(bit.start(), width)
            found.append(Placement(side, (q + low, r + low), rotation))
    return found


def tile_options(
    tile: str, candidates: Iterable[Placement], outcome: Callable[[Placement], StepResult]
) -> Iterator[Option]:
    for placement in candidates:
        label = Words(
            "civ.label.lay_tile",
            "Lay tile {tile}, side {side}, at {at}, turned {rotation} steps",
            tile=tile,
            side=placement.side,
            at=coordinates(placement.anchor),
            rotation=placement.rotation,
        )
        yield Option(PlaceTile(placement=placement.message(tile)), label, partial(outcome, placement))


def tile_laid(tile: str, placement: Placement) -> Message:
    return events.MapGrew(lands=placement.lands(tile), placement=placement.message(tile))


def water_tokens(spaces: Iterable[Space]) -> Message:
    return events.MapGrew(lands=[Land(space=write_space(space), terrain="water") for space in spaces])


@action
def explore(state: State, seat: int, space: Space, tasks: tuple[Task, ...] = ()) -> StepResult:
    """Draw a tile to lay next to `space`. If it fits, `tasks` follow, each given a `space` of the tile."""
    tile = state.stack[-1]
    yield events.TileDrawn(seat=seat, tile=tile)
    if placements(state.board, frozenset([space])):
        yield lay_tile(seat, space, tasks)
    else:
        yield events.TileReturned(seat=seat, tile=tile, to_top=True)
        yield fill_holes()


@decision(Words("civ.ask.lay_tile", "Lay the tile."))
def lay_tile(state: State, seat: int, space: Space, tasks: tuple[Task, ...] = ()) -> Iterator[Option]:
    [tile] = state.drawn
    return tile_options(
        tile,
        placements(state.board, frozenset([space])),
        lambda placement: (
            tile_laid(tile, placement),
            fill_holes(),
            *(task.with_arguments(space=placement.anchor) for task in tasks),
        ),
    )


@action
def fill_holes(state: State) -> StepResult:
    holes = state.board.holes()
    return [water_tokens(holes)] if holes else []


@cache
def _rim(offsets: tuple[Space, ...]) -> set[Space]:
    return next_to(offsets).difference(offsets)
