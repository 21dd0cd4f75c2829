"""The spec of Shikoku 1889."""

from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import translations_in
from roundhouse_rail.abilities import Exchange, FreeTerrain, PlayerTile, SellerTile, StaysOpen
from roundhouse_rail.board import Board
from roundhouse_rail.components import BROWN, GREEN, YELLOW, Charter, Phase, Private, Train, by_id
from roundhouse_rail.spec import Spec

PRIVATES = by_id(
    Private("TR", "Takamatsu E-Railroad", 20, 5, blocks=("K4",)),
    Private("MF", "Mitsubishi Ferry", 30, 5, PlayerTile(("B11", "G10", "I12", "J9"), ("437",))),
    Private("ER", "Ehime Railway", 40, 10, SellerTile(("C4",)), blocks=("C4",)),
    Private("SMR", "Sumitomo Mines Railway", 50, 15, FreeTerrain("mountain")),
    Private("DR", "Dougo Railway", 60, 15, Exchange("IR")),
    Private("SIR", "South Iyo Railway", 80, 20, least_players=3),
    Private("UTF", "Uno-Takamatsu Ferry", 150, 30, StaysOpen(income=50), least_players=4),
)
CORPORATIONS = by_id(
    Charter("AR", "Awa Railroad", "#2b2b2b", "K8", (0, 40)),
    Charter("IR", "Iyo Railway", "#b34d08", "E2", (0, 40)),
    Charter("SR", "Sanuki Railway", "#47731a", "I2", (0, 40)),
    Charter("KO", "Takamatsu & Kotohira Electric Railway", "#b3202c", "K4", (0, 40)),
    Charter("TR", "Tosa Electric Railway", "#08766a", "F9", (0, 40, 40)),
    Charter("KU", "Tosa Kuroshio Railway", "#1d4f9c", "C10", (0,)),
    Charter("UR", "Uwajima Railway", "#6f4a2e", "B7", (0, 40, 40)),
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
DIFFERENCES = (
    (
        Words("t1889.float", "Half is enough"),
        Words(
            "t1889.float_text",
            "A corporation floats at 50%. Its home station goes on the map as the next round begins.",
        ),
    ),
    (
        Words("t1889.sales", "Sell on one side only"),
        Words(
            "t1889.sales_text",
            "Sell before your purchase or after it, but not both, and each corporation only once.",
        ),
    ),
    (
        Words("t1889.upgrades", "Upgrades must be of use"),
        Words(
            "t1889.upgrades_text",
            "An upgrade must give the corporation new track that it reaches, or a better city.",
        ),
    ),
    (
        Words("t1889.powers", "Powers for players"),
        Words(
            "t1889.powers_text",
            "MF lays the port and DR becomes a share of IR, both out of turn. "
            "Whoever sells ER may upgrade Ohzu.",
        ),
    ),
    (
        Words("t1889.emergency", "Strict emergencies"),
        Words(
            "t1889.emergency_text",
            "A president helps to buy only the bank's cheapest train, and may give up no presidency for it.",
        ),
    ),
    (
        Words("t1889.diesels", "Diesels earn more"),
        Words("t1889.diesels_text", "Each red area has a third value, which only a diesel earns."),
    ),
)

SPEC = Spec(
    id="1889",
    name="Shikoku 1889",
    designer="Yasutaka Ikeda",
    summary=Words(
        "t1889.summary",
        "Lay railways around the mountains of a small Japanese island. A quick game, and a good first one.",
    ),
    differences=DIFFERENCES,
    translations=translations_in(__package__),
    currency="¥",
    board=Board.load(__package__),
    bank=7000,
    starting_cash={2: 420, 3: 420, 4: 420, 5: 390, 6: 390},
    certificate_limit={2: 25, 3: 19, 4: 14, 5: 12, 6: 11},
    privates=PRIVATES,
    corporations=CORPORATIONS,
    trains=TRAINS,
    phases=PHASES,
    float_percent=50,
    sells_around_purchase=False,
    sells_in_blocks=True,
    players_trade_privates=False,
    homes_at_round_start=True,
    upgrades_must_be_of_use=True,
    president_helps_second_hand=False,
    emergency_keeps_presidencies=True,
)
