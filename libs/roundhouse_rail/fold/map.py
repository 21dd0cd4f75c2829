"""Applies the events that the map service writes."""

from roundhouse_kernel.rules import Appliers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.board import NEUTRAL
from roundhouse_rail.layout import Token
from roundhouse_rail.state import State, Step

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.BuildingAwaited)
def _(state: State, event: events.BuildingAwaited) -> None:
    state.await_president()


@EVENTS.on(events.TileLaid)
def _(state: State, event: events.TileLaid) -> None:
    upgrade = state.layout.faces[event.hex].colour != "white"
    layout = state.layout.with_tile(event.hex, event.tile, event.rotation)
    if event.tokens:
        moved = {(new.owner, new.hex): new for new in event.tokens}
        layout = layout.with_tokens(
            old._replace(city=new.city, slot=new.slot) if (new := moved.get((old.owner, old.hex))) else old
            for old in layout.tokens
        )
    state.layout = layout
    if event.extra:
        state.turn.extra_tile_hex = None
        state.nwr_tile_laid = True
    else:
        state.turn.tiles_laid += 1
        state.turn.upgraded = upgrade
    state.recheck_step()


@EVENTS.on(events.TrackFinished)
def _(state: State, event: events.TrackFinished) -> None:
    state.begin(Step.TOKEN)


@EVENTS.on(events.TokenPlaced)
def _(state: State, event: events.TokenPlaced) -> None:
    placed, corporation = event.token, state.corporations[event.corporation]
    if event.placement in (events.PLACEMENT_PUT_BACK, events.PLACEMENT_MOVED):
        serial, state.tokens_in_hand = state.tokens_in_hand[0].serial, state.tokens_in_hand[1:]
    else:
        serial = state.tokens_placed = state.tokens_placed + 1
    token = Token(placed.owner, placed.hex, placed.city, placed.slot, serial)
    state.layout = state.layout.with_tokens((*state.tokens, token))
    match event.placement:
        case events.PLACEMENT_HOME:
            state.update_corporation(corporation.id, stations_placed=1)
            state.begin(Step.STOCK if state.step is Step.SC_HOME else Step.TRACK)
        case events.PLACEMENT_TURN if token.owner == NEUTRAL:
            state.update_corporation(corporation.id, has_neutral_token=False)
        case events.PLACEMENT_TURN:
            state.update_corporation(corporation.id, stations_placed=corporation.stations_placed + 1)
        case events.PLACEMENT_MOVED:
            state.turn.moving_station = False
            state.turn.extra_tile_hex = token.hex


@EVENTS.on(events.TokenLifted)
def _(state: State, event: events.TokenLifted) -> None:
    state.tokens_in_hand += (_remove_token(state, event.token.owner, event.token.hex),)
    if event.by_nwr:
        state.turn.moving_station = state.nwr_used = True
    state.recheck_step()


@EVENTS.on(events.NeutralTokenRemoved)
def _(state: State, event: events.NeutralTokenRemoved) -> None:
    _remove_token(state, NEUTRAL, event.hex)


@EVENTS.on(events.TokenFinished)
def _(state: State, event: events.TokenFinished) -> None:
    state.begin(Step.RUN)


@EVENTS.on(events.ExtraTileDeclined)
def _(state: State, event: events.ExtraTileDeclined) -> None:
    state.turn.extra_tile_hex = None


@EVENTS.on(events.RebellionBrokeOut)
def _(state: State, event: events.RebellionBrokeOut) -> None:
    for hex in event.hexes:
        state.layout = state.layout.without_tile(hex)
    state.rebellion_due, state.rebellion_over = False, True


def _remove_token(state: State, owner: str, hex: str) -> Token:
    taken = state.layout.token(owner, hex)
    assert taken is not None
    state.layout = state.layout.with_tokens(token for token in state.tokens if token is not taken)
    return taken
