"""1882, as the platform knows it."""

from roundhouse_kernel.rules import Title
from roundhouse_operations.rules import printed, rebellion, view
from roundhouse_operations.rules.depot import probes_rebellion
from roundhouse_operations.rules.exports.reading import read
from roundhouse_operations.rules.exports.writing import write
from roundhouse_operations.rules.log_lines import describe
from roundhouse_operations.rules.safe_moves import safe_move
from roundhouse_operations.rules.setup import set_up
from roundhouse_operations.rules.train_revisions import earlier_rules
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_rail.components import STARTING_CASH
from roundhouse_rail.fold import FOLD
from roundhouse_rail.state import Step

TITLE = Title(
    name="1882",
    players=range(min(STARTING_CASH), max(STARTING_CASH) + 1),
    options=Options,
    components=printed.components,
    fold=FOLD,
    set_up=set_up,
    view=view.view,
    reveal=view.reveal,
    describe=describe,
    # Undoing a redraw would bring back a train that the players have seen.
    irreversible=lambda state, event: probes_rebellion(state, event) or bool(rebellion.salt_of(event)),
    standings=view.standings,
    safe_move=safe_move,
    offer_steps={Step.OFFER},
    read=read,
    write=lambda batches, names, options, seed, result: write(batches, names, result),
    redraw=rebellion.redraw,
    salt_of=rebellion.salt_of,
    round=view.round_name,
    earlier_rules=earlier_rules,
)
