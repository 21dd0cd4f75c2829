"""The science cards."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import FIFTH_SLOT, NATURAL_WONDERS, RESOURCES
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.control import notify_victim, replace_piece
from roundhouse_civilization.rules.core.exploration import fill_holes, placements, tile_laid, tile_options
from roundhouse_civilization.rules.core.focus_row import advance_tech
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_space, named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision, stored_as
from roundhouse_civilization.rules.core.tokens import flip
from roundhouse_civilization.rules.core.trade import declare_trade, gain_trade, resource_options
from roundhouse_civilization.rules.hexes import Space, next_to, within
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


def _research(state: State, seat: int, extra: int = 0) -> Task:
    return declare_trade(seat, (advance_tech(seat, state.current.slot + extra),))


@moments.resolution.of("astrology")
def _(state: State, owner: Owner) -> StepResult:
    yield _research(state, owner.seat)


@moments.resolution.of("mathematics")
def _(state: State, owner: Owner) -> StepResult:
    return gain_trade(owner.seat, 1), _research(state, owner.seat)


@moments.resolution.of("replaceable_parts")
def _(state: State, owner: Owner) -> StepResult:
    return gain_new_resource(owner.seat), _research(state, owner.seat)


@decision(Words("civ.ask.gain_new_resource", "Take a resource of a kind that you do not hold."))
def gain_new_resource(state: State, seat: int) -> Iterator[Option]:
    return resource_options(
        seat, tuple(kind for kind in RESOURCES if kind not in state.players[seat].resources)
    )


@moments.resolution.of("nuclear_power")
def _(state: State, owner: Owner) -> StepResult:
    if state.current.slot == FIFTH_SLOT:
        yield strike(owner.seat)
    yield _research(state, owner.seat)


@decision(Words("civ.ask.strike", "Strike a space and its neighbours?"), optional=True)
def strike(state: State, seat: int) -> Iterator[Option]:
    def hit(centre: Space) -> StepResult:
        victims = set()
        for space in sorted(within(centre, 1) & state.tokens.keys()):
            if state.tokens[space].reinforced:
                yield flip(state, space, reinforced=False)
            elif queries.can_destroy(state, seat, space):
                victims.add(state.tokens[space].seat)
                yield from replace_piece(state, space)
        for victim in sorted(victims):
            yield from notify_victim(state, seat, victim)

    centres = next_to(state.tokens).union(state.tokens) & state.board.lands.keys()
    return each_space(state, centres, Words("civ.pick.strike", "Strike {at} and its neighbours"), hit)


@moments.resolution.of("writing")
def _(state: State, owner: Owner) -> StepResult:
    yield _research(state, owner.seat, extra=1 if queries.wonders_of(state, owner.seat) else 0)


@moments.resolution.of("natural_history")
def _(state: State, owner: Owner) -> StepResult:
    natural = (NATURAL_WONDERS[id].resource for id in queries.natural_wonders_of(state, owner.seat))
    yield _research(state, owner.seat, extra=len({*state.players[owner.seat].resources, *natural}))


@moments.resolution.of("astronomy")
def _(state: State, owner: Owner) -> StepResult:
    return inspect_tiles(owner.seat), _research(state, owner.seat)


@decision(Words("civ.ask.inspect_tiles", "Look at tiles from the bottom of the stack?"), optional=True)
def inspect_tiles(state: State, seat: int) -> Iterator[Option]:
    for count in range(1, min(2, len(state.stack)) + 1):
        drawn = (events.TileDrawn(seat=seat, tile=tile, secret=True) for tile in state.stack[::-1][:count])
        label = Words("civ.label.inspect", "Look at the bottom {count}", count=count)
        yield named_option(f"inspect_{count}", label, *drawn, lay_or_return_tile(seat))


@decision(Words("civ.ask.deal_with_tiles", "Add one of the tiles to the map, or put one back."))
@stored_as("deal_with_tiles")
def lay_or_return_tile(state: State, seat: int, explored: bool = False) -> Iterator[Option]:
    """Lay or return each drawn tile. A move names the tile by its index, since everybody sees the move."""
    for position, tile in enumerate(state.drawn):
        if not explored and placements(state.board, _capital_tile_edge(state, seat)):
            label = Words("civ.label.add_tile", "Add tile {tile} to the map", tile=tile)
            yield named_option(f"lay_{position}", label, lay_inspected(seat, position))
        for end, label in (
            ("top", Words("civ.label.tile_to_top", "Put tile {tile} on top of the stack", tile=tile)),
            ("bottom", Words("civ.label.tile_to_bottom", "Put tile {tile} under the stack", tile=tile)),
        ):
            back = events.TileReturned(seat=seat, tile=tile, secret=True, to_top=end == "top")
            yield named_option(f"{end}_{position}", label, back, lay_or_return_tile(seat, explored))


@decision(Words("civ.ask.lay_tile", "Lay the tile."))
def lay_inspected(state: State, seat: int, position: int) -> Iterator[Option]:
    tile, candidates = state.drawn[position], placements(state.board, _capital_tile_edge(state, seat))
    return tile_options(
        tile,
        candidates,
        lambda placement: (tile_laid(tile, placement), fill_holes(), lay_or_return_tile(seat, True)),
    )


def _capital_tile_edge(state: State, seat: int) -> frozenset[Space]:
    capital = queries.capital_of(state, seat)
    return state.board.edges.intersection(state.board.tile_of(capital) if capital else ())
