"""Set-up of the map: the players lay their forts and capital tiles around the core."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_civilization.rules.board import Placement, fort_land
from roundhouse_civilization.rules.core.exploration import placements, tile_laid, tile_options
from roundhouse_civilization.rules.core.options import each_space
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.hexes import Space, around, next_to, write_space
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

MIN_FORT_CONTACTS = 2


@action
def make_map(state: State) -> StepResult:
    """Ask for each fort, and then each capital. If one has no place, remove them all and start again."""
    order = state.clockwise_from(state.first)
    if len(state.cities) == len(order):
        return
    forts = len(state.board.forts)
    if forts < len(order) and _fort_sites(state):
        yield place_fort(order[forts])
    elif forts == len(order) and capital_placements(state):
        yield site_capital(order[len(state.cities)])
    else:
        yield events.MapTakenUp(spaces=map(write_space, sorted(state.board.lands.keys() - _core(state))))
    yield make_map()


@decision(Words("civ.ask.place_fort", "Place your fort beside the core."))
def place_fort(state: State, seat: int) -> Iterator[Option]:
    label = Words("civ.pick.place_fort", "Place the fort at {at}")
    return each_space(state, _fort_sites(state), label, lambda space: [fort_placed(state, space)])


@decision(Words("civ.ask.site_capital", "Where will your capital stand?"))
def site_capital(state: State, seat: int) -> Iterator[Option]:
    stars = {placement.star(state.players[seat].capital_tile) for placement in capital_placements(state)}
    label = Words("civ.pick.site_capital", "Put your capital at {at}")
    return each_space(state, stars, label, lambda star: [lay_capital_tile(seat, star)])


@decision(Words("civ.ask.lay_capital_tile", "Lay your capital tile."))
def lay_capital_tile(state: State, seat: int, space: Space) -> Iterator[Option]:
    tile = state.players[seat].capital_tile
    candidates = [placement for placement in capital_placements(state) if placement.star(tile) == space]
    return tile_options(tile, candidates, lambda placement: capital_founded(seat, tile, placement))


def fort_placed(state: State, space: Space) -> Message:
    return events.MapGrew(lands=[fort_land(space, len(state.board.forts) + 1)])


def capital_founded(seat: int, tile: str, placement: Placement) -> list[Message]:
    return [
        tile_laid(tile, placement),
        events.CityPlaced(seat=seat, space=write_space(placement.star(tile)), capital=True),
    ]


def _core(state: State) -> set[Space]:
    return {space for space, land in state.board.lands.items() if not land.fort and not land.capital_tile}


def _fort_sites(state: State) -> list[Space]:
    board, core = state.board, _core(state)
    free = board.vacant_next_to(core) - next_to([*board.forts, *board.city_states.values()])
    return [space for space in free if len(core.intersection(around(space))) >= MIN_FORT_CONTACTS]


def capital_placements(state: State) -> list[Placement]:
    """The placements open to a capital tile. Other capital tiles may be touched, but are not contacts."""
    counted = frozenset(_core(state).union(state.board.forts))
    return placements(state.board, counted, counted)
