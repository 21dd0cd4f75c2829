"""Applies the events that the map service writes."""

from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Appliers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.layout import Token
from roundhouse_rail.state import Pending, State, Step, without

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.BuildingAwaited)
def _(state: State, event: events.BuildingAwaited) -> None:
    state.awaited = state.president(event.corporation)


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
    if state.pending and state.pending.tile and event.private == state.pending.private:
        state.pending = None
    if event.private:
        state.used |= {event.private}
    if not event.extra:
        state.turn.tiles_laid += 1
        state.turn.upgraded = upgrade
    if event.corporation:
        state.turn.acted = True
    if state.turn.acted:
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
            state.homes_due, state.pending, state.awaited = state.homes_due[1:], None, None
            if state.step is Step.HOME and not state.homes_due:
                state.begin(Step.TRACK if state.operating else Step.BETWEEN_TURNS)
        case events.PLACEMENT_TURN if token.owner in corporation.markers:
            state.update_corporation(corporation.id, markers=without(corporation.markers, token.owner))
        case events.PLACEMENT_TURN | events.PLACEMENT_GRANTED:
            state.update_corporation(corporation.id, stations_placed=corporation.stations_placed + 1)
            state.turn.token_placed, state.pending = True, None


@EVENTS.on(events.TokenLifted)
def _(state: State, event: events.TokenLifted) -> None:
    state.tokens_in_hand += (state.remove_token(event.token.owner, event.token.hex),)
    state.recheck_step()


@EVENTS.on(events.TokenFinished)
def _(state: State, event: events.TokenFinished) -> None:
    state.begin(Step.RUN)


@EVENTS.on(events.ExtraTileDeclined)
def _(state: State, event: events.ExtraTileDeclined) -> None:
    assert state.pending is not None
    state.used, state.pending = state.used | {state.pending.private}, None


@EVENTS.on(events.ExtraStationOffered)
def _(state: State, event: events.ExtraStationOffered) -> None:
    prompt = Words(
        "prompt.extra_station",
        "{corporation} may use {private} for a station on {hex}",
        private=event.private,
        corporation=event.corporation,
        hex=event.hex,
    )
    state.pending = Pending(
        Step.EXTRA_STATION,
        actor=event.corporation,
        prompt=prompt,
        private=event.private,
        station_hexes=(event.hex,),
    )


@EVENTS.on(events.ExtraStationDeclined)
def _(state: State, event: events.ExtraStationDeclined) -> None:
    state.pending = None
