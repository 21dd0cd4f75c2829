"""Relocating tokens: a station that the NWR private moves, or tokens that tile 59 takes off an OO hex."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules.slots import cities, room_refusal, token_in_free_slot
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import LiftStation, PlaceToken
from roundhouse_rail.board import HEXES, NEUTRAL, NWR_TARGETS
from roundhouse_rail.layout import Token, token_owner
from roundhouse_rail.lookup import hex_named
from roundhouse_rail.state import State, Step
from roundhouse_rail.terms import owner_term
from roundhouse_rail.turn import current_step, operator_to_act, wrong_step


def nwr_moves(state: State) -> Iterator[Choice]:
    if state.nwr_available and not _power_refusal(state):
        for station in state.layout.stations(state.operator.id):
            if not _station_refusal(state, station):
                label = Words("label.lift_station", "Use NWR to move the station on {hex}", hex=station.hex)
                yield Choice(LiftStation(hex=station.hex), label)


def lift_station(state: State, move: LiftStation) -> list[Message]:
    enforce(_power_refusal(state))
    corporation = state.operator.id
    station = state.layout.token(token_owner(corporation), hex_named(move.hex).id)
    if station is None:
        raise Refusal(
            "no_station_there",
            "{corporation} has no station on {hex}.",
            corporation=corporation,
            hex=move.hex,
        )
    enforce(_station_refusal(state, station))
    lifted = events.TokenLifted(token=station.message(), by_nwr=True)
    if not _is_home(state, station):
        return [lifted]
    staying = [token for token in state.layout.on_hex(station.hex) if token != station]
    neutral = token_in_free_slot(state, NEUTRAL, station.hex, station.city, beside=staying).message()
    return [
        lifted,
        events.TokenPlaced(corporation=corporation, token=neutral, placement=events.PLACEMENT_STAND_IN),
    ]


def placements(state: State) -> Iterator[Choice]:
    owner = state.tokens_in_hand[0].owner
    for hex, city in _with_room(state, owner, _destinations(state)):
        label = Words(
            "label.place_lifted",
            "Place the lifted {owner} token on {hex}, city {city}",
            owner=owner_term(owner),
            hex=hex,
            city=city,
        )
        yield Choice(PlaceToken(hex=hex, city=city), label)


def place(state: State, move: PlaceToken) -> list[Message]:
    owner = state.tokens_in_hand[0].owner
    if move.hex not in (hexes := _destinations(state)):
        raise Refusal("wrong_destination", "The lifted token can go only on {hexes}.", hexes=", ".join(hexes))
    enforce(room_refusal(state, owner, move.hex, move.city))
    placement = events.PLACEMENT_MOVED if state.turn.moving_station else events.PLACEMENT_PUT_BACK
    token = token_in_free_slot(state, owner, move.hex, move.city).message()
    return [events.TokenPlaced(corporation=state.operator.id, token=token, placement=placement)]


def _destinations(state: State) -> tuple[str, ...]:
    return NWR_TARGETS if state.turn.moving_station else (state.tokens_in_hand[0].hex,)


def _with_room(state: State, owner: str, hexes: tuple[str, ...]) -> list[tuple[str, int]]:
    return [(hex, city) for hex, city in cities(state, hexes) if not room_refusal(state, owner, hex, city)]


def _is_home(state: State, station: Token) -> bool:
    return station == state.layout.stations(state.operator.id)[0]


def _power_refusal(state: State) -> Refusal | None:
    if not state.operating or state.privates.get("NWR") != state.operating:
        return Refusal("nwr_not_owned", "Only the corporation that owns NWR can use it, in its own turn.")
    if state.nwr_used:
        return Refusal("nwr_used", "NWR moves a station only once in a game.")
    if current_step(state) is Step.DIVIDEND:
        return Refusal("nwr_before_dividend", "NWR cannot be used between the run and the dividend.")
    if state.tokens_in_hand or not operator_to_act(state):
        return wrong_step(state)
    return None


def _station_refusal(state: State, station: Token) -> Refusal | None:
    if HEXES[station.hex].nwr:
        return Refusal("nwr_source", "NWR moves only a station that stands outside the rebellion's hexes.")
    if _is_home(state, station) and station.owner == NEUTRAL:
        return Refusal("nwr_oldest_token", "CN may move any of its tokens but the oldest.")
    if _is_home(state, station) and state.layout.token(NEUTRAL, station.hex):
        return Refusal(
            "nwr_home_has_neutral",
            "A moved home leaves a neutral token, and {hex} has one already.",
            hex=station.hex,
        )
    if not _with_room(state, station.owner, NWR_TARGETS):
        return Refusal(
            "nwr_no_room", "None of {hexes} has room for the station.", hexes=", ".join(NWR_TARGETS)
        )
    return None
