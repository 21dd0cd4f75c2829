"""A rail title's `Title`: all that the platform needs of the game, besides deciding moves."""

from functools import cache, partial

from roundhouse_kernel.rules import Title
from roundhouse_operations.rules import view
from roundhouse_operations.rules.components_message import components
from roundhouse_operations.rules.exports.reading import read
from roundhouse_operations.rules.exports.writing import write
from roundhouse_operations.rules.log_lines import describe
from roundhouse_operations.rules.rule_revisions import earlier_rules
from roundhouse_operations.rules.safe_moves import safe_move
from roundhouse_operations.rules.setup import set_up
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_rail.fold import FOLD, upcast
from roundhouse_rail.spec import Spec
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import round_name


@cache
def title_of(spec: Spec) -> Title[State]:
    return Title(
        name=spec.id,
        players=spec.players,
        options=Options,
        components=partial(components, spec),
        fold=FOLD,
        set_up=partial(set_up, spec),
        view=view.view,
        reveal=spec.secrets.reveal,
        describe=partial(describe, spec),
        irreversible=spec.secrets.irreversible,
        standings=view.standings,
        safe_move=safe_move,
        offer_steps={Step.OFFER},
        read=lambda data: read(data, [spec.id]),
        write=lambda batches, names, options, seed, result: write(batches, names, result),
        redraw=spec.secrets.redraw,
        salt_of=spec.secrets.salt_of,
        round=round_name,
        earlier_rules=earlier_rules,
        upcast=upcast,
    )
