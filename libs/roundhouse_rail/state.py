"""The state of a game of 1882. Only the fold changes it; the rules read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from roundhouse_kernel.copying import copy
from roundhouse_proto.rail.v1.events_pb2 import GameEnded
from roundhouse_proto.rail.v1.pieces_pb2 import Offer, Route
from roundhouse_rail.components import (
    BANK_CASH,
    CORPORATIONS,
    PHASES,
    PRIVATES,
    SHARES,
    SHARES_TO_FLOAT,
    TRAINS,
    Phase,
)
from roundhouse_rail.layout import EMPTY_LAYOUT, Layout, Token
from roundhouse_rail.money import BANK, Holder
from roundhouse_rail.stock_market import Cell


class Step(StrEnum):
    AUCTION = auto()
    STOCK = auto()
    EXTRA_TRAIN = auto()
    SC_HOME = auto()
    BETWEEN_ROUNDS = auto()
    BETWEEN_TURNS = auto()
    HOME = auto()
    TRACK = auto()
    TOKEN = auto()
    RUN = auto()
    DIVIDEND = auto()
    TRAINS = auto()
    PRIVATES = auto()
    # These steps interrupt the others. `current_step` derives them, so `State.step` never holds one.
    CLOSURES = auto()
    REBELLION = auto()
    DISCARD = auto()
    PUT_BACK = auto()
    NWR_STATION = auto()
    NWR_TILE = auto()
    OFFER = auto()
    OVER = auto()


class Corporation(NamedTuple):
    id: str
    has_neutral_token: bool
    holdings: tuple[int, ...] = ()
    """The number of shares that each seat holds."""
    ipo: int = SHARES
    pool: int = 0
    president: int | None = None
    par: int = 0
    cell: Cell | None = None
    arrival: int = 0
    """When the price marker entered its cell, which orders the markers within one cell."""
    floated: bool = False
    trains: tuple[str, ...] = ()
    stations_placed: int = 0
    routes: tuple[Route, ...] = ()
    revenue: int = 0

    @property
    def price(self) -> int:
        return self.cell.price if self.cell else 0

    @property
    def shares_to_float(self) -> int:
        """How many more shares must leave the IPO for the corporation to float."""
        return 0 if self.floated else SHARES_TO_FLOAT - (SHARES - self.ipo)

    @property
    def stations_left(self) -> tuple[int, ...]:
        """The prices of the stations that the corporation has yet to place."""
        return CORPORATIONS[self.id].station_prices[self.stations_placed :]

    @property
    def home_reserved(self) -> str | None:
        """The hex that reserves a slot for the home station, until that is placed."""
        return None if self.stations_placed else CORPORATIONS[self.id].home

    def share_price(self, from_pool: bool) -> int:
        return self.price if from_pool else self.par

    def after_trade(self, seat: int, from_ipo: int = 0, from_pool: int = 0) -> "Corporation":
        """The corporation once the seat has taken these shares. A negative number gives shares back."""
        holdings = list(self.holdings)
        holdings[seat] += from_ipo + from_pool
        return self._replace(holdings=tuple(holdings), ipo=self.ipo - from_ipo, pool=self.pool - from_pool)


@dataclass(slots=True)
class Auction:
    unsold: tuple[str, ...] = tuple(PRIVATES)
    """The privates still for sale, cheapest first."""
    discount: int = 0
    """The reduction in the cheapest private's price."""
    bids: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """The price of each standing bid, by private and seat."""
    passes: int = 0

    def price(self, private: str) -> int:
        return PRIVATES[private].value - (self.discount if self.unsold[:1] == (private,) else 0)

    def bids_on(self, private: str) -> dict[int, int]:
        return {seat: price for (other, seat), price in self.bids.items() if other == private}


@dataclass(slots=True)
class StockRound:
    number: int = 0
    seat: int = 0
    passes: int = 0
    sold: frozenset[tuple[int, str]] = frozenset()
    """Each seat and corporation for which the seat has sold shares in this round."""
    acted: bool = False
    """Whether the seat has traded in the current turn. `bought` and `founded` also cover only that turn."""
    bought: str | None = None
    founded: bool = False


@dataclass(slots=True)
class OperatingTurn:
    corporation: str | None = None
    tiles_laid: int = 0
    upgraded: bool = False
    must_buy: bool = False
    emergency_price: int = 0
    """The price of the bank's cheapest train while the president may pay towards a train; otherwise 0."""
    last_sale_price: int = 0
    """The price per share in the president's latest emergency sale."""
    earlier_rules: bool = False
    """True only while replaying a move that an earlier release accepted."""
    declined: tuple[Offer, ...] = ()
    moving_station: bool = False
    """Whether the token in hand is a station that the NWR private is moving."""
    extra_tile_hex: str | None = None
    """The hex on which the NWR private may now lay its extra tile."""


@dataclass(slots=True)
class State:
    """A game of 1882. Only the five fields that `copy` copies are changed in place; others are replaced."""

    players: int = 0
    cash: dict[Holder, int] = field(
        default_factory=lambda: {id: BANK_CASH if id == BANK else 0 for id in (BANK, *CORPORATIONS)}
    )
    corporations: dict[str, Corporation] = field(
        default_factory=lambda: {id: Corporation(id, spec.neutral_token) for id, spec in CORPORATIONS.items()}
    )
    auction: Auction = field(default_factory=Auction)
    stock: StockRound = field(default_factory=StockRound)
    turn: OperatingTurn = field(default_factory=OperatingTurn)

    step: Step = Step.AUCTION
    awaited: int | None = None
    """The seat that has a choice in this step, or None until the step's service has checked for one."""
    priority: int = 0
    """In the auction, the seat whose turn is next. Afterwards, the seat that starts the next stock round."""
    operating_round: int = 0
    """The operating round's number within its set, or 0 in a stock round."""
    operating_rounds: int = 0
    to_operate: frozenset[str] = frozenset()
    arrivals: int = 0

    privates: Mapping[str, Holder] = field(default_factory=dict)
    """The owner of each private that has been sold and has not closed."""
    closures: tuple[str, ...] = ()
    """The privates that are due to close."""
    bonus_share: str = ""
    what_if: bool = True
    offer: Offer | None = None

    phase: str = "2"
    depot: tuple[str, ...] = tuple(id for id, train in TRAINS.items() for _ in range(train.copies or 0))
    """The bank's trains in the order of sale, except diesels, which are unlimited."""
    extra_train_on_top: bool = False
    over_limit: str | None = None
    """The corporation that must discard next."""

    layout: Layout = EMPTY_LAYOUT
    tokens_in_hand: tuple[Token, ...] = ()
    """Tokens that NWR or tile 59 has taken off the map, and that must be placed again, in this order."""
    tokens_placed: int = 0
    nwr_used: bool = False
    nwr_tile_laid: bool = False

    rebellion_train: str = ""
    """The train that sets off the rebellion. No client may see it while `rebellion_hidden`."""
    rebellion_hidden: bool = False
    rebellion_due: bool = False
    rebellion_over: bool = False

    bank_broken: bool = False
    market_end_reached: bool = False
    votes_to_end: frozenset[int] = frozenset()
    end: GameEnded | None = None

    def copy(self) -> "State":
        clone = copy(self)
        clone.cash, clone.corporations = dict(self.cash), dict(self.corporations)
        clone.auction, clone.stock, clone.turn = copy(self.auction), copy(self.stock), copy(self.turn)
        return clone

    def update_corporation(self, corporation: str, **changes: Any) -> None:
        """Replace a corporation with a changed copy, since copies of a state share their corporations."""
        self.corporations[corporation] = self.corporations[corporation]._replace(**changes)

    def begin(self, step: Step, awaited: int | None = None) -> None:
        self.step, self.awaited = step, awaited

    def await_president(self) -> None:
        self.awaited = self.operator.president

    def recheck_step(self) -> None:
        """Have the step's service check again whether the player has a choice. A dividend always has one."""
        if self.step is not Step.DIVIDEND:
            self.awaited = None

    @property
    def tiles(self) -> Mapping[str, tuple[str, int]]:
        return self.layout.tiles

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.layout.tokens

    @property
    def phase_spec(self) -> Phase:
        return PHASES[self.phase]

    @property
    def operating(self) -> str | None:
        return self.turn.corporation

    @property
    def operator(self) -> Corporation:
        """The corporation whose operating turn it is."""
        assert self.turn.corporation is not None
        return self.corporations[self.turn.corporation]

    @property
    def nwr_available(self) -> bool:
        """Whether the operating corporation owns the NWR private, and has not yet moved a station with it."""
        return not self.nwr_used and self.operating is not None and self.privates.get("NWR") == self.operating

    @property
    def emergency_funds(self) -> int:
        """The operating corporation's treasury plus its president's cash."""
        return self.cash[self.operator.id] + self.cash[self.president(self.operator.id)]

    @property
    def emergency_shortfall(self) -> int:
        """What the president must raise by selling shares to pay for the bank's cheapest train."""
        return max(0, self.turn.emergency_price - self.emergency_funds)

    def president_contribution(self, price: int) -> int:
        """The part of a train's price that the operating corporation's treasury cannot pay."""
        return max(0, price - self.cash[self.operator.id])

    def president(self, corporation: str) -> int:
        seat = self.corporations[corporation].president
        assert seat is not None
        return seat

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def privates_of(self, holder: Holder) -> list[str]:
        return [private for private, owner in self.privates.items() if owner == holder]

    def operating_order(self) -> list[Corporation]:
        """Founded corporations: by price, then furthest right, then highest, then first to arrive."""
        ranked = [
            ((-c.cell.price, -c.cell.column, c.cell.row, c.arrival), c)
            for c in self.corporations.values()
            if c.cell
        ]
        return [corporation for _, corporation in sorted(ranked)]

    def still_to_operate(self) -> list[str]:
        """The corporations yet to operate in this round, by current price.

        Only an emergency sale changes their prices, and that is when the rules sort them again.
        """
        return [corporation.id for corporation in self.operating_order() if corporation.id in self.to_operate]

    def certificates(self, seat: int) -> int:
        """The number of the seat's certificates that count towards the certificate limit."""
        return len(self.privates_of(seat)) + sum(
            corporation.holdings[seat] - (corporation.president == seat)
            for corporation in self.corporations.values()
            if corporation.cell is None or corporation.cell.counts_for_limit
        )

    def worth(self, seat: int) -> int:
        shares = sum(c.holdings[seat] * c.price for c in self.corporations.values())
        return self.cash[seat] + shares + sum(PRIVATES[private].value for private in self.privates_of(seat))
