"""The NWR private, with which a corporation moves a station into the rebellion's area and builds there."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import LiftStation
from roundhouse_rail.abilities import TileGrant
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.layout import Token
from roundhouse_rail.lookup import hex_named
from roundhouse_rail.slots import token_in_free_slot, with_room
from roundhouse_rail.spec import MAP
from roundhouse_rail.state import Pending, State, Step
from roundhouse_rail.turn import current_step, operator_to_act, wrong_step
from roundhouse_t1882 import rebellion
from roundhouse_t1882.neutral_tokens import NEUTRAL
from roundhouse_t1882.own_state import own

HOOKS: Hooks[State] = Hooks()
NWR = "NWR"
STATION_STEP, TILE_STEP = "nwr_station", "nwr_tile"
TARGETS = ("C3", "D4", "D6", "E5")

NOTE = Words(
    "note.private_nwr",
    "Once in the game, a corporation that owns it may move a station from outside the rebellion's "
    "area to one of {hexes}, and then lay or upgrade an extra tile there. "
    "A home station that moves leaves a neutral token behind.",
    hexes=", ".join(TARGETS),
)


@HOOKS.moves(MAP)
def _(state: State, seat: int) -> Iterator[Choice]:
    if state.operating and state.has_map_power and not _power_refusal(state):
        for station in state.layout.stations(state.operator.token_owner):
            if not _station_refusal(state, station):
                label = Words("label.lift_station", "Use NWR to move the station on {hex}", hex=station.hex)
                yield Choice(LiftStation(hex=station.hex), label)


@HOOKS.decide(LiftStation)
def _(state: State, seat: int, move: LiftStation) -> list[Message]:
    enforce(_power_refusal(state))
    corporation = state.operator.id
    station = state.layout.token(state.operator.token_owner, hex_named(state.spec.board, move.hex).id)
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


@HOOKS.subjects(LiftStation)
def _(move: LiftStation) -> list[tuple[str, str]]:
    return [("hex", move.hex), ("private", NWR)]


@HOOKS.keeps_open(Step.PRIVATES)
def _(state: State) -> bool:
    """As on 18xx.games, NWR's owner is asked until it has laid the extra tile."""
    return state.privates.get(NWR) == state.operating and not own(state).nwr_tile_laid


@HOOKS.after(events.TokenLifted)
def _(state: State, event: events.TokenLifted) -> None:
    if event.by_nwr:
        prompt = Words("prompt.nwr_station", "{corporation} moves a station", corporation=state.operator.id)
        state.used |= {NWR}
        state.pending = Pending(STATION_STEP, MAP, state.operating, prompt, NWR, station_hexes=TARGETS)


@HOOKS.after(events.TokenPlaced)
def _(state: State, event: events.TokenPlaced) -> None:
    if event.placement == events.PLACEMENT_MOVED:
        hex = event.token.hex
        prompt = Words("prompt.nwr_tile", "NWR allows an extra tile on {hex}", hex=hex)
        state.pending = Pending(TILE_STEP, MAP, state.operating, prompt, NWR, TileGrant((hex,), free=False))


@HOOKS.after(events.TileLaid)
def _(state: State, event: events.TileLaid) -> None:
    if event.extra:
        state.own = own(state)._replace(nwr_tile_laid=True)


def _is_home(state: State, station: Token) -> bool:
    return station == state.layout.stations(state.operator.token_owner)[0]


def _power_refusal(state: State) -> Refusal | None:
    if not state.operating or state.privates.get(NWR) != state.operating:
        return Refusal("nwr_not_owned", "Only the corporation that owns NWR can use it, in its own turn.")
    if NWR in state.used:
        return Refusal("nwr_used", "NWR moves a station only once in a game.")
    if current_step(state) is Step.DIVIDEND:
        return Refusal("nwr_before_dividend", "NWR cannot be used between the run and the dividend.")
    if state.tokens_in_hand or not operator_to_act(state):
        return wrong_step(state)
    return None


def _station_refusal(state: State, station: Token) -> Refusal | None:
    if station.hex in rebellion.AREA:
        return Refusal("nwr_source", "NWR moves only a station that stands outside the rebellion's hexes.")
    if _is_home(state, station) and station.owner == NEUTRAL:
        return Refusal("nwr_oldest_token", "CN may move any of its tokens but the oldest.")
    if _is_home(state, station) and state.layout.token(NEUTRAL, station.hex):
        return Refusal(
            "nwr_home_has_neutral",
            "A moved home leaves a neutral token, and {hex} has one already.",
            hex=station.hex,
        )
    if not with_room(state, station.owner, TARGETS):
        return Refusal("nwr_no_room", "None of {hexes} has room for the station.", hexes=", ".join(TARGETS))
    return None
