"""The details of a listed move: its subjects, its cost and its outcome.

The figures are read from the events that the move would cause, so they cannot differ from what then happens.
Only the event types named here are read, because others could give away a title's secret.
"""

from collections.abc import Callable, Iterator, Sequence

from google.protobuf.message import Message

from roundhouse_proto.game.v1.game_pb2 import Details
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.abilities import Exchange
from roundhouse_rail.components import SHARES
from roundhouse_rail.money import Holder, holder
from roundhouse_rail.state import State

Decide = Callable[[State, int, Message], Sequence[Message]]

_PAID_BY_PLAYER = (
    moves.ExchangePrivate,
    moves.Bid,
    moves.Found,
    moves.BuyShare,
    moves.SellShares,
    moves.DeclareBankruptcy,
)


def details(decide: Decide, state: State, seat: int, move: Message) -> Details:
    result = Details()
    for kind, id in _subjects(state, move):
        if id:
            result.subjects.add(kind=kind, id=id)
    account = _paying_account(state, seat, move)
    for event in decide(state, seat, move):
        if isinstance(event, events.Paid):
            _add_payment(result, event, account)
        else:
            _add_outcome(result, state, event)
    return result


def _subjects(state: State, move: Message) -> Iterator[tuple[str, str]]:
    match move:
        case moves.LayTile():
            yield from (("hex", move.hex), ("tile", move.tile))
        case moves.LayPrivateTile():
            yield from (("hex", move.hex), ("tile", move.tile), ("private", move.private))
        case moves.PlaceToken():
            yield from (("city", f"{move.hex}/{move.city}"), ("hex", move.hex))
        case moves.Bid() | moves.BuyPrivate() | moves.OfferForPrivate():
            yield "private", move.private
        case moves.ExchangePrivate() if isinstance(
            power := state.spec.privates[move.private].ability, Exchange
        ):
            yield from (("private", move.private), ("corporation", power.corporation))
        case moves.Found() | moves.BuyShare() | moves.SellShares():
            yield "corporation", move.corporation
        case moves.DeclareDividend() | moves.RunTrains():
            yield "corporation", state.operator.id
        case moves.BuyTrain():
            yield from (("train", move.train), ("seller", move.seller), ("trade_in", move.trade_in))
        case moves.DiscardTrain():
            yield from (("train", move.train), ("corporation", state.over_limit or ""))
        case moves.AnswerOffer() if offer := state.offer:
            yield from (("private", offer.private), ("train", offer.train))
            yield from (("seller", offer.seller), ("corporation", offer.buyer))
    for hook in state.spec.hooks.subjects.get(type(move), ()):
        yield from hook(move)


def _paying_account(state: State, seat: int, move: Message) -> Holder:
    if state.offer:
        return state.offer.seller or seat
    return seat if isinstance(move, _PAID_BY_PLAYER) else state.operating or seat


def _add_payment(result: Details, paid: events.Paid, account: Holder) -> None:
    payer, payee = holder(paid.payer), holder(paid.payee)
    if paid.purpose == events.PURPOSE_EMERGENCY:
        result.rail.from_president = paid.amount
    elif payer == account:
        result.cost += paid.amount
    elif payee == account:
        result.proceeds += paid.amount
    elif paid.purpose == events.PURPOSE_DIVIDEND:
        result.rail.payouts[int(payee)] += paid.amount


def _add_outcome(result: Details, state: State, event: Message) -> None:
    outcome = result.rail
    match event:
        case events.TileLaid() if event.tokens:
            outcome.tokens.extend(event.tokens)
        case events.TokenPlaced():
            outcome.tokens.append(event.token)
        case events.BidPlaced():
            result.cost = event.price
        case events.OfferMade():
            result.cost, outcome.consent = event.offer.price, event.offer.seat
        case events.CorporationFounded():
            outcome.cell.CopyFrom(event.par)
        case events.CorporationFloated():
            outcome.floats = True
        case events.SharesSold():
            outcome.per_share = event.price
            _set_current_cell(result, state, event.corporation)
        case events.DividendDeclared():
            outcome.per_share = event.revenue // SHARES if event.paid_out else 0
            outcome.payouts.extend([0] * state.players)
            _set_current_cell(result, state, event.corporation)
        case events.PriceMoved():
            outcome.cell.CopyFrom(event.cell)
        case events.PresidentChanged():
            outcome.new_president = event.seat
        case events.TrainsRan():
            outcome.revenue = event.revenue
        case events.PhaseBegan():
            outcome.phase = event.phase
        case events.TrainGivenUp() if event.loss == events.LOSS_RUSTED:
            outcome.rusts = event.train
        case events.GameEnded():
            result.ClearField("rail")  # A bankruptcy sells several corporations, so no single price applies.


def _set_current_cell(result: Details, state: State, corporation: str) -> None:
    """Report the current cell, since a marker at the edge of the market stays and no `PriceMoved` follows."""
    if cell := state.corporations[corporation].cell:
        result.rail.cell.CopyFrom(cell.message())
