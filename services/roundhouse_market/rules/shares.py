"""Shares changing hands, and what that does to presidencies and prices."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import prices
from roundhouse_market.rules.founding import flotation
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import SellShares
from roundhouse_rail.components import PRESIDENT_SHARES
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import Corporation, State


def purchase(state: State, seat: int, corporation: Corporation, from_pool: bool) -> list[Message]:
    return [
        events.ShareTaken(seat=seat, corporation=corporation.id, from_pool=from_pool),
        *payment(seat, BANK, corporation.share_price(from_pool), events.PURPOSE_SHARES),
        *effects_of_taking(seat, corporation, from_pool),
    ]


def effects_of_taking(seat: int, corporation: Corporation, from_pool: bool) -> Iterator[Message]:
    """A share that a seat takes can change the president, and float the corporation."""
    president = corporation.president
    if president is None:
        return
    if seat != president and corporation.holdings[seat] >= corporation.holdings[president]:
        yield events.PresidentChanged(corporation=corporation.id, seat=seat)
    if not from_pool and corporation.shares_to_float == 1:
        yield from flotation(corporation.id, corporation.par)


def supply_refusal(corporation: Corporation, from_pool: bool) -> Refusal | None:
    if from_pool and not corporation.pool:
        return Refusal("pool_empty", "The pool has no share of {corporation}.", corporation=corporation.id)
    if not from_pool and not corporation.ipo:
        return Refusal("ipo_empty", "The IPO has no share of {corporation} left.", corporation=corporation.id)
    return None


def holding_refusal(state: State, seat: int, corporation: Corporation) -> Refusal | None:
    """Whether one more share would take the seat past the limit on one corporation."""
    limit, cell = state.spec.holding_limit_percent, corporation.cell
    if corporation.holdings[seat] * 10 >= limit and (cell is None or cell.limits_holdings):
        return Refusal(
            "holding_limit",
            "You may hold more than {percent}% of {corporation} only while it is in the "
            "orange or brown zone.",
            percent=limit,
            corporation=corporation.id,
        )
    return None


def sale(state: State, seat: int, corporation: Corporation, shares: int) -> list[Message]:
    """Sell at today's price. The price then drops a row for each share."""
    successor = successor_after_sale(state, seat, corporation, shares)
    return [
        events.SharesSold(seat=seat, corporation=corporation.id, shares=shares, price=corporation.price),
        *payment(BANK, seat, shares * corporation.price, events.PURPOSE_SHARES),
        *([] if successor is None else [events.PresidentChanged(corporation=corporation.id, seat=successor)]),
        *prices.after_sale(state, corporation, shares),
    ]


def successor_after_sale(state: State, seat: int, corporation: Corporation, shares: int) -> int | None:
    """Who replaces a selling president, if anyone: the largest holder, and on a tie the next to the left."""
    if seat != corporation.president:
        return None
    rivals = [(seat + places) % state.players for places in range(1, state.players)]
    largest = max(rivals, key=corporation.holdings.__getitem__)
    held = corporation.holdings[largest]
    return largest if held >= PRESIDENT_SHARES and held > corporation.holdings[seat] - shares else None


def sale_refusal(state: State, seat: int, corporation: Corporation, shares: int) -> Refusal | None:
    """The checks that apply to every sale, in a stock round or in an emergency."""
    name, left = corporation.id, corporation.holdings[seat] - shares
    if shares < 1:
        return Refusal("nothing_sold", "A sale is of at least one share.")
    if left < 0:
        return Refusal(
            "shares_not_held",
            "You hold only {percent}% of {corporation}.",
            percent=corporation.holdings[seat] * 10,
            corporation=name,
        )
    if corporation.cell is None:
        return not_founded(corporation)
    if state.spec.sells_in_blocks and name in state.stock.sold_this_turn | state.turn.sold:
        return Refusal("sold_this_turn", "You can sell {corporation} only once in a turn.", corporation=name)
    if (corporation.pool + shares) * 10 > (limit := state.spec.pool_limit_percent):
        return Refusal(
            "pool_full",
            "The pool may hold only {percent}% of {corporation}.",
            percent=limit,
            corporation=name,
        )
    dumps = seat == corporation.president and left < PRESIDENT_SHARES
    if dumps and successor_after_sale(state, seat, corporation, shares) is None:
        return Refusal(
            "no_successor",
            "The president of {corporation} may go below 20% only if another player holds at least 20%.",
            corporation=name,
        )
    return None


def not_founded(corporation: Corporation) -> Refusal:
    return Refusal(
        "not_founded",
        "Shares of {corporation} cannot be traded before it is founded.",
        corporation=corporation.id,
    )


def sale_choice(corporation: Corporation, shares: int) -> Choice:
    label = Words(
        "label.sell_shares",
        "Sell {percent}% of {corporation} for ${price}",
        percent=shares * 10,
        corporation=corporation.id,
        price=shares * corporation.price,
    )
    return Choice(SellShares(corporation=corporation.id, shares=shares), label)
