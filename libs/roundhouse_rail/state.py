"""The state of a game of a rail title. Only the fold changes it; the rules read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from roundhouse_kernel.copying import copy
from roundhouse_kernel.messages import Words
from roundhouse_proto.rail.v1.events_pb2 import GameEnded
from roundhouse_proto.rail.v1.pieces_pb2 import Offer, Route
from roundhouse_rail.abilities import ExtraTile, OwnPower, StaysOpen, TileGrant
from roundhouse_rail.components import SHARES, Charter, Phase
from roundhouse_rail.layout import Layout, Token
from roundhouse_rail.money import BANK, Holder
from roundhouse_rail.spec import MAP, Spec
from roundhouse_rail.stock_market import Cell


class Step(StrEnum):
    """The steps that all titles share. A title's own steps are plain strings."""

    AUCTION = auto()
    STOCK = auto()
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
    DISCARD = auto()
    PUT_BACK = auto()
    EXTRA_TILE = auto()
    EXTRA_STATION = auto()
    OFFER = auto()
    OVER = auto()


class Pending(NamedTuple):
    """Something that must be settled before the current step goes on."""

    step: str
    service: str = MAP
    actor: Holder | None = None
    """The seat that decides, or the corporation whose president does. With None, the service reacts."""
    prompt: Words | None = None
    private: str = ""
    """The private whose power is in use."""
    tile: TileGrant | None = None
    """The tile that the actor may lay."""
    station_hexes: tuple[str, ...] = ()
    """Where the token in hand must go or, with none in hand, where the next station may go for nothing."""


class Corporation(NamedTuple):
    id: str
    charter: Charter
    floats_at: int
    """How many shares must leave the IPO for it to float."""
    markers: tuple[str, ...]
    """The markers that it has yet to place."""
    holdings: tuple[int, ...]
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
        return 0 if self.floated else self.floats_at - (SHARES - self.ipo)

    @property
    def stations_left(self) -> tuple[int, ...]:
        """The prices of the stations that the corporation has yet to place."""
        return self.charter.station_prices[self.stations_placed :]

    @property
    def home_reserved(self) -> str | None:
        """The hex that reserves a slot for the home station, until that is placed."""
        return None if self.stations_placed else self.charter.home

    @property
    def token_owner(self) -> str:
        return self.charter.token_owner

    def share_price(self, from_pool: bool) -> int:
        return self.price if from_pool else self.par

    def after_trade(self, seat: int, from_ipo: int = 0, from_pool: int = 0) -> "Corporation":
        """The corporation once the seat has taken these shares. A negative number gives shares back."""
        holdings = list(self.holdings)
        holdings[seat] += from_ipo + from_pool
        return self._replace(holdings=tuple(holdings), ipo=self.ipo - from_ipo, pool=self.pool - from_pool)


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Leaves out the first of these items that equals `item`."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


@dataclass(slots=True)
class Auction:
    unsold: tuple[str, ...] = ()
    """The privates still for sale, cheapest first."""
    discount: int = 0
    """The reduction in the cheapest private's price."""
    bids: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """The price of each standing bid, by private and seat."""
    passes: int = 0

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
    """Whether the seat has traded in the current turn. The fields below also cover only that turn."""
    bought: bool = False
    founded: bool = False
    bought_shares_of: str | None = None
    """The corporation, if the purchase was of 10% shares."""
    bought_from_ipo: bool = False
    sold_this_turn: frozenset[str] = frozenset()
    sold_before_purchase: bool = False


@dataclass(slots=True)
class OperatingTurn:
    corporation: str | None = None
    acted: bool = False
    """Whether the corporation has laid a tile or bought a private."""
    tiles_laid: int = 0
    upgraded: bool = False
    token_placed: bool = False
    must_buy: bool = False
    emergency_price: int = 0
    """The price of the bank's cheapest train while the president may pay towards a train; otherwise 0."""
    last_sale_price: int = 0
    """The price per share in the president's latest emergency sale."""
    sold: frozenset[str] = frozenset()
    """The corporations that the president has sold in this emergency."""
    earlier_rules: bool = False
    """True only while replaying a move that an earlier release accepted."""


@dataclass(slots=True)
class State:
    """Only the five fields that `copy` copies are changed in place; others are replaced."""

    spec: Spec
    """The title, with the game's optional rules applied."""
    layout: Layout
    players: int = 0
    optional_rules: tuple[str, ...] = ()
    cash: dict[Holder, int] = field(default_factory=dict)
    corporations: dict[str, Corporation] = field(default_factory=dict)
    auction: Auction = field(default_factory=Auction)
    stock: StockRound = field(default_factory=StockRound)
    turn: OperatingTurn = field(default_factory=OperatingTurn)

    step: Step = Step.AUCTION
    awaited: int | None = None
    """The seat that has a choice in this step, or None until the step's service has checked for one."""
    pending: Pending | None = None
    priority: int = 0
    """In the auction, the seat whose turn is next. Afterwards, the seat that starts the next stock round."""
    operating_round: int = 0
    """The operating round's number within its set, or 0 in a stock round."""
    operating_rounds: int = 0
    to_operate: frozenset[str] = frozenset()
    homes_due: tuple[str, ...] = ()
    """The corporations that must place their home stations now, in order."""
    arrivals: int = 0

    privates: Mapping[str, Holder] = field(default_factory=dict)
    """The owner of each private that has been sold and has not closed."""
    closures: tuple[str, ...] = ()
    """The privates that are due to close."""
    used: frozenset[str] = frozenset()
    """The privates whose one use has been made."""
    bonus_share: str = ""
    what_if: bool = True
    offer: Offer | None = None
    declined: tuple[Offer, ...] = ()
    """The offers that were declined in the current turn."""

    phase: str = ""
    depot: tuple[str, ...] = ()
    """The bank's new trains in the order of sale, except the last type, which is unlimited."""
    train_pool: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    """For each train that must be discarded, in order, its corporation."""

    tokens_in_hand: tuple[Token, ...] = ()
    """Tokens that have been lifted off the map, and that must be placed again, in this order."""
    tokens_placed: int = 0

    bank_broken: bool = False
    market_end_reached: bool = False
    votes_to_end: frozenset[int] = frozenset()
    end: GameEnded | None = None

    own: Any = None
    """What only the title's hooks know of."""
    names_no_title: bool = False
    """Whether the log began in a format that names no title. Its events are then upcast."""

    @classmethod
    def of(cls, spec: Spec, players: int = 0) -> "State":
        state = cls(spec, Layout.of(spec.board, {}, ()))
        state.lay_out(spec, players)
        return state

    def lay_out(self, spec: Spec, players: int) -> None:
        """Put the title's components in their places for the start of a game."""
        self.spec, self.players, self.own = spec, players, spec.own_state
        self.layout = Layout.of(spec.board, {}, ())
        self.cash = {BANK: spec.bank, **dict.fromkeys((*spec.corporations, *range(players)), 0)}
        self.corporations = {
            id: Corporation(id, charter, spec.float_percent // 10, charter.markers, (0,) * players)
            for id, charter in spec.corporations.items()
        }
        self.auction = Auction(
            tuple(id for id, each in spec.privates.items() if each.least_players <= players)
        )
        self.phase = next(iter(spec.phases))
        self.depot = tuple(id for id, train in spec.trains.items() for _ in range(train.copies or 0))

    def copy(self) -> "State":
        clone = copy(self)
        clone.cash, clone.corporations = dict(self.cash), dict(self.corporations)
        clone.auction, clone.stock, clone.turn = copy(self.auction), copy(self.stock), copy(self.turn)
        return clone

    def update_corporation(self, corporation: str, **changes: Any) -> None:
        """Replace a corporation with a changed copy, since copies of a state share their corporations."""
        self.corporations[corporation] = self.corporations[corporation]._replace(**changes)

    def remove_token(self, owner: str, hex: str) -> Token:
        taken = self.layout.token(owner, hex)
        assert taken is not None
        self.layout = self.layout.with_tokens(token for token in self.tokens if token is not taken)
        return taken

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
        return self.spec.phases[self.phase]

    @property
    def operating(self) -> str | None:
        return self.turn.corporation

    @property
    def operator(self) -> Corporation:
        """The corporation whose operating turn it is."""
        assert self.turn.corporation is not None
        return self.corporations[self.turn.corporation]

    @property
    def over_limit(self) -> str | None:
        """The corporation that must discard next."""
        return self.discards[0] if self.discards else None

    @property
    def placing_home(self) -> str | None:
        return self.homes_due[0] if self.homes_due else None

    @property
    def has_map_power(self) -> bool:
        """Whether the operating corporation has a private that it can use on the map in any step."""
        return self.turn.corporation in self.privates.values() and any(
            self.unused(self.operator.id, (ExtraTile, OwnPower))
        )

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

    def unused(self, holder: Holder, abilities: type | tuple[type, ...]) -> list[str]:
        """The holder's privates that have one of these abilities, and have not been used."""
        return [
            id
            for id, owner in self.privates.items()
            if owner == holder
            and id not in self.used
            and isinstance(self.spec.privates[id].ability, abilities)
        ]

    def auction_price(self, private: str) -> int:
        discount = self.auction.discount if self.auction.unsold[:1] == (private,) else 0
        return self.spec.privates[private].value - discount

    def income(self, private: str) -> int:
        printed = self.spec.privates[private]
        if isinstance(printed.ability, StaysOpen) and self.spec.has_reached(self.phase, printed.closes_in):
            return printed.ability.income
        return printed.income

    def blocked_hexes(self) -> dict[str, str]:
        """Each hex that takes no tile, with the private that blocks it."""
        return {
            hex: id
            for id, owner in self.privates.items()
            if isinstance(owner, int)
            for hex in self.spec.privates[id].blocks
        }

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
        privates = sum(self.spec.privates[private].value for private in self.privates_of(seat))
        return self.cash[seat] + shares + privates
