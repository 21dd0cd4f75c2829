"""The operations service's `Rules`, which pass each call to the module for the current step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from google.protobuf.message import Message

from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Choice, Rules
from roundhouse_operations.rules import operating_rounds, privates, runs, trains
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import (
    AnswerOffer,
    BuyPrivate,
    BuyTrain,
    DiscardTrain,
    FinishBuying,
    RunTrains,
)
from roundhouse_proto.rail.v1.pieces_pb2 import Offer, Route
from roundhouse_rail import offers
from roundhouse_rail.rules import service_rules
from roundhouse_rail.spec import OPERATIONS
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step, wrong_step

FindRun = Callable[[State], Sequence[Route]]


def rules(find_run: FindRun) -> Rules[State]:
    """Build the rules. `find_run` is called for the best run only when moves are listed in the run step."""
    return service_rules(OPERATIONS, partial(moves, find_run=find_run), decide, react)


def moves(state: State, seat: int, find_run: FindRun) -> Iterator[Choice]:
    match current_step(state):
        case Step.OFFER if state.offer:
            yield from offers.answers(state.offer)
        case Step.DISCARD if state.over_limit:
            yield from trains.discards(state.corporations[state.over_limit])
        case Step.RUN:
            yield runs.choice(find_run(state))
        case Step.TRAINS:
            yield from trains.purchases(state)
            if not state.turn.must_buy:
                yield Choice(FinishBuying(), Words("label.finish_trains", "Buy no more trains"))
        case Step.PRIVATES:
            yield Choice(FinishBuying(), Words("label.end_operating_turn", "End the turn"))
    yield from privates.purchases(state)


def decide(state: State, seat: int, move: Message) -> list[Message]:
    match move, current_step(state):
        case RunTrains() as run, Step.RUN:
            return runs.run(state, run)
        case BuyTrain() as order, Step.TRAINS:
            return trains.buy(state, seat, order)
        case FinishBuying(), Step.TRAINS:
            return trains.finish(state)
        case FinishBuying(), Step.PRIVATES:
            return [events.TurnEnded(corporation=state.operator.id)]
        case DiscardTrain() as discard, Step.DISCARD if state.over_limit:
            return trains.discard(state, state.corporations[state.over_limit], discard)
        case AnswerOffer(accept=accept), Step.OFFER if state.offer:
            return [
                events.OfferAnswered(seat=seat, accepted=accept),
                *(_complete_purchase(state, state.offer) if accept else ()),
            ]
        case BuyPrivate() as bid, _:
            return privates.buy(state, seat, bid)
    raise wrong_step(state)


def react(state: State) -> list[Message]:
    match current_step(state):
        case Step.BETWEEN_ROUNDS:
            return operating_rounds.begin_round(state)
        case Step.BETWEEN_TURNS:
            return operating_rounds.next_turn(state)
        case Step.RUN:
            return runs.react(state)
        case Step.TRAINS:
            return trains.react(state)
    if privates.has_choice(state):
        return [events.PurchaseAwaited(corporation=state.operator.id)]
    return [events.TurnEnded(corporation=state.operator.id)]


def _complete_purchase(state: State, offer: Offer) -> list[Message]:
    if offer.private:
        return privates.purchase(state, offer)
    return trains.purchase(state, offer.train, offer.seller, offer.price)
