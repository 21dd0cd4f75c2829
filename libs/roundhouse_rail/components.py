"""1882's money, privates, corporations, trains and phases."""

from typing import NamedTuple

BANK_CASH = 9000
STARTING_CASH = {2: 900, 3: 600, 4: 450, 5: 360, 6: 300}
CERTIFICATE_LIMIT = {2: 20, 3: 14, 4: 11, 5: 10, 6: 9}

SHARES = 10
"""The 10% shares of a corporation. Holdings are counted in these, and the president's certificate is two."""
PRESIDENT_SHARES = 2
SHARES_TO_FLOAT = 6

REBELLION_TRAINS = ("3", "4", "5", "6")
BONUS_SHARES = ("CNR", "CPR", "GT", "HBR", "QLL")
TRESTLE_BRIDGE_INCOME = 10


class Private(NamedTuple):
    id: str
    name: str
    value: int
    income: int
    blocks: str | None = None
    """The hex that takes no tile while a player owns this private."""
    closes_in: str = "5"
    for_corporations: bool = True
    with_bonus_share: bool = False

    @property
    def lowest_price(self) -> int:
        return self.value // 2

    @property
    def highest_price(self) -> int:
        return self.value * 2


class CorporationSpec(NamedTuple):
    id: str
    name: str
    home: str | None
    station_prices: tuple[int, ...]
    """The price of each station, starting with the home station."""
    neutral_token: bool


class Train(NamedTuple):
    id: str
    price: int
    stops: int | None
    """The most stops on a route, or None for no limit."""
    copies: int | None
    """How many the bank has, or None for no limit."""
    rusted_by: str | None = None
    trade_in: int = 0
    """The discount on a diesel for trading this train in."""


class Phase(NamedTuple):
    """A phase of the game. Its id is the train that starts it."""

    id: str
    train_limit: int
    colours: tuple[str, ...]
    operating_rounds: int
    privates_for_sale: bool
    late: bool
    """Whether red areas and the fishing exit pay their higher revenue."""


PRIVATES = {
    private.id: private
    for private in (
        Private("HB", "Hudson Bay", 20, 5, blocks="C11"),
        Private("SC", "Saskatchewan Central", 50, 10, blocks="H4", closes_in="6"),
        Private("NWR", "North West Rebellion", 80, 15),
        Private("TB", "Trestle Bridge", 140, 0, blocks="G9", with_bonus_share=True),
        Private("CP", "Canadian Pacific", 180, 25, for_corporations=False),
    )
}

# Corporations above the train limit discard in this order.
CORPORATIONS = {
    spec.id: spec
    for spec in (
        CorporationSpec("CN", "Canadian National", None, (), neutral_token=False),
        CorporationSpec("CNR", "Canadian Northern", "D8", (0, 40, 100), neutral_token=True),
        CorporationSpec("HBR", "Hudson Bay Railway", "G11", (0, 40, 100), neutral_token=True),
        CorporationSpec("CPR", "Canadian Pacific Railway", "I5", (0, 40, 100, 100), neutral_token=False),
        CorporationSpec("GT", "Grand Trunk Pacific", "L8", (0, 40, 100), neutral_token=True),
        CorporationSpec("SC", "Saskatchewan Central Railroad", None, (0,), neutral_token=True),
        CorporationSpec("QLL", "Qu'Appelle, Long Lake Railroad Co.", "J10", (0, 40), neutral_token=True),
    )
}

CORPORATION_COLOURS = {
    "CN": "#666c74",
    "CNR": "#1d6b3c",
    "CPR": "#b3202c",
    "GT": "#2b2b2b",
    "HBR": "#8a6100",
    "QLL": "#6a3596",
    "SC": "#1d4f9c",
}

TRAINS = {
    train.id: train
    for train in (
        Train("2", 80, stops=2, copies=6, rusted_by="4"),
        Train("3", 180, stops=3, copies=4, rusted_by="6"),
        Train("4", 300, stops=4, copies=3, rusted_by="D", trade_in=300),
        Train("5", 450, stops=5, copies=2, trade_in=300),
        Train("6", 630, stops=6, copies=2, trade_in=300),
        Train("D", 1100, stops=None, copies=None),
    )
}

_COLOURS = ("yellow", "green", "brown")
PHASES = {
    phase.id: phase
    for phase in (
        Phase("2", 4, _COLOURS[:1], operating_rounds=1, privates_for_sale=False, late=False),
        Phase("3", 4, _COLOURS[:2], operating_rounds=2, privates_for_sale=True, late=False),
        Phase("4", 3, _COLOURS[:2], operating_rounds=2, privates_for_sale=True, late=False),
        Phase("5", 3, _COLOURS, operating_rounds=3, privates_for_sale=True, late=True),
        Phase("6", 2, _COLOURS, operating_rounds=3, privates_for_sale=False, late=True),
        Phase("D", 2, _COLOURS, operating_rounds=3, privates_for_sale=False, late=True),
    )
}
