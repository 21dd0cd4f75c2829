"""The map service's `Rules`, which pass each call to the module for the current step."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules import home_stations, private_tiles, relocation, tokens, track
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import FinishBuilding, LayPrivateTile, LayTile, PlaceToken
from roundhouse_rail.rules import service_rules
from roundhouse_rail.slots import require_city
from roundhouse_rail.spec import MAP
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step, not_in_title, operator_to_act, wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    step, pending = current_step(state), state.pending
    if state.offer:
        return
    if pending and pending.tile:
        yield from private_tiles.awaited_lays(state, pending.tile)
        yield Choice(FinishBuilding(), Words("label.decline_tile", "Lay no extra tile"))
    elif state.tokens_in_hand:
        yield from relocation.placements(state)
    elif pending and pending.station_hexes:
        yield from tokens.granted_placements(state, pending.station_hexes)
        yield Choice(FinishBuilding(), Words("label.decline_station", "Place no station there"))
    elif state.homes_due:
        yield from home_stations.placements(state)
    elif step is Step.TRACK:
        yield from track.lays(state)
        yield Choice(FinishBuilding(), Words("label.finish_track", "Lay no more track"))
    elif step is Step.TOKEN:
        yield from tokens.placements(state)
        yield Choice(FinishBuilding(), Words("label.finish_token", "Place no token"))
    yield from private_tiles.corporation_moves(state, seat)


def decide(state: State, seat: int, move: Message) -> list[Message]:
    match move:
        case LayTile():
            return _lay_tile(state, move)
        case LayPrivateTile():
            return private_tiles.lay(state, seat, move)
        case PlaceToken() if move == PlaceToken(hex=move.hex, city=move.city):
            return _place_token(state, move)
        case FinishBuilding():
            return _finish(state)
    raise not_in_title(state)


def react(state: State) -> list[Message]:
    match current_step(state):
        case Step.HOME:
            return home_stations.react(state)
        case Step.TRACK if not track.has_choice(state):
            return _finish(state)
        case Step.TOKEN if not tokens.has_choice(state):
            return _finish(state)
    return [events.BuildingAwaited(corporation=state.operator.id)]


def _lay_tile(state: State, move: LayTile) -> list[Message]:
    if state.pending and state.pending.tile:
        return private_tiles.lay_awaited(state, state.pending, move)
    if current_step(state) is Step.TRACK:
        return track.lay(state, move)
    if state.turn.tiles_laid and operator_to_act(state) and not state.tokens_in_hand:
        raise track.track_over(state)
    raise wrong_step(state)


def _place_token(state: State, move: PlaceToken) -> list[Message]:
    require_city(state, move.hex, move.city)
    pending = state.pending
    if state.offer or (pending and pending.tile):
        raise wrong_step(state)
    if state.tokens_in_hand:
        return relocation.place(state, move)
    if pending and pending.station_hexes:
        return tokens.place_granted(state, move, pending.station_hexes)
    if state.homes_due:
        return home_stations.place(state, move)
    if current_step(state) is Step.TOKEN:
        return tokens.place(state, move)
    raise wrong_step(state)


def _finish(state: State) -> list[Message]:
    if state.pending and state.pending.tile:
        return private_tiles.decline(state.pending)
    match current_step(state):
        case Step.TRACK:
            return [events.TrackFinished(corporation=state.operator.id)]
        case Step.TOKEN:
            return [events.TokenFinished(corporation=state.operator.id)]
        case Step.EXTRA_STATION:
            return [events.ExtraStationDeclined(corporation=state.operator.id)]
    raise wrong_step(state)


RULES = service_rules(MAP, moves, decide, react, private_tiles.moves_out_of_turn)
