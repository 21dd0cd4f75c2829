"""Civilization's `Title`: all that the platform needs of the game, besides deciding moves."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_civilization.rules import components_message, exports, redraw, scenario, setup, view
from roundhouse_civilization.rules.core.victory import agendas, standings
from roundhouse_civilization.rules.fold import FOLD
from roundhouse_civilization.rules.log_lines import describe
from roundhouse_civilization.rules.safe_moves import safe_move
from roundhouse_kernel.rules import Title
from roundhouse_proto.civilization.v1.options_pb2 import Options


def _set_up(players: int, options: Message, seed: bytes) -> Sequence[Message]:
    if isinstance(options, Options) and options.HasField("scenario"):
        return scenario.set_up(players, options, seed)
    return setup.set_up(players, options, seed)


TITLE = Title(
    name=exports.NAME,
    players=range(2, 6),
    options=Options,
    components=components_message.components,
    fold=FOLD,
    set_up=_set_up,
    view=view.view,
    reveal=view.reveal,
    describe=describe,
    irreversible=view.irreversible,
    standings=standings,
    safe_move=safe_move,
    offer_steps=(),
    read=exports.read,
    write=exports.write,
    redraw=redraw.redraw,
    salt_of=redraw.salt_of,
    round=lambda state: str(state.round or ""),
    measures=agendas,
)
