"""Applies the events that the operations service writes."""

from roundhouse_kernel.errors import title_not_installed
from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Appliers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.abilities import TileGrant
from roundhouse_rail.fold.market import record_purchase
from roundhouse_rail.registry import rail_title, rail_titles
from roundhouse_rail.state import OperatingTurn, Pending, State, Step, without

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.TableSet)
def _(state: State, event: events.TableSet) -> None:
    if event.title and event.title not in rail_titles():
        raise title_not_installed(event.title)
    state.lay_out(rail_title(event.title).with_rules(event.optional_rules), event.players)
    state.names_no_title = not event.title
    state.optional_rules = tuple(event.optional_rules)
    state.bonus_share = event.bonus_share
    state.what_if = not event.without_what_if
    state.begin(Step.AUCTION, awaited=0)


@EVENTS.on(events.OperatingRoundBegan)
def _(state: State, event: events.OperatingRoundBegan) -> None:
    state.operating_round = event.number
    state.to_operate = frozenset(event.corporations)
    state.homes_due = tuple(event.homes)
    state.begin(Step.HOME if event.homes else Step.BETWEEN_TURNS)


@EVENTS.on(events.TurnBegan)
def _(state: State, event: events.TurnBegan) -> None:
    state.turn = OperatingTurn(event.corporation)
    state.to_operate -= {event.corporation}
    state.homes_due = (event.corporation,) if state.operator.home_reserved else ()
    state.begin(Step.HOME if state.homes_due else Step.TRACK)
    if state.layout.stations(state.operator.token_owner):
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
        state.update_corporation(seller.id, trains=without(seller.trains, event.train))
    elif event.from_pool:
        state.train_pool = without(state.train_pool, event.train)
    elif event.train in state.depot:
        state.depot = without(state.depot, event.train)
    trains = sorted((*state.operator.trains, event.train), key=list(state.spec.trains).index)
    state.update_corporation(state.operator.id, trains=tuple(trains))
    state.turn.must_buy, state.turn.emergency_price = False, 0
    state.closures = tuple(event.closes)
    state.recheck_step()


@EVENTS.on(events.TrainGivenUp)
def _(state: State, event: events.TrainGivenUp) -> None:
    if event.corporation:
        trains = state.corporations[event.corporation].trains
        state.update_corporation(event.corporation, trains=without(trains, event.train))
    else:
        state.train_pool = without(state.train_pool, event.train)
    if event.to_pool:
        state.train_pool += (event.train,)
    if event.loss == events.LOSS_DISCARDED:
        state.discards = state.discards[1:]


@EVENTS.on(events.PhaseBegan)
def _(state: State, event: events.PhaseBegan) -> None:
    state.phase = event.phase
    state.closures = tuple(id for id in state.privates if id in event.closes or id in state.closures)
    state.discards = tuple(event.discards)


@EVENTS.on(events.PrivateBought)
def _(state: State, event: events.PrivateBought) -> None:
    state.privates = {**state.privates, event.private: event.corporation}
    state.turn.acted = True
    state.recheck_step()


@EVENTS.on(events.ExtraTileOffered)
def _(state: State, event: events.ExtraTileOffered) -> None:
    grant = state.spec.privates[event.private].ability
    assert isinstance(grant, TileGrant)
    prompt = Words(
        "prompt.seller_tile",
        "The seller of {private} may build on {hexes}",
        private=event.private,
        hexes=", ".join(grant.hexes),
    )
    state.pending = Pending(
        Step.EXTRA_TILE, actor=event.seat, prompt=prompt, private=event.private, tile=grant
    )


@EVENTS.on(events.PrivateTraded)
def _(state: State, event: events.PrivateTraded) -> None:
    state.privates = {**state.privates, event.private: event.seat}
    record_purchase(state, event.seat)


@EVENTS.on(events.OfferMade)
def _(state: State, event: events.OfferMade) -> None:
    state.offer = event.offer


@EVENTS.on(events.OfferAnswered)
def _(state: State, event: events.OfferAnswered) -> None:
    if state.offer and not event.accepted:
        state.declined += (state.offer,)
    state.offer = None


@EVENTS.on(events.TrainsFinished)
def _(state: State, event: events.TrainsFinished) -> None:
    state.turn.emergency_price = 0
    state.begin(Step.PRIVATES)


@EVENTS.on(events.TurnEnded)
def _(state: State, event: events.TurnEnded) -> None:
    state.turn, state.declined = OperatingTurn(), ()
    state.begin(Step.BETWEEN_TURNS)


@EVENTS.on(events.OperatingRoundEnded)
def _(state: State, event: events.OperatingRoundEnded) -> None:
    state.begin(Step.BETWEEN_ROUNDS)
