"""The spec of Saltmere."""

from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import translations_in
from roundhouse_rail.board import Board
from roundhouse_rail.spec import WHAT_IF, OptionalRule, Spec
from saltmere import lantern_head, pieces

SECOND_TILE = OptionalRule(
    "second_tile",
    Words("saltmere.second_tile", "A second yellow tile in a turn, for a fee"),
    changes={"second_tile_fee": 10},
)
LATE_OPENING = (
    Words("saltmere.late", "Lantern Head opens late"),
    Words("saltmere.late_text", "LH can be founded once a Mixed train has been bought."),
)

SPEC = Spec(
    id="saltmere",
    name="Saltmere",
    designer="The Roundhouse authors",
    summary=Words("saltmere.summary", "Link the harbours of a small salt marsh island, in half an hour."),
    differences=[LATE_OPENING],
    translations=translations_in(__package__),
    currency="£",
    options=(WHAT_IF, SECOND_TILE),
    board=Board.load(__package__),
    bank=2000,
    starting_cash={3: 320, 4: 260},
    certificate_limit={3: 12, 4: 9},
    privates=pieces.PRIVATES,
    corporations=pieces.CORPORATIONS,
    trains=pieces.TRAINS,
    phases=pieces.PHASES,
    float_percent=40,
    players_trade_privates=False,
    hooks=lantern_head.HOOKS,
)
