"""Replays games that were played under the first revision of the rules.

In that revision, the minimum price after an emergency sale applied only until the corporation had a train.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from roundhouse_kernel.rules import Batch
from roundhouse_operations.rules.train_prices import min_price
from roundhouse_proto.rail.v1.events_pb2 import TrainBought
from roundhouse_rail.fold import empty, evolve
from roundhouse_rail.state import State

REVISION_FIELD = "roundhouse_rules"
"""The export's field for the revision. Exports from the first revision lack it."""
FIRST, CURRENT = 1, 2


@contextmanager
def earlier_rules(state: State) -> Iterator[None]:
    """Moves within the block are judged by the first revision."""
    turn = state.turn
    turn.earlier_rules = True
    try:
        yield
    finally:
        turn.earlier_rules = False


def revision_of(batches: Iterable[Batch]) -> int:
    """The latest revision that allows all of a game's moves."""
    state = empty()
    for event in (event for batch in batches for event in batch.events):
        match event:
            case TrainBought() if event.seller and event.price < min_price(
                state, state.spec.trains[event.train]
            ):
                return FIRST
        evolve(state, event)
    return CURRENT


def needs_earlier_rules(export: Mapping[str, Any]) -> bool:
    """Whether the export is Roundhouse's, from the first revision. 18xx.games always had the current rule."""
    return str(export.get("id")).startswith("hs_roundhouse_") and export.get(REVISION_FIELD, FIRST) == FIRST
