"""Nested phrases for log lines: lists, and the parts of a combat total."""

from collections import Counter
from collections.abc import Iterable, Sequence

from roundhouse_civilization.rules.components import name_of
from roundhouse_kernel.messages import Value, Words
from roundhouse_proto.civilization.v1.pieces_pb2 import Bonus


def combat_breakdown(die: int, bonuses: Iterable[Bonus]) -> Value:
    """One side's die and bonuses as a phrase. Bonuses of one source are added up, which keeps it short."""
    amounts = Counter({"die": die})
    for bonus in bonuses:
        amounts[bonus.source] += bonus.amount
    return listed(
        [
            Words("civ.part.bonus", "{source} {amount}", source=name_of(source), amount=amount)
            for source, amount in amounts.items()
        ]
    )


def listed(items: Sequence[Value]) -> Value:
    """A list as a phrase. It is split in halves, so that a long list nests only a few phrases deep."""
    if len(items) < 2:
        return items[0] if items else Words("civ.part.nothing", "nothing")
    half = len(items) // 2
    return Words("civ.part.list", "{first}, {rest}", first=listed(items[:half]), rest=listed(items[half:]))
