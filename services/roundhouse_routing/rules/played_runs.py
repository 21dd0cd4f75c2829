"""The runs that were made in a stored game."""

from collections.abc import Iterator, Mapping

from roundhouse_kernel.wire import read_events
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.rail.v1.events_pb2 import TrainsRan
from roundhouse_proto.routes.v1.games_pb2 import ReviewedRun
from roundhouse_rail.fold import FOLD
from roundhouse_rail.routes.position import Position
from roundhouse_rail.turn import round_name

PlayedRun = tuple[ReviewedRun, Position]


def played_runs(entries: Mapping[int, Entry], after: int) -> Iterator[PlayedRun]:
    """Only the runs that a president chose: a corporation with nowhere to run is not asked."""
    state = FOLD.empty()
    for version, entry in checkpointed(entries.items()):
        is_wanted = version > after and entry.batch.move.rail.HasField("run_trains")
        for event in read_events(entry.batch.events):
            if is_wanted and isinstance(event, TrainsRan):
                run = ReviewedRun(
                    version=version,
                    round=round_name(state),
                    corporation=event.corporation,
                    seat=state.president(event.corporation),
                    routes=event.routes,
                    revenue=event.revenue,
                )
                yield run, Position.from_state(state)
            FOLD.evolve(state, event)
