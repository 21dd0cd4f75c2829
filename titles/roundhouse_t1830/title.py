"""The spec of 1830: Railways & Robber Barons."""

from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import translations_in
from roundhouse_rail.abilities import BonusShare, Exchange, ExtraTile, Presidency, TileAndStation
from roundhouse_rail.board import Board
from roundhouse_rail.components import BROWN, GREEN, YELLOW, Charter, Phase, Private, Train, by_id
from roundhouse_rail.spec import WHAT_IF, OptionalRule, Spec

PRIVATES = by_id(
    Private("SV", "Schuylkill Valley", 20, 5, blocks=("G15",)),
    Private("CS", "Champlain & St. Lawrence", 40, 10, ExtraTile(("B20",), ("3", "4", "58")), ("B20",)),
    Private("DH", "Delaware & Hudson", 70, 15, TileAndStation(("F16",), ("57",), free=False), ("F16",)),
    Private("MH", "Mohawk & Hudson", 110, 20, Exchange("NYC", from_pool=True), blocks=("D18",)),
    Private("CA", "Camden & Amboy", 160, 25, BonusShare(("PRR",)), blocks=("H18",)),
    Private("BO", "Baltimore & Ohio", 220, 30, Presidency("B&O"), blocks=("I13", "I15"), for_sale=False),
)
CORPORATIONS = by_id(
    Charter("PRR", "Pennsylvania Railroad", "#1d6b3c", "H12", (0, 40, 100, 100)),
    Charter("NYC", "New York Central Railroad", "#2b2b2b", "E19", (0, 40, 100, 100)),
    Charter("CPR", "Canadian Pacific Railroad", "#b3202c", "A19", (0, 40, 100, 100)),
    Charter("B&O", "Baltimore & Ohio Railroad", "#1d4f9c", "I15", (0, 40, 100)),
    Charter("C&O", "Chesapeake & Ohio Railroad", "#0f7389", "F6", (0, 40, 100)),
    Charter("ERIE", "Erie Railroad", "#7d6a00", "E11", (0, 40, 100), reserves_hex=True),
    Charter("NYNH", "New York, New Haven & Hartford Railroad", "#b34d08", "G19", (0, 40), home_city=0),
    Charter("B&M", "Boston & Maine Railroad", "#6a3596", "E23", (0, 40)),
)
TRAINS = by_id(
    Train("2", 80, stops=2, copies=6, rusted_by="4"),
    Train("3", 180, stops=3, copies=5, rusted_by="6"),
    Train("4", 300, stops=4, copies=4, rusted_by="D", trade_in=300),
    Train("5", 450, stops=5, copies=3, trade_in=300),
    Train("6", 630, stops=6, copies=2, trade_in=300),
    Train("D", 1100, stops=None, copies=None, on_sale_from="6"),
)
PHASES = by_id(
    Phase("2", 4, YELLOW, operating_rounds=1),
    Phase("3", 4, GREEN, operating_rounds=2, privates_for_sale=True),
    Phase("4", 3, GREEN, operating_rounds=2, privates_for_sale=True),
    Phase("5", 2, BROWN, operating_rounds=3, late=True),
    Phase("6", 2, BROWN, operating_rounds=3, late=True),
    Phase("D", 2, BROWN, operating_rounds=3, late=True),
)
OPTIONS = (
    WHAT_IF,
    OptionalRule(
        "multiple_brown_from_ipo",
        Words("t1830.option.brown", "Several brown-zone shares in a turn may come from the IPO too"),
        changes={"several_brown_from_ipo": True},
    ),
    OptionalRule(
        "optional_6_train",
        Words("t1830.option.six", "A third 6-train"),
        changes={"trains": TRAINS | by_id(TRAINS["6"]._replace(copies=3))},
    ),
)
DIFFERENCES = (
    (
        Words("t1830.track", "One tile a turn"),
        Words(
            "t1830.track_text",
            "Lines grow slowly, and rivers and mountains are dear. Some hex sides cannot be crossed.",
        ),
    ),
    (
        Words("t1830.privates", "Privates change hands"),
        Words(
            "t1830.privates_text",
            "From the second stock round, your purchase may be another player's private, if they agree.",
        ),
    ),
    (
        Words("t1830.powers", "Three powers"),
        Words(
            "t1830.powers_text",
            "CS and DH give their corporation a tile far from home. "
            "The player who owns MH may swap it for a share of NYC, even out of turn.",
        ),
    ),
    (
        Words("t1830.trains", "Discarded trains come back"),
        Words(
            "t1830.trains_text",
            "They wait in the pool at their printed price. From phase 5 the limit is two trains.",
        ),
    ),
    (
        Words("t1830.altoona", "Altoona has a bypass"),
        Words(
            "t1830.altoona_text",
            "A train either calls at the city or passes it by. The bypass is no stop, and is never blocked.",
        ),
    ),
)

SPEC = Spec(
    id="1830",
    name="1830: Railways & Robber Barons",
    designer="Francis Tresham",
    summary=Words(
        "t1830.summary",
        "Build the railroads of the American north-east, loot their treasuries, "
        "and leave the wreck to a rival. The classic of the family.",
    ),
    differences=DIFFERENCES,
    translations=translations_in(__package__),
    options=OPTIONS,
    board=Board.load(__package__),
    bank=12000,
    starting_cash={2: 1200, 3: 800, 4: 600, 5: 480, 6: 400},
    certificate_limit={2: 28, 3: 20, 4: 16, 5: 13, 6: 11},
    privates=PRIVATES,
    corporations=CORPORATIONS,
    trains=TRAINS,
    phases=PHASES,
)
