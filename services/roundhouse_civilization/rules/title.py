"""Civilization's `Title`: all that the platform needs of the game, besides deciding moves."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_civilization.rules import components_message, exports, redraw, scenario, setup, view
from roundhouse_civilization.rules.core.victory import progress_by_agenda, standings
from roundhouse_civilization.rules.fold import FOLD
from roundhouse_civilization.rules.listing import LISTING
from roundhouse_civilization.rules.log_lines import describe
from roundhouse_kernel.rules import Title
from roundhouse_proto.civilization.v1.moves_pb2 import Done, Spend
from roundhouse_proto.civilization.v1.options_pb2 import Options


def _set_up(players: int, options: Message, seed: bytes) -> Sequence[Message]:
    if isinstance(options, Options) and options.HasField("scenario"):
        return scenario.set_up(players, options, seed)
    return setup.set_up(players, options, seed)


def _safe_move(listed: Sequence[Message]) -> Message:
    """Decline if that is allowed, and otherwise take the first option that spends nothing."""
    return min(listed, key=lambda move: (not isinstance(move, Done), isinstance(move, Spend)))


TITLE = Title(
    name=LISTING.id,
    players=LISTING.players,
    options=Options,
    components=components_message.components,
    fold=FOLD,
    set_up=_set_up,
    view=view.view,
    reveal=view.reveal,
    describe=describe,
    irreversible=view.irreversible,
    standings=standings,
    safe_move=_safe_move,
    offer_steps=(),
    read=exports.read,
    write=exports.write,
    redraw=redraw.redraw,
    salt_of=redraw.salt_of,
    round=lambda state: str(state.round or ""),
    measures=progress_by_agenda,
)
