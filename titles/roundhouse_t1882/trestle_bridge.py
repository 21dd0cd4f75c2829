"""The Trestle Bridge, whose owner earns from every river that is crossed."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Words
from roundhouse_proto.rail.v1.events_pb2 import PURPOSE_TRESTLE_BRIDGE
from roundhouse_rail.board import Hex
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State
from roundhouse_rail.tiles import Tile

HOOKS: Hooks[State] = Hooks()
INCOME = 10
BONUS_SHARES = ("CNR", "CPR", "GT", "HBR", "QLL")

NOTE = Words(
    "note.private_tb_rivers",
    "Whenever track is joined across a river, the bank pays its owner ${amount}.",
    amount=INCOME,
)


@HOOKS.tile_laid
def _(state: State, hex: Hex, face: Tile, rivers: int) -> Iterator[Message]:
    if "TB" in state.privates:
        yield from payment(BANK, state.privates["TB"], rivers * INCOME, PURPOSE_TRESTLE_BRIDGE)
