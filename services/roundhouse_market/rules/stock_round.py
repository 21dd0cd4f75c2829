"""Stock rounds: sales, and at most one purchase."""

from collections.abc import Iterator
from itertools import starmap

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import prices, private_trades, shares
from roundhouse_market.rules.founding import (
    founding,
    founding_choice,
    founding_cost,
    founding_refusal,
    par_refusal,
)
from roundhouse_market.rules.limits import cash_refusal, certificate_refusal, one_purchase
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyShare, Found, OfferForPrivate, PassTurn, SellShares
from roundhouse_rail.components import SHARES
from roundhouse_rail.lookup import corporation_named
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.turn import wrong_step

_PASS = Choice(PassTurn(), Words("label.pass", "Pass"))
_END_TURN = Choice(PassTurn(), Words("label.end_stock_turn", "End the turn"))


def moves(state: State, seat: int) -> Iterator[Choice]:
    forced = _forced_sale(state, seat)
    if not forced:
        yield from _purchases(state, seat)
        yield from private_trades.moves(state, seat)
    yield from starmap(shares.sale_choice, _sales(state, seat))
    if not forced:
        yield _END_TURN if state.stock.acted else _PASS


def decide(state: State, seat: int, move: Message) -> list[Message]:
    if isinstance(move, SellShares):
        corporation = corporation_named(state, move.corporation)
        enforce(_sale_refusal(state, seat, corporation, move.shares))
        return shares.sale(state, seat, corporation, move.shares)
    enforce(_forced_sale(state, seat))
    match move:
        case BuyShare():
            corporation = corporation_named(state, move.corporation)
            enforce(_share_refusal(state, seat, corporation, move.from_pool))
            return shares.purchase(state, seat, corporation, move.from_pool)
        case Found():
            corporation = corporation_named(state, move.corporation)
            enforce(founding_refusal(state, seat, corporation) or par_refusal(state, move.par))
            enforce(_presidency_refusal(state, seat, corporation, move.par))
            return founding(
                state, seat, corporation.id, move.par, founding_cost(state, corporation.id, move.par)
            )
        case OfferForPrivate():
            return private_trades.decide(state, seat, move)
        case PassTurn():
            return [events.StockTurnEnded(seat=seat, passed=not state.stock.acted)]
    raise wrong_step(state)


def react(state: State) -> list[Message]:
    """End the round if all have passed. Otherwise await the seat, or end its turn if it has no choice."""
    seat = state.stock.seat
    if state.stock.passes == state.players:
        sold_out = [c for c in state.operating_order() if sum(c.holdings) == SHARES]
        rises = [rise for corporation in sold_out for rise in prices.after_selling_out(state, corporation)]
        return [*rises, events.StockRoundEnded(operating_rounds=state.phase_spec.operating_rounds)]
    if any(_sales(state, seat)) or any(_purchases(state, seat)) or private_trades.has_choice(state, seat):
        return [events.StockTurnAwaited(seat=seat)]
    return [events.StockTurnEnded(seat=seat, passed=not state.stock.acted)]


def _purchases(state: State, seat: int) -> Iterator[Choice]:
    for corporation in state.corporations.values():
        if corporation.cell:
            for from_pool in (False, True):
                if not _share_refusal(state, seat, corporation, from_pool):
                    yield _share_choice(corporation, from_pool)
        elif not founding_refusal(state, seat, corporation):
            for par in state.spec.board.market.pars:
                if _presidency_refusal(state, seat, corporation, par):
                    break
                yield founding_choice(corporation.id, par, founding_cost(state, corporation.id, par))


def _sales(state: State, seat: int) -> Iterator[tuple[Corporation, int]]:
    for corporation in state.corporations.values():
        for count in range(1, corporation.holdings[seat] + 1):
            if _sale_refusal(state, seat, corporation, count):
                break
            yield corporation, count


def _share_choice(corporation: Corporation, from_pool: bool) -> Choice:
    name, price = corporation.id, corporation.share_price(from_pool)
    if from_pool:
        label = Words(
            "label.buy_pool",
            "Buy 10% of {corporation} from the pool for ${price}",
            corporation=name,
            price=price,
        )
    else:
        label = Words(
            "label.buy_ipo",
            "Buy 10% of {corporation} from the IPO for ${price}",
            corporation=name,
            price=price,
        )
    return Choice(BuyShare(corporation=name, from_pool=from_pool), label)


def _sale_refusal(state: State, seat: int, corporation: Corporation, count: int) -> Refusal | None:
    if state.stock.number == 1:
        return Refusal("first_stock_round", "Nobody may sell in the first stock round.")
    if state.stock.bought and state.stock.sold_before_purchase and not state.spec.sells_around_purchase:
        return Refusal(
            "sold_before_purchase", "A turn has sales before its purchase or after it, but not both."
        )
    return shares.sale_refusal(state, seat, corporation, count)


def _share_refusal(state: State, seat: int, corporation: Corporation, from_pool: bool) -> Refusal | None:
    name, cell, stock = corporation.id, corporation.cell, state.stock
    if cell is None:
        return shares.not_founded(corporation)
    # As on 18xx.games, shares in the brown zone may also follow the purchase of a private.
    if stock.bought and (stock.founded or stock.bought_shares_of not in (None, name) or cell.zone != "brown"):
        return one_purchase()
    if stock.bought and not state.spec.several_brown_from_ipo and (stock.bought_from_ipo or not from_pool):
        return Refusal("brown_from_pool", "Several shares in one turn must all come from the pool.")
    if refusal := shares.supply_refusal(corporation, from_pool):
        return refusal
    if (seat, name) in stock.sold:
        return Refusal(
            "sold_this_round",
            "You sold {corporation} in this round, so you may not buy it again.",
            corporation=name,
        )
    price = corporation.share_price(from_pool)
    return (
        shares.holding_refusal(state, seat, corporation)
        or cash_refusal(state, seat, price)
        or (certificate_refusal(state, seat) if cell.counts_for_limit else None)
    )


def _presidency_refusal(state: State, seat: int, corporation: Corporation, par: int) -> Refusal | None:
    if state.stock.bought:
        return one_purchase()
    return cash_refusal(state, seat, founding_cost(state, corporation.id, par)) or certificate_refusal(
        state, seat
    )


def _forced_sale(state: State, seat: int) -> Refusal | None:
    """The refusal for any move but a sale, if the seat is above a limit and must sell first."""
    most = state.spec.holding_limit_percent
    for corporation in state.corporations.values():
        cell = corporation.cell
        too_much = corporation.holdings[seat] * 10 > most and cell and cell.limits_holdings
        if too_much and not _sale_refusal(state, seat, corporation, 1):
            return Refusal(
                "must_sell_holding",
                "You hold more than {percent}% of {corporation}, and must sell first.",
                percent=most,
                corporation=corporation.id,
            )
    if state.certificates(seat) > (limit := state.spec.certificate_limit[state.players]) and any(
        _sales(state, seat)
    ):
        return Refusal(
            "must_sell_certificates",
            "You are above the limit of {limit} certificates, and must sell first.",
            limit=limit,
        )
    return None
