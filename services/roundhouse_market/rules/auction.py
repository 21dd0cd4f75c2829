"""The waterfall auction of the privates."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice, Range
from roundhouse_market.rules.founding import founding, founding_choice, par_refusal
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import Bid, Found, PassTurn
from roundhouse_rail.abilities import BonusShare, Presidency
from roundhouse_rail.lookup import private_named
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State
from roundhouse_rail.treasury import private_income
from roundhouse_rail.turn import wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    if unfounded := _awaiting_par(state):
        yield from (founding_choice(unfounded[1], par, cost=0) for par in state.spec.board.market.pars)
    elif contested := _contested(state):
        yield from _bid_choice(state, seat, contested)
        yield Choice(
            PassTurn(), Words("label.drop_out", "Drop out of the contest for {private}", private=contested)
        )
    else:
        cheapest, *others = state.auction.unsold
        price = state.auction_price(cheapest)
        if price <= _free_cash(state, seat, cheapest):
            label = Words("label.buy_at_auction", "Buy {private} for ${price}", private=cheapest, price=price)
            yield Choice(Bid(private=cheapest, price=price), label)
        for private in others:
            yield from _bid_choice(state, seat, private)
        yield Choice(PassTurn(), Words("label.pass", "Pass"))


def decide(state: State, seat: int, move: Message) -> list[Message]:
    if unfounded := _awaiting_par(state):
        private, corporation = unfounded
        if not isinstance(move, Found) or move.corporation != corporation:
            raise Refusal(
                "par_first",
                "The buyer of {private} must now set the par price of {corporation}.",
                private=private,
                corporation=corporation,
            )
        enforce(par_refusal(state, move.par))
        return founding(state, seat, corporation, move.par, cost=0)
    if isinstance(move, Bid):
        return _bid(state, seat, move)
    if not isinstance(move, PassTurn):
        raise wrong_step(state)
    if contested := _contested(state):
        return [events.BidWithdrawn(seat=seat, private=contested)]
    return [events.AuctionPassed(seat=seat)]


def react(state: State) -> list[Message]:
    auction = state.auction
    if unfounded := _awaiting_par(state):
        return [events.AuctionTurnBegan(seat=int(state.privates[unfounded[0]]))]
    if not auction.unsold:
        return [events.StockRoundBegan(number=1, seat=state.priority)]
    cheapest = auction.unsold[0]
    bids = auction.bids_on(cheapest)
    if len(bids) > 1:
        return [events.AuctionTurnBegan(seat=min(bids, key=bids.__getitem__))]
    if bids:
        [(seat, price)] = bids.items()
        return _sale(state, seat, cheapest, price, to_bid=True)
    if auction.passes == state.players:
        if state.spec.discounts_every_private or not state.privates:
            price = max(0, state.auction_price(cheapest) - state.spec.least_raise)
            return [events.PrivateDiscounted(private=cheapest, price=price)]
        return [events.AuctionRestarted(), *private_income(state)]
    if state.auction_price(cheapest) == 0:
        return _sale(state, state.priority, cheapest, 0, to_bid=False)
    return [events.AuctionTurnBegan(seat=state.priority)]


def _bid(state: State, seat: int, bid: Bid) -> list[Message]:
    private, contested = private_named(state, bid.private).id, _contested(state)
    if (least := state.spec.privates[private].least_players) > state.players:
        raise Refusal(
            "private_not_in_game",
            "{private} is in the game only with {players} players or more.",
            private=private,
            players=least,
        )
    if private not in state.auction.unsold:
        raise Refusal("private_sold", "{private} has been sold.", private=private)
    if contested and private != contested:
        raise Refusal("contest_first", "The contest for {private} must be settled first.", private=contested)
    if not contested and private == state.auction.unsold[0]:
        if bid.price != (price := state.auction_price(private)):
            raise Refusal(
                "fixed_price",
                "{private} is the cheapest private and costs exactly ${price}.",
                private=private,
                price=price,
            )
        _require_free_cash(state, seat, bid)
        return _sale(state, seat, private, price, to_bid=False)
    if bid.price < (lowest := _lowest_bid(state, private)):
        raise Refusal(
            "bid_too_low", "A bid on {private} is at least ${price}.", private=private, price=lowest
        )
    if bid.price % state.spec.bid_step:
        raise Refusal("bid_step", "A bid is a multiple of ${step}.", step=state.spec.bid_step)
    _require_free_cash(state, seat, bid)
    return [events.BidPlaced(seat=seat, private=private, price=bid.price, in_contest=bool(contested))]


def _sale(state: State, seat: int, private: str, price: int, to_bid: bool) -> list[Message]:
    share = events.ShareTaken(seat=seat, corporation=state.bonus_share)
    return [
        events.PrivateAuctioned(seat=seat, private=private, price=price, to_bid=to_bid),
        *payment(seat, BANK, price, events.PURPOSE_PRIVATE),
        *([share] if isinstance(state.spec.privates[private].ability, BonusShare) else []),
    ]


def _awaiting_par(state: State) -> tuple[str, str] | None:
    """A private that has been sold, and the corporation whose par price its buyer has yet to set."""
    for private in state.privates:
        ability = state.spec.privates[private].ability
        if isinstance(ability, Presidency) and state.corporations[ability.corporation].cell is None:
            return private, ability.corporation
    return None


def _contested(state: State) -> str | None:
    cheapest = state.auction.unsold[0]
    return cheapest if state.auction.bids_on(cheapest) else None


def _lowest_bid(state: State, private: str) -> int:
    best = max(state.auction.bids_on(private).values(), default=state.spec.privates[private].value)
    return best + state.spec.least_raise


def _free_cash(state: State, seat: int, private: str) -> int:
    """The cash that the seat can bid on this private. A new bid frees the money of its old one."""
    bids = state.auction.bids.items()
    return state.cash[seat] - sum(
        price for (other, bidder), price in bids if bidder == seat and other != private
    )


def _require_free_cash(state: State, seat: int, bid: Bid) -> None:
    if bid.price > (free := _free_cash(state, seat, bid.private)):
        raise Refusal("cash_tied_up", "You have only ${cash} that is not tied up in other bids.", cash=free)


def _bid_choice(state: State, seat: int, private: str) -> Iterator[Choice]:
    step = state.spec.bid_step
    lowest, highest = _lowest_bid(state, private), _free_cash(state, seat, private) // step * step
    if lowest <= highest:
        label = Words("label.bid", "Bid ${price} on {private}", price=lowest, private=private)
        yield Choice(Bid(private=private, price=lowest), label, Range("price", lowest, highest, step))
