"""Which orders may be given, which moves they make, and when they stop. Only public facts are used."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_market.rules import shares
from roundhouse_market.rules.programmes.dumps import new_dump_risks
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyShare, PassTurn
from roundhouse_proto.rail.v1.programmes_pb2 import Orders
from roundhouse_rail.lookup import corporation_named
from roundhouse_rail.state import State, Step


def check(state: State, orders: Orders) -> None:
    if orders.WhichOneof("kind") is None:
        raise Malformed("empty_orders", "`orders` needs `keep_passing` or `buy_until_floated`.")
    if state.step is not Step.STOCK or state.end:
        raise Refusal("no_stock_round", "Moves can be programmed only during a stock round.")
    if orders.HasField("buy_until_floated"):
        corporation = corporation_named(state, orders.buy_until_floated.corporation)
        if corporation.cell is None:
            raise shares.not_founded(corporation)
        if corporation.floated:
            raise Refusal("floated_already", "{corporation} has floated already.", corporation=corporation.id)


def next_move(state: State, orders: Orders) -> Message:
    """The move that the orders make in the seat's stock turn. The rules may still refuse it."""
    if orders.HasField("keep_passing") or state.stock.bought:
        return PassTurn()
    return BuyShare(corporation=orders.buy_until_floated.corporation)


def reason_to_stop(state: State, seat: int, orders: Orders, since: Iterable[Message]) -> Words | None:
    """Why the programme should stop, if any event since its orders needs the player's attention."""
    latest = list(since)
    risks = dict(new_dump_risks(state, seat, latest))
    for index, event in enumerate(latest):
        if reason := _risk_reason(state, seat, event):
            return reason
        if index in risks:
            return Words(
                "programme.dump",
                "The president of {corporation} could now sell shares and leave you with the presidency.",
                corporation=risks[index],
            )
        if reason := _opportunity_reason(state, seat, orders, event):
            return reason
    return None


def _risk_reason(state: State, seat: int, event: Message) -> Words | None:
    match event:
        case events.StockRoundEnded():
            return Words("programme.round_over", "The stock round is over.")
        case events.SharesSold() if event.seat != seat:
            return Words(
                "programme.sale", "Another player sold {corporation}.", corporation=event.corporation
            )
        case events.OfferMade() if event.offer.seat == seat:
            return Words(
                "programme.offer", "Another player made an offer for {private}.", private=event.offer.private
            )
        case events.PresidentChanged() if event.seat != seat:
            return Words(
                "programme.president", "{corporation} has a new president.", corporation=event.corporation
            )
        case events.ShareTaken() if event.seat != seat:
            corporation = state.corporations[event.corporation]
            held = corporation.holdings
            if corporation.president == seat and held[event.seat] >= held[seat]:
                return Words(
                    "programme.threat",
                    "Another player is one share from taking {corporation} from you.",
                    corporation=corporation.id,
                )
    return None


def _opportunity_reason(state: State, seat: int, orders: Orders, event: Message) -> Words | None:
    """Orders to buy stop only when their corporation floats. That turn stays open, so the player may sell."""
    passing = orders.HasField("keep_passing")
    match event:
        case events.CorporationFloated() if (
            passing or event.corporation == orders.buy_until_floated.corporation
        ):
            return Words("programme.floated", "{corporation} has floated.", corporation=event.corporation)
        case events.CorporationFounded() if passing and event.seat != seat:
            return Words(
                "programme.founded", "Another player founded {corporation}.", corporation=event.corporation
            )
        case events.ShareTaken() if (
            passing and event.seat != seat and state.corporations[event.corporation].shares_to_float == 1
        ):
            return Words(
                "programme.near_float",
                "{corporation} is one share from floating.",
                corporation=event.corporation,
            )
    return None
