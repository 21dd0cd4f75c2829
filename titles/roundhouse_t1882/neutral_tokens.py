"""Neutral tokens, which block nobody and are the stations of CN."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.components_pb2 import Components
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.slots import require_city, site_refusal, sites, token_in_free_slot
from roundhouse_rail.spec import MAP, Legend
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step

HOOKS: Hooks[State] = Hooks()
NEUTRAL = "neutral"

LEGEND = Legend(
    NEUTRAL,
    Words("note.map_neutral", "A neutral token takes up a slot but blocks no train. It is a station of CN."),
)
CN_NOTE = Words(
    "note.charter_cn",
    "It has no tokens of its own: every neutral token is its station. "
    "It can be founded only while one is on the map.",
)


@HOOKS.founding_refusal
def _(state: State, seat: int, corporation: str) -> Refusal | None:
    if corporation == "CN" and not state.layout.stations(NEUTRAL):
        return Refusal("cn_needs_token", "CN can be founded only while a neutral token is on the map.")
    return None


@HOOKS.keeps_open(Step.TOKEN)
def _(state: State) -> bool:
    """As on 18xx.games, the token that is free, or an unused NWR, need not be the one that has room."""
    corporation = state.operator
    owners = [corporation.id] * bool(corporation.stations_left) + list(corporation.markers)
    return bool(corporation.markers or state.has_map_power) and any(
        any(sites(state, each)) for each in owners
    )


@HOOKS.moves(MAP)
def _(state: State, seat: int) -> Iterator[Choice]:
    if current_step(state) is Step.TOKEN and state.operator.markers:
        for hex, city in sites(state, NEUTRAL):
            label = Words(
                "label.place_neutral", "Place the neutral token on {hex}, city {city}", hex=hex, city=city
            )
            yield Choice(PlaceToken(hex=hex, city=city, neutral=True), label)


@HOOKS.decide(PlaceToken)
def _(state: State, seat: int, move: PlaceToken) -> list[Message] | None:
    if not move.neutral:
        return None
    require_city(state, move.hex, move.city)
    if current_step(state) is not Step.TOKEN:
        raise Refusal("neutral_out_of_step", "The neutral token can be placed only as the turn's one token.")
    corporation = state.operator.id
    if not state.operator.markers:
        raise Refusal(
            "no_neutral_token", "{corporation} has no neutral token to place.", corporation=corporation
        )
    enforce(site_refusal(state, NEUTRAL, move.hex, move.city))
    token = token_in_free_slot(state, NEUTRAL, move.hex, move.city).message()
    return [
        events.TokenPlaced(corporation=corporation, token=token, placement=events.PLACEMENT_TURN),
        events.TokenFinished(corporation=corporation),
    ]


@HOOKS.refusal("one_marker_a_hex")
def _(refusal: Refusal) -> Refusal:
    hex = refusal.words.arguments["hex"]
    return Refusal("one_neutral_a_hex", "A hex holds only one neutral token, and {hex} has one.", hex=hex)


@HOOKS.view
def _(state: State, view: View) -> None:
    for corporation in view.corporations:
        corporation.has_neutral_token = bool(corporation.markers)


@HOOKS.components
def _(components: Components) -> None:
    for charter in components.charters:
        charter.neutral_token = charter.id not in ("CN", "CPR")
