"""Applies the events that the operations service writes."""

from roundhouse_kernel.rules import Appliers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.components import PRIVATES
from roundhouse_rail.state import OperatingTurn, State, Step

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.TableSet)
def _(state: State, event: events.TableSet) -> None:
    state.players = event.players
    state.cash |= dict.fromkeys(range(event.players), 0)
    for corporation in state.corporations:
        state.update_corporation(corporation, holdings=(0,) * event.players)
    state.bonus_share = event.bonus_share
    state.what_if = not event.without_what_if
    state.rebellion_train = event.rebellion_train
    state.rebellion_hidden = not event.rebellion_train
    state.begin(Step.AUCTION, awaited=0)


@EVENTS.on(events.RebellionHidden)
def _(state: State, event: events.RebellionHidden) -> None:
    state.rebellion_train = event.train


@EVENTS.on(events.OperatingRoundBegan)
def _(state: State, event: events.OperatingRoundBegan) -> None:
    state.operating_round = event.number
    state.to_operate = frozenset(event.corporations)
    state.begin(Step.BETWEEN_TURNS)


@EVENTS.on(events.TurnBegan)
def _(state: State, event: events.TurnBegan) -> None:
    state.turn = OperatingTurn(event.corporation)
    state.to_operate -= {event.corporation}
    state.begin(Step.HOME if state.operator.home_reserved else Step.TRACK)
    if state.layout.stations(event.corporation):
        # A corporation with a station always has a track choice, so skip the hand-over to the map service.
        state.await_president()


@EVENTS.on(events.RunAwaited)
def _(state: State, event: events.RunAwaited) -> None:
    state.await_president()


@EVENTS.on(events.TrainsRan)
def _(state: State, event: events.TrainsRan) -> None:
    state.update_corporation(state.operator.id, routes=tuple(event.routes), revenue=event.revenue)
    state.begin(Step.DIVIDEND, awaited=state.operator.president if event.revenue else None)


@EVENTS.on(events.PurchaseAwaited)
def _(state: State, event: events.PurchaseAwaited) -> None:
    state.turn.must_buy, state.turn.emergency_price = event.must_buy, event.emergency_price
    state.await_president()


@EVENTS.on(events.TrainBought)
def _(state: State, event: events.TrainBought) -> None:
    if event.seller:
        seller = state.corporations[event.seller]
        state.update_corporation(seller.id, trains=_without(seller.trains, event.train))
    elif event.train in state.depot:
        state.depot = _without(state.depot, event.train)
        state.extra_train_on_top = False
    state.update_corporation(state.operator.id, trains=tuple(sorted((*state.operator.trains, event.train))))
    state.turn.must_buy, state.turn.emergency_price = False, 0
    if event.corporation == "CPR" and "CP" in state.privates:
        state.closures = ("CP",)
    state.recheck_step()


@EVENTS.on(events.TrainGivenUp)
def _(state: State, event: events.TrainGivenUp) -> None:
    corporation = state.corporations[event.corporation]
    state.update_corporation(corporation.id, trains=_without(corporation.trains, event.train))
    _update_over_limit(state)


@EVENTS.on(events.PhaseBegan)
def _(state: State, event: events.PhaseBegan) -> None:
    state.phase = event.phase
    state.closures = tuple(
        id for id in state.privates if PRIVATES[id].closes_in == event.phase or id in state.closures
    )
    _update_over_limit(state)


@EVENTS.on(events.RebellionProvoked)
def _(state: State, event: events.RebellionProvoked) -> None:
    state.rebellion_train, state.rebellion_hidden, state.rebellion_due = event.train, False, True


@EVENTS.on(events.ExtraTrainSettled)
def _(state: State, event: events.ExtraTrainSettled) -> None:
    if event.train:
        state.depot = (event.train, *state.depot)
        state.extra_train_on_top = True
    state.begin(Step.SC_HOME, awaited=state.stock.seat)


@EVENTS.on(events.PrivateBought)
def _(state: State, event: events.PrivateBought) -> None:
    state.privates = {**state.privates, event.private: event.corporation}
    state.recheck_step()


@EVENTS.on(events.OfferMade)
def _(state: State, event: events.OfferMade) -> None:
    state.offer = event.offer


@EVENTS.on(events.OfferAnswered)
def _(state: State, event: events.OfferAnswered) -> None:
    if state.offer and not event.accepted:
        state.turn.declined += (state.offer,)
    state.offer = None


@EVENTS.on(events.TrainsFinished)
def _(state: State, event: events.TrainsFinished) -> None:
    state.turn.emergency_price = 0
    state.begin(Step.PRIVATES)


@EVENTS.on(events.TurnEnded)
def _(state: State, event: events.TurnEnded) -> None:
    state.turn = OperatingTurn()
    state.begin(Step.BETWEEN_TURNS)


@EVENTS.on(events.OperatingRoundEnded)
def _(state: State, event: events.OperatingRoundEnded) -> None:
    state.begin(Step.BETWEEN_ROUNDS)


def _without(trains: tuple[str, ...], train: str) -> tuple[str, ...]:
    at = trains.index(train)
    return trains[:at] + trains[at + 1 :]


def _update_over_limit(state: State) -> None:
    limit = state.phase_spec.train_limit
    state.over_limit = next((id for id, c in state.corporations.items() if len(c.trains) > limit), None)
