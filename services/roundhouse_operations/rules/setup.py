"""Sets up a new game: its options, its draws and the starting cash."""

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.options import checked_options, chosen_or_drawn
from roundhouse_rail.spec import Spec


def set_up(spec: Spec, players: int, given: Message, seed: bytes) -> list[Message]:
    options = checked_options(spec, given)
    spec = spec.with_rules(options.optional_rules)
    table = events.TableSet(
        title=spec.id,
        players=players,
        optional_rules=sorted(set(options.optional_rules)),
        without_what_if=options.HasField("what_if") and not options.what_if,
    )
    emitted: list[Message] = [table]
    for hook in spec.hooks.set_up:
        hook(emitted, options, seed)
    if spec.bonus_shares:
        table.bonus_share = chosen_or_drawn("bonus_share", options.bonus_share, spec.bonus_shares, seed)
    for seat in range(players):
        emitted += payment(BANK, seat, spec.starting_cash[players], events.PURPOSE_STARTING_CASH)
    return emitted
