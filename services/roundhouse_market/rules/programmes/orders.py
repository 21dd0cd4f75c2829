"""Which orders may be given, what they play, and when they stop. All of it rests on public facts."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_market.rules import shares
from roundhouse_market.rules.programmes.dumps import new_exposures
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyShare, PassTurn
from roundhouse_proto.rail.v1.programmes_pb2 import Orders
from roundhouse_rail.components import FLOATS_AT, SHARES
from roundhouse_rail.names import corporation_named
from roundhouse_rail.state import Corporation, State, Step

STOCK_ROUND = (Step.STOCK, Step.EXTRA_TRAIN, Step.SC_HOME)


def check(state: State, orders: Orders) -> None:
    if orders.WhichOneof("kind") is None:
        raise Malformed("empty_orders", "`orders` needs `keep_passing` or `buy_until_floated`.")
    if state.step not in STOCK_ROUND or state.end:
        raise Refusal("no_stock_round", "Moves can be programmed only during a stock round.")
    if orders.HasField("buy_until_floated"):
        corporation = corporation_named(state, orders.buy_until_floated.corporation)
        if corporation.cell is None:
            raise shares.not_founded(corporation)
        if corporation.floated:
            raise Refusal("floated_already", "{corporation} has floated already.", corporation=corporation.id)


def next_move(state: State, orders: Orders) -> Message:
    """For the seat whose stock turn it is. The rules may yet refuse it."""
    if orders.HasField("keep_passing") or state.stock.bought:
        return PassTurn()
    return BuyShare(corporation=orders.buy_until_floated.corporation)


def reason_to_stop(state: State, seat: int, orders: Orders, since: Iterable[Message]) -> Words | None:
    """The first of the events since the orders were given that their player would want to look at."""
    latest = list(since)
    exposures = dict(new_exposures(state, seat, latest))
    for index, event in enumerate(latest):
        if reason := _upheaval(state, seat, event):
            return reason
        if index in exposures:
            return Words(
                "programme.dump",
                "The president of {corporation} could now sell shares and leave you with the presidency.",
                corporation=exposures[index],
            )
        if reason := _news(state, seat, event) if orders.HasField("keep_passing") else _done(orders, event):
            return reason
    return None


def _upheaval(state: State, seat: int, event: Message) -> Words | None:
    match event:
        case events.StockRoundEnded():
            return Words("programme.round_over", "The stock round is over.")
        case events.SharesSold() if event.seat != seat:
            return Words(
                "programme.sale", "Another player sold {corporation}.", corporation=event.corporation
            )
        case events.PresidentChanged() if event.seat != seat:
            return Words(
                "programme.president", "{corporation} has a new president.", corporation=event.corporation
            )
        case events.ShareTaken() if event.seat != seat:
            corporation = state.corporations[event.corporation]
            if (
                corporation.president == seat
                and corporation.holdings[event.seat] >= corporation.holdings[seat]
            ):
                return Words(
                    "programme.threat",
                    "Another player is one share from taking {corporation} from you.",
                    corporation=corporation.id,
                )
    return None


def _news(state: State, seat: int, event: Message) -> Words | None:
    match event:
        case events.CorporationFounded() if event.seat != seat:
            return Words(
                "programme.founded", "Another player founded {corporation}.", corporation=event.corporation
            )
        case events.CorporationFloated():
            return _floated(event)
        case events.ShareTaken() if event.seat != seat and _nearly_floated(
            state.corporations[event.corporation]
        ):
            return Words(
                "programme.near_float",
                "{corporation} is one share from floating.",
                corporation=event.corporation,
            )
    return None


def _done(orders: Orders, event: Message) -> Words | None:
    """The turn of the last purchase stays open, since its player may want to sell."""
    wanted = orders.buy_until_floated.corporation
    if isinstance(event, events.CorporationFloated) and event.corporation == wanted:
        return _floated(event)
    return None


def _nearly_floated(corporation: Corporation) -> bool:
    return SHARES - corporation.ipo + 1 == FLOATS_AT


def _floated(event: events.CorporationFloated) -> Words:
    return Words("programme.floated", "{corporation} has floated.", corporation=event.corporation)
