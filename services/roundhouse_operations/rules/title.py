"""1882's `Title`: all that the platform needs of the game, besides deciding moves."""

from roundhouse_kernel.rules import Title
from roundhouse_operations.rules import components_message, hidden_rebellion, view
from roundhouse_operations.rules.exports.reading import read
from roundhouse_operations.rules.exports.writing import write
from roundhouse_operations.rules.log_lines import describe
from roundhouse_operations.rules.rule_revisions import earlier_rules
from roundhouse_operations.rules.safe_moves import safe_move
from roundhouse_operations.rules.setup import set_up
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_rail.components import STARTING_CASH
from roundhouse_rail.fold import FOLD
from roundhouse_rail.state import Step
from roundhouse_rail.turn import round_name

TITLE = Title(
    name="1882",
    players=range(min(STARTING_CASH), max(STARTING_CASH) + 1),
    options=Options,
    components=components_message.components,
    fold=FOLD,
    set_up=set_up,
    view=view.view,
    reveal=view.reveal,
    describe=describe,
    irreversible=hidden_rebellion.irreversible,
    standings=view.standings,
    safe_move=safe_move,
    offer_steps={Step.OFFER},
    read=read,
    write=lambda batches, names, options, seed, result: write(batches, names, result),
    redraw=hidden_rebellion.redraw,
    salt_of=hidden_rebellion.salt_of,
    round=round_name,
    earlier_rules=earlier_rules,
)
