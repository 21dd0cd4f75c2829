"""Closing a private for a share, which its owner may do at any moment of a stock or operating round."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import shares
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import ExchangePrivate
from roundhouse_rail.abilities import Exchange
from roundhouse_rail.lookup import private_named
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    for private in state.privates_of(seat):
        if isinstance(power := state.spec.privates[private].ability, Exchange):
            for from_pool in False, True:
                if not _refusal(state, seat, power, from_pool):
                    label = _label(private, power.corporation, from_pool)
                    yield Choice(ExchangePrivate(private=private, from_pool=from_pool), label)


def decide(state: State, seat: int, move: ExchangePrivate) -> list[Message]:
    private = private_named(state, move.private)
    if not isinstance(power := private.ability, Exchange):
        raise Refusal("no_exchange", "{private} cannot be exchanged for a share.", private=private.id)
    if state.privates.get(private.id) != seat:
        raise Refusal(
            "exchange_not_yours", "Only a player who owns {private} can exchange it.", private=private.id
        )
    enforce(_refusal(state, seat, power, move.from_pool))
    corporation = state.corporations[power.corporation]
    return [
        events.ShareTaken(
            seat=seat, corporation=corporation.id, from_pool=move.from_pool, exchanged=private.id
        ),
        *shares.effects_of_taking(seat, corporation, move.from_pool),
        events.PrivateClosed(private=private.id),
    ]


def _refusal(state: State, seat: int, power: Exchange, from_pool: bool) -> Refusal | None:
    # An open offer may be for this private, or be put to a president whom the exchange would replace.
    if state.step is Step.AUCTION or state.offer:
        return wrong_step(state)
    corporation = state.corporations[power.corporation]
    if from_pool and not power.from_pool:
        return Refusal("exchange_from_ipo", "That share must come from the IPO.")
    return shares.supply_refusal(corporation, from_pool) or shares.holding_refusal(state, seat, corporation)


def _label(private: str, corporation: str, from_pool: bool) -> Words:
    if from_pool:
        return Words(
            "label.exchange_pool",
            "Exchange {private} for 10% of {corporation} from the pool",
            private=private,
            corporation=corporation,
        )
    return Words(
        "label.exchange_ipo",
        "Exchange {private} for 10% of {corporation} from the IPO",
        private=private,
        corporation=corporation,
    )
