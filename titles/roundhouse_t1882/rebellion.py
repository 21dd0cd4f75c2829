"""The North West Rebellion: a bonus for building in its area, and the train that clears it."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.components_pb2 import Components
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options
from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.board import Hex
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.options import chosen_or_drawn
from roundhouse_rail.spec import Legend
from roundhouse_rail.state import Pending, State
from roundhouse_rail.terms import note
from roundhouse_rail.tiles import Tile
from roundhouse_t1882.own_state import own

HOOKS: Hooks[State] = Hooks()
STEP = "rebellion"
TRAINS = ("3", "4", "5", "6")
AREA = ("B4", "C3", "C5", "D4", "D6", "E3", "E5", "E7", "F6")
BONUS = 20

LEGEND = Legend(
    "rebellion",
    Words(
        "note.map_rebellion",
        "A yellow tile laid here earns the corporation ${bonus}. The first 3, 4, 5 or 6-train, as drawn "
        "at set-up, sets off the rebellion, which removes every yellow tile from this area.",
        bonus=BONUS,
    ),
    AREA,
    shaded=True,
)


@HOOKS.set_up
def _(first: list[Message], options: Options, seed: bytes) -> None:
    is_open = options.rebellion == REBELLION_OPEN
    if options.rebellion_train and not is_open:
        raise Refusal(
            "hidden_train_chosen", "A hidden rebellion's train cannot be chosen. Set rebellion to open."
        )
    train = chosen_or_drawn("rebellion_train", options.rebellion_train, TRAINS, seed)
    if is_open:
        first[0].MergeFrom(events.TableSet(rebellion_train=train))
    else:
        first.append(events.RebellionHidden(train=train))


@HOOKS.tile_laid
def _(state: State, hex: Hex, face: Tile, rivers: int) -> Iterator[Message]:
    if hex.id in AREA and face.colour == "yellow":
        yield from payment(BANK, state.operator.id, BONUS, events.PURPOSE_NWR_BONUS)


@HOOKS.train_bought
def _(state: State, train: str) -> Iterator[Message]:
    now = own(state)
    if train == now.rebellion_train and not now.extra_train_on_top and not now.rebellion_over:
        yield events.RebellionProvoked(train=train)


@HOOKS.react(STEP)
def _(state: State) -> list[Message]:
    laid = (hex for hex in AREA if hex in state.tiles)
    return [
        events.RebellionBrokeOut(hexes=[hex for hex in laid if state.layout.faces[hex].colour == "yellow"])
    ]


@HOOKS.after(events.TableSet)
def _(state: State, event: events.TableSet) -> None:
    train = event.rebellion_train
    state.own = own(state)._replace(rebellion_train=train, rebellion_hidden=not train)


@HOOKS.after(events.RebellionHidden)
def _(state: State, event: events.RebellionHidden) -> None:
    state.own = own(state)._replace(rebellion_train=event.train)


@HOOKS.after(events.RebellionProvoked)
def _(state: State, event: events.RebellionProvoked) -> None:
    state.own = own(state)._replace(rebellion_train=event.train, rebellion_hidden=False)
    state.pending = Pending(STEP, prompt=Words("prompt.rebellion", "The rebellion breaks out"))


@HOOKS.after(events.RebellionBrokeOut)
def _(state: State, event: events.RebellionBrokeOut) -> None:
    for hex in event.hexes:
        state.layout = state.layout.without_tile(hex)
    state.own, state.pending = own(state)._replace(rebellion_over=True), None


@HOOKS.view
def _(state: State, view: View) -> None:
    now = own(state)
    view.rebellion_train = "" if now.rebellion_hidden and not state.end else now.rebellion_train
    view.rebellion_over = now.rebellion_over
    if now.rebellion_over:
        fact = Words("fact.rebellion_over", "Rebellion: over")
    elif view.rebellion_train:
        fact = Words(
            "fact.rebellion_train", "Rebellion: with the first {train}-train", train=now.rebellion_train
        )
    else:
        fact = Words("fact.rebellion_hidden", "Rebellion: hidden")
    view.facts.append(note(fact))


@HOOKS.components
def _(components: Components) -> None:
    for hex in components.hexes:
        hex.nwr = hex.id in AREA
