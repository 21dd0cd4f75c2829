"""The parts of a sentence that are phrases themselves: lists, and the sum of one side of a combat."""

from collections import Counter
from collections.abc import Iterable, Sequence

from roundhouse_civilization.rules.components import name_of
from roundhouse_kernel.messages import Value, Words
from roundhouse_proto.civilization.v1.pieces_pb2 import Bonus


def combat_breakdown(die: int, bonuses: Iterable[Bonus]) -> Value:
    """Those of one source are added up, which also keeps the phrase shallow."""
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
    """Split in halves, so that a long list nests only a few phrases deep."""
    if len(items) < 2:
        return items[0] if items else Words("civ.part.nothing", "nothing")
    half = len(items) // 2
    return Words("civ.part.list", "{first}, {rest}", first=listed(items[:half]), rest=listed(items[half:]))
