"""Finds the trades that let a president dump a corporation on a player."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import Message

from roundhouse_market.rules import shares
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.state import Corporation, State


def new_dump_risks(state: State, seat: int, latest: Sequence[Message]) -> Iterator[tuple[int, str]]:
    """The index and corporation of each of the latest events that newly allowed a dump on the seat.

    The trades are undone one by one from the current holdings, back to the last change of president.
    """
    if state.stock.number == 1:  # Nobody may sell in the first stock round.
        return
    corporations = dict(state.corporations)
    for index, event in reversed(list(enumerate(latest))):
        match event:
            case events.PresidentChanged() | events.CorporationFounded():
                corporations.pop(event.corporation, None)
            case events.ShareTaken() | events.SharesSold() if event.corporation in corporations:
                after = corporations[event.corporation]
                before = corporations[event.corporation] = _before(after, event)
                if _can_be_dumped(state, after, seat) and not _can_be_dumped(state, before, seat):
                    yield index, event.corporation


def _can_be_dumped(state: State, corporation: Corporation, seat: int) -> bool:
    """Whether some legal sale by the corporation's president would make the seat president."""
    president = corporation.president
    return president is not None and any(
        shares.successor_after_sale(state, president, corporation, count) == seat
        and not shares.sale_refusal(state, president, corporation, count)
        for count in range(1, corporation.holdings[president] + 1)
    )


def _before(corporation: Corporation, trade: events.ShareTaken | events.SharesSold) -> Corporation:
    if isinstance(trade, events.SharesSold):
        return corporation.after_trade(trade.seat, from_pool=trade.shares)
    if trade.from_pool:
        return corporation.after_trade(trade.seat, from_pool=-1)
    return corporation.after_trade(trade.seat, from_ipo=-1)
