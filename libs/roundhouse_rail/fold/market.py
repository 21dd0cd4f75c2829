"""Applies payments, and the events that the market service writes."""

from roundhouse_kernel.rules import Appliers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.pieces_pb2 import Cell
from roundhouse_rail.components import PRESIDENT_SHARES
from roundhouse_rail.money import BANK, holder
from roundhouse_rail.state import State, Step, StockRound

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.Paid)
def _(state: State, event: events.Paid) -> None:
    state.cash[holder(event.payer)] -= event.amount
    state.cash[holder(event.payee)] += event.amount
    if state.cash[BANK] < 0:
        state.bank_broken = True


@EVENTS.on(events.AuctionTurnBegan)
def _(state: State, event: events.AuctionTurnBegan) -> None:
    state.awaited = event.seat


@EVENTS.on(events.BidPlaced)
def _(state: State, event: events.BidPlaced) -> None:
    state.auction.bids = {**state.auction.bids, (event.private, event.seat): event.price}
    state.awaited = None
    if not event.in_contest:
        _end_auction_turn(state, event.seat, passes=0)


@EVENTS.on(events.AuctionPassed)
def _(state: State, event: events.AuctionPassed) -> None:
    _end_auction_turn(state, event.seat, passes=state.auction.passes + 1)


@EVENTS.on(events.BidWithdrawn)
def _(state: State, event: events.BidWithdrawn) -> None:
    withdrawn = event.private, event.seat
    state.auction.bids = {bid: price for bid, price in state.auction.bids.items() if bid != withdrawn}
    state.awaited = None


@EVENTS.on(events.PrivateDiscounted)
def _(state: State, event: events.PrivateDiscounted) -> None:
    state.auction.discount = state.spec.privates[event.private].value - event.price
    state.auction.passes = 0


@EVENTS.on(events.AuctionRestarted)
def _(state: State, event: events.AuctionRestarted) -> None:
    state.auction.passes = 0


@EVENTS.on(events.PrivateAuctioned)
def _(state: State, event: events.PrivateAuctioned) -> None:
    auction = state.auction
    auction.unsold = tuple(private for private in auction.unsold if private != event.private)
    auction.bids = {bid: price for bid, price in auction.bids.items() if bid[0] != event.private}
    auction.discount = 0
    state.privates = {**state.privates, event.private: event.seat}
    if not event.to_bid:
        _end_auction_turn(state, event.seat, passes=0)


@EVENTS.on(events.PrivateClosed)
def _(state: State, event: events.PrivateClosed) -> None:
    state.privates = {private: owner for private, owner in state.privates.items() if private != event.private}
    state.closures = tuple(private for private in state.closures if private != event.private)


@EVENTS.on(events.StockRoundBegan)
def _(state: State, event: events.StockRoundBegan) -> None:
    state.stock = StockRound(event.number, event.seat)
    state.operating_round = 0
    state.begin(Step.STOCK)


@EVENTS.on(events.StockTurnAwaited)
def _(state: State, event: events.StockTurnAwaited) -> None:
    state.awaited = event.seat


@EVENTS.on(events.StockTurnEnded)
def _(state: State, event: events.StockTurnEnded) -> None:
    passes = state.stock.passes + 1 if event.passed else 0
    state.stock = StockRound(state.stock.number, state.left_of(event.seat), passes, state.stock.sold)
    state.awaited, state.declined = None, ()


@EVENTS.on(events.StockRoundEnded)
def _(state: State, event: events.StockRoundEnded) -> None:
    state.operating_rounds = event.operating_rounds
    state.begin(Step.BETWEEN_ROUNDS)


@EVENTS.on(events.CorporationFounded)
def _(state: State, event: events.CorporationFounded) -> None:
    corporation = state.corporations[event.corporation].after_trade(event.seat, from_ipo=PRESIDENT_SHARES)
    state.corporations[corporation.id] = corporation._replace(president=event.seat, par=event.par.price)
    _place_marker(state, corporation.id, event.par)
    state.awaited = None
    if state.step is Step.STOCK:
        state.stock.founded = True
        record_purchase(state, event.seat)


@EVENTS.on(events.ShareTaken)
def _(state: State, event: events.ShareTaken) -> None:
    corporation = state.corporations[event.corporation]
    if event.from_pool:
        state.corporations[corporation.id] = corporation.after_trade(event.seat, from_pool=1)
    else:
        state.corporations[corporation.id] = corporation.after_trade(event.seat, from_ipo=1)
    if event.exchanged:
        # An exchange can take away the only reason for which one of these steps waits.
        if state.step in (Step.STOCK, Step.PRIVATES) or (state.step is Step.TRACK and state.turn.tiles_laid):
            state.recheck_step()
    elif state.step is Step.STOCK:
        state.stock.bought_shares_of = corporation.id
        state.stock.bought_from_ipo |= not event.from_pool
        record_purchase(state, event.seat)


@EVENTS.on(events.SharesSold)
def _(state: State, event: events.SharesSold) -> None:
    corporation = state.corporations[event.corporation]
    state.corporations[corporation.id] = corporation.after_trade(event.seat, from_pool=-event.shares)
    if state.step is Step.STOCK:
        state.stock.sold |= {(event.seat, corporation.id)}
        state.stock.sold_this_turn |= {corporation.id}
        state.stock.sold_before_purchase |= not state.stock.bought
        _record_stock_action(state, event.seat)
    else:
        state.turn.last_sale_price = event.price
        state.turn.sold |= {corporation.id}


@EVENTS.on(events.PresidentChanged)
def _(state: State, event: events.PresidentChanged) -> None:
    state.update_corporation(event.corporation, president=event.seat)
    if state.awaited is not None and event.corporation == (state.placing_home or state.operating):
        state.awaited = event.seat


@EVENTS.on(events.CorporationFloated)
def _(state: State, event: events.CorporationFloated) -> None:
    state.update_corporation(event.corporation, floated=True)


@EVENTS.on(events.PriceMoved)
def _(state: State, event: events.PriceMoved) -> None:
    _place_marker(state, event.corporation, event.cell)


@EVENTS.on(events.DividendDeclared)
def _(state: State, event: events.DividendDeclared) -> None:
    state.begin(Step.TRAINS)


@EVENTS.on(events.WentBankrupt)
def _(state: State, event: events.WentBankrupt) -> None:
    """Nothing changes here: the sales, the payment and the game's end are separate events."""


@EVENTS.on(events.VotedToEnd)
def _(state: State, event: events.VotedToEnd) -> None:
    votes = state.votes_to_end
    state.votes_to_end = votes | {event.seat} if event.agree else votes - {event.seat}


@EVENTS.on(events.GameEnded)
def _(state: State, event: events.GameEnded) -> None:
    state.end = event


def _end_auction_turn(state: State, seat: int, passes: int) -> None:
    state.auction.passes = passes
    state.priority = state.left_of(seat)
    state.awaited = None


def record_purchase(state: State, seat: int) -> None:
    state.stock.bought = True
    _record_stock_action(state, seat)


def _record_stock_action(state: State, seat: int) -> None:
    state.stock.acted = True
    state.priority = state.left_of(seat)
    state.awaited = None


def _place_marker(state: State, corporation: str, place: Cell) -> None:
    cell = state.spec.board.market.cells[place.row, place.column]
    state.arrivals += 1
    state.update_corporation(corporation, cell=cell, arrival=state.arrivals)
    if cell.zone == "end":
        state.market_end_reached = True
