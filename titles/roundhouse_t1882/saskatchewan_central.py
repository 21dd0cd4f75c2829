"""SC, which its private's owner founds at half price. It adds a train, and chooses its home anywhere."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.slots import require_city, token_in_free_slot
from roundhouse_rail.spec import MAP, OPERATIONS
from roundhouse_rail.state import Pending, State
from roundhouse_rail.turn import current_step
from roundhouse_t1882.neutral_tokens import NEUTRAL
from roundhouse_t1882.own_state import own

HOOKS: Hooks[State] = Hooks()
SC = "SC"
"""Both the corporation and its private."""
TRAIN_STEP, HOME_STEP = "extra_train", "sc_home"
_EXTRA_TRAINS = ("3", "4", "5", "6")

PRIVATE_NOTE = Words(
    "note.private_sc",
    "Only the player who owns it can found SC. It pays for half of the president's certificate, "
    "and closes in doing so.",
)
CHARTER_NOTES = (
    Words(
        "note.charter_sc_home",
        "Only the owner of the Saskatchewan Central private can found it, and chooses its home at once: "
        "any city with room, or the place of a neutral token.",
    ),
    Words(
        "note.charter_sc_train",
        "If the bank's next train is a 3, 4, 5 or 6 when it is founded, the bank gets one more of those.",
    ),
)


@HOOKS.founding_refusal
def _(state: State, seat: int, corporation: str) -> Refusal | None:
    if corporation == SC and state.privates.get(SC) != seat:
        return Refusal(
            "sc_needs_private", "Only the player who owns the Saskatchewan Central private can found SC."
        )
    return None


@HOOKS.founding_cost
def _(corporation: str, par: int) -> int | None:
    return par if corporation == SC else None


@HOOKS.founded
def _(founding: list[Message]) -> None:
    founded = founding[0]
    if isinstance(founded, events.CorporationFounded) and founded.corporation == SC:
        founded.chooses_home = True
        founding.append(events.PrivateClosed(private=SC))


@HOOKS.react(TRAIN_STEP)
def _(state: State) -> list[Message]:
    train = next(iter(state.depot), "")
    return [events.ExtraTrainSettled(train=train if train in _EXTRA_TRAINS else "")]


@HOOKS.moves(MAP)
def _(state: State, seat: int) -> Iterator[Choice]:
    if current_step(state) == HOME_STEP:
        for _, hex, city, _, _ in state.layout.stations(NEUTRAL):
            label = Words(
                "label.replace_neutral", "Replace the neutral token on {hex} with the home station", hex=hex
            )
            yield Choice(PlaceToken(hex=hex, city=city, replace_neutral=True), label)


@HOOKS.decide(PlaceToken)
def _(state: State, seat: int, move: PlaceToken) -> list[Message] | None:
    # With both flags set, the neutral token's own rule refuses the move in SC's step.
    if not move.replace_neutral or (move.neutral and current_step(state) == HOME_STEP):
        return None
    require_city(state, move.hex, move.city)
    if current_step(state) != HOME_STEP:
        raise Refusal("only_sc_replaces", "Only the home of SC may replace a neutral token.")
    neutral = state.layout.token(NEUTRAL, move.hex)
    if neutral is None or neutral.city != move.city:
        raise Refusal("no_neutral_there", "That city of {hex} has no neutral token to replace.", hex=move.hex)
    staying = [token for token in state.layout.on_hex(move.hex) if token != neutral]
    home = token_in_free_slot(state, SC, move.hex, move.city, beside=staying).message()
    return [
        events.NeutralTokenRemoved(hex=move.hex),
        events.TokenPlaced(corporation=SC, token=home, placement=events.PLACEMENT_HOME),
    ]


@HOOKS.after(events.CorporationFounded)
def _(state: State, event: events.CorporationFounded) -> None:
    if event.chooses_home:
        state.pending = Pending(TRAIN_STEP, OPERATIONS)


@HOOKS.after(events.ExtraTrainSettled)
def _(state: State, event: events.ExtraTrainSettled) -> None:
    if event.train:
        state.depot, state.own = (event.train, *state.depot), own(state)._replace(extra_train_on_top=True)
    prompt = Words("prompt.sc_home", "Choose the home of SC")
    state.homes_due, state.pending = (SC,), Pending(HOME_STEP, actor=SC, prompt=prompt)


@HOOKS.after(events.NeutralTokenRemoved)
def _(state: State, event: events.NeutralTokenRemoved) -> None:
    state.remove_token(NEUTRAL, event.hex)


@HOOKS.after(events.TrainBought)
def _(state: State, event: events.TrainBought) -> None:
    if not event.seller and event.train in _EXTRA_TRAINS:
        state.own = own(state)._replace(extra_train_on_top=False)
