"""The map service's `Rules`, which pass each call to the module for the current step."""

from collections.abc import Iterator
from functools import partial

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice, Rules
from roundhouse_map.rules import home_stations, relocation, tokens, track
from roundhouse_map.rules.slots import require_city
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import FinishBuilding, LayTile, LiftStation, PlaceToken
from roundhouse_rail.board import HEXES
from roundhouse_rail.move_details import details
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import MAP, current_step, operator_to_act, wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    match current_step(state):
        case Step.HOME | Step.SC_HOME:
            yield from home_stations.placements(state)
        case Step.PUT_BACK | Step.NWR_STATION:
            yield from relocation.placements(state)
        case Step.TRACK:
            yield from track.lays(state)
            yield Choice(FinishBuilding(), Words("label.finish_track", "Lay no more track"))
        case Step.NWR_TILE:
            yield from track.lays(state, [str(state.turn.extra_tile_hex)])
            yield Choice(FinishBuilding(), Words("label.decline_tile", "Lay no extra tile"))
        case Step.TOKEN:
            yield from tokens.placements(state)
            yield Choice(FinishBuilding(), Words("label.finish_token", "Place no token"))
    yield from relocation.nwr_moves(state)


def decide(state: State, seat: int, move: Message) -> list[Message]:
    match move:
        case LayTile():
            return _lay_tile(state, move)
        case PlaceToken():
            return _place_token(state, move)
        case LiftStation():
            return relocation.lift_station(state, move)
    return _finish(state)


def react(state: State) -> list[Message]:
    match current_step(state):
        case Step.REBELLION:
            yellow = [hex for hex in state.tiles if state.layout.faces[hex].colour == "yellow"]
            return [events.RebellionBrokeOut(hexes=sorted(hex for hex in yellow if HEXES[hex].nwr))]
        case Step.HOME:
            return home_stations.react(state)
        case Step.TRACK if not track.has_choice(state):
            return _finish(state)
        case Step.TOKEN if not tokens.has_choice(state):
            return _finish(state)
    return [events.BuildingAwaited(corporation=state.operator.id)]


def _lay_tile(state: State, move: LayTile) -> list[Message]:
    step = current_step(state)
    if step is Step.NWR_TILE and move.hex != state.turn.extra_tile_hex:
        raise Refusal(
            "extra_tile_hex",
            "The extra tile of NWR can go only on {hex}.",
            hex=str(state.turn.extra_tile_hex),
        )
    if step in (Step.TRACK, Step.NWR_TILE):
        return track.lay(state, move)
    if state.turn.tiles_laid and operator_to_act(state) and not state.tokens_in_hand:
        raise Refusal(
            "track_over", "A turn has one upgrade, or up to two yellow tiles, and its track is laid."
        )
    raise wrong_step(state)


def _place_token(state: State, move: PlaceToken) -> list[Message]:
    step = current_step(state)
    require_city(state, move.hex, move.city)
    if move.replace_neutral and step is not Step.SC_HOME:
        raise Refusal("only_sc_replaces", "Only the home of SC may replace a neutral token.")
    if move.neutral and step is not Step.TOKEN:
        raise Refusal("neutral_out_of_step", "The neutral token can be placed only as the turn's one token.")
    match step:
        case Step.HOME | Step.SC_HOME:
            return home_stations.place(state, move)
        case Step.PUT_BACK | Step.NWR_STATION:
            return relocation.place(state, move)
        case Step.TOKEN:
            return tokens.place(state, move)
    raise wrong_step(state)


def _finish(state: State) -> list[Message]:
    match current_step(state):
        case Step.TRACK:
            return [events.TrackFinished(corporation=state.operator.id)]
        case Step.TOKEN:
            return [events.TokenFinished(corporation=state.operator.id)]
        case Step.NWR_TILE:
            return [events.ExtraTileDeclined(corporation=state.operator.id)]
    raise wrong_step(state)


RULES = Rules(MAP, moves, decide, react, partial(details, decide))
