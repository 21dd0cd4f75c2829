"""The spec of 1882: Assiniboia."""

from importlib.resources import files

from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import Option, translations_in
from roundhouse_rail.abilities import BonusShare, OwnPower, Presidency
from roundhouse_rail.board import Board
from roundhouse_rail.components import BROWN, GREEN, YELLOW, Charter, Phase, Private, Train, by_id
from roundhouse_rail.hooks import Secrets
from roundhouse_rail.spec import WHAT_IF, Legend, Spec
from roundhouse_t1882 import (
    exports,
    first_format,
    hidden_rebellion,
    neutral_tokens,
    nwr_private,
    rebellion,
    saskatchewan_central,
    trestle_bridge,
    wording,
)
from roundhouse_t1882.introduction import DIFFERENCES, SUMMARY
from roundhouse_t1882.neutral_tokens import NEUTRAL
from roundhouse_t1882.own_state import Own

BOARD = Board.load(__package__)
[_HUDSON_BAY] = BOARD.bonuses

PRIVATES = by_id(
    Private("HB", "Hudson Bay", 20, 5, blocks=("C11",)),
    Private(
        "SC",
        "Saskatchewan Central",
        50,
        10,
        blocks=("H4",),
        closes_in="6",
        notes=(saskatchewan_central.PRIVATE_NOTE,),
    ),
    Private("NWR", "North West Rebellion", 80, 15, OwnPower(exports.LIFT), notes=(nwr_private.NOTE,)),
    Private(
        "TB",
        "Trestle Bridge",
        140,
        0,
        BonusShare(trestle_bridge.BONUS_SHARES),
        blocks=("G9",),
        notes=(trestle_bridge.NOTE,),
    ),
    Private("CP", "Canadian Pacific", 180, 25, Presidency("CPR"), for_sale=False),
)
CORPORATIONS = by_id(
    Charter(
        "CN", "Canadian National", "#666c74", None, (), stations_are=NEUTRAL, notes=(neutral_tokens.CN_NOTE,)
    ),
    Charter("CNR", "Canadian Northern", "#1d6b3c", "D8", (0, 40, 100), markers=(NEUTRAL,)),
    Charter("HBR", "Hudson Bay Railway", "#8a6100", "G11", (0, 40, 100), markers=(NEUTRAL,)),
    Charter("CPR", "Canadian Pacific Railway", "#b3202c", "I5", (0, 40, 100, 100)),
    Charter("GT", "Grand Trunk Pacific", "#2b2b2b", "L8", (0, 40, 100), markers=(NEUTRAL,)),
    Charter(
        "SC",
        "Saskatchewan Central Railroad",
        "#1d4f9c",
        None,
        (0,),
        markers=(NEUTRAL,),
        notes=saskatchewan_central.CHARTER_NOTES,
    ),
    Charter("QLL", "Qu'Appelle, Long Lake Railroad Co.", "#6a3596", "J10", (0, 40), markers=(NEUTRAL,)),
)
TRAINS = by_id(
    Train("2", 80, stops=2, copies=6, rusted_by="4"),
    Train("3", 180, stops=3, copies=4, rusted_by="6"),
    Train("4", 300, stops=4, copies=3, rusted_by="D", trade_in=300),
    Train("5", 450, stops=5, copies=2, trade_in=300),
    Train("6", 630, stops=6, copies=2, trade_in=300),
    Train("D", 1100, stops=None, copies=None, on_sale_from="6"),
)
PHASES = by_id(
    Phase("2", 4, YELLOW, operating_rounds=1),
    Phase("3", 4, GREEN, operating_rounds=2, privates_for_sale=True),
    Phase("4", 3, GREEN, operating_rounds=2, privates_for_sale=True),
    Phase("5", 3, BROWN, operating_rounds=3, privates_for_sale=True, late=True),
    Phase("6", 2, BROWN, operating_rounds=3, late=True),
    Phase("D", 2, BROWN, operating_rounds=3, late=True),
)
_DRAWN = ("", Words("t1882.option.drawn", "Drawn by lot"))
OPTIONS = (
    Option(
        "rebellion",
        "choice",
        Words("t1882.option.rebellion", "North West Rebellion"),
        Words("t1882.option.rebellion_hint", "Whether players know which train sets it off."),
        values=(
            ("hidden", Words("t1882.option.hidden", "Its train is secret")),
            ("open", Words("t1882.option.open", "Its train is known")),
        ),
    ),
    WHAT_IF,
    Option(
        "rebellion_train",
        "choice",
        Words("t1882.option.train", "The rebellion's train"),
        Words("t1882.option.train_hint", "It can be chosen only if it is known."),
        values=(
            _DRAWN,
            *((id, Words("t1882.option.a_train", "{id}-train", id=id)) for id in rebellion.TRAINS),
        ),
        fixes_a_draw=True,
    ),
    Option(
        "bonus_share",
        "choice",
        Words("t1882.option.share", "The share that comes with the Trestle Bridge"),
        values=(
            _DRAWN,
            *(
                (id, Words("t1882.option.a_share", "10% of {id}", id=id))
                for id in trestle_bridge.BONUS_SHARES
            ),
        ),
        fixes_a_draw=True,
    ),
)
LEGENDS = (
    rebellion.LEGEND,
    neutral_tokens.LEGEND,
    Legend(
        "fishing_exit",
        Words("note.map_fishing_exit", "The fishing exit does not count towards a train's length."),
        ["B6"],
    ),
    Legend(
        "hudson_bay",
        Words(
            "note.map_hudson_bay",
            "A route between Hudson Bay and {first} or {second} earns ${bonus} more.",
            first=BOARD.hexes[_HUDSON_BAY.and_[0]].name,
            second=BOARD.hexes[_HUDSON_BAY.and_[1]].name,
            bonus=_HUDSON_BAY.revenue,
        ),
        [*_HUDSON_BAY.between, *_HUDSON_BAY.and_],
        badge=f"+{_HUDSON_BAY.revenue}",
    ),
)

SPEC = Spec(
    id="1882",
    name="1882: Assiniboia",
    designer="Marc Voyer",
    summary=SUMMARY,
    differences=DIFFERENCES,
    translations=translations_in(__package__),
    walkthrough=files(__package__).joinpath("walkthrough.json").read_bytes(),
    is_default=True,
    options=OPTIONS,
    board=BOARD,
    bank=9000,
    starting_cash={2: 900, 3: 600, 4: 450, 5: 360, 6: 300},
    certificate_limit={2: 20, 3: 14, 4: 11, 5: 10, 6: 9},
    privates=PRIVATES,
    corporations=CORPORATIONS,
    trains=TRAINS,
    phases=PHASES,
    bid_step=5,
    discounts_every_private=True,
    several_brown_from_ipo=True,
    players_trade_privates=False,
    second_tile_fee=20,
    discards_go_to_pool=False,
    hooks=trestle_bridge.HOOKS
    | rebellion.HOOKS
    | saskatchewan_central.HOOKS
    | neutral_tokens.HOOKS
    | nwr_private.HOOKS
    | exports.HOOKS
    | first_format.HOOKS
    | wording.HOOKS,
    secrets=Secrets(
        hidden_rebellion.reveal,
        hidden_rebellion.irreversible,
        hidden_rebellion.redraw,
        hidden_rebellion.salt_of,
    ),
    own_state=Own(),
    legends=LEGENDS,
)
