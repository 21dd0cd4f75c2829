"""The log lines and refusals that name what only 1882 has."""

from roundhouse_kernel.log_lines import LogLineFormatter
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.money import party
from roundhouse_rail.state import State
from roundhouse_t1882.neutral_tokens import NEUTRAL

HOOKS: Hooks[State] = Hooks()
_FORMATTER = LogLineFormatter()
_filled, _either = _FORMATTER.filled, _FORMATTER.either

_PAYMENTS = {
    events.PURPOSE_TRESTLE_BRIDGE: Words(
        "log.trestle_bridge", "{payee} earns ${amount} from the Trestle Bridge."
    ),
    events.PURPOSE_NWR_BONUS: Words(
        "log.nwr_bonus", "{payee} earns ${amount} for building in the north west."
    ),
}

HOOKS.log_line(events.TableSet)(
    _either(
        "rebellion_train",
        Words(
            "log.table_open",
            "A share of {bonus_share} comes with TB. The first {rebellion_train}-train starts the rebellion.",
        ),
        Words(
            "log.table_hidden",
            "A share of {bonus_share} comes with TB. Nobody knows when the rebellion will come.",
        ),
    )
)
HOOKS.log_line(events.RebellionHidden)(
    _either(
        "train",
        Words("log.rebellion_hidden", "The rebellion is hidden in the {train}-trains."),
        Words("log.rebellion_redrawn", "The rebellion's train is drawn again, in secret."),
    )
)
HOOKS.log_line(events.ExtraTrainSettled)(
    _either(
        "train",
        Words("log.extra_train", "SC adds a {train}-train to the top of the bank's stack."),
        Words("log.no_extra_train", "SC adds no train."),
    )
)


@HOOKS.log_line(events.Paid)
def _(event: events.Paid) -> Words | None:
    line = _PAYMENTS.get(event.purpose)
    return line and _filled(line, event, payee=party(event.payee))


@HOOKS.log_line(events.TokenPlaced)
def _(event: events.TokenPlaced) -> Words | None:
    line = Words("log.neutral_placed", "{corporation} places a neutral token on {hex}.")
    return _filled(line, event, hex=event.token.hex) if event.token.owner == NEUTRAL else None


@HOOKS.log_line(events.NeutralTokenRemoved)
def _(event: events.NeutralTokenRemoved) -> Words:
    return Words("log.neutral_removed", "The neutral token on {hex} leaves the game.", hex=event.hex)


@HOOKS.log_line(events.RebellionProvoked)
def _(event: events.RebellionProvoked) -> Words:
    return Words("log.rebellion", "The {train}-train sets off the North West Rebellion.", train=event.train)


@HOOKS.log_line(events.RebellionBrokeOut)
def _(event: events.RebellionBrokeOut) -> Words:
    if not event.hexes:
        return Words("log.nothing_cleared", "The rebellion finds no yellow track to clear.")
    return Words("log.cleared", "The rebellion clears the track from {hexes}.", hexes=", ".join(event.hexes))


@HOOKS.refusal("par_first")
def _(refusal: Refusal) -> Refusal:
    return Refusal("cpr_par_first", "The buyer of Canadian Pacific must now set the par price of CPR.")
