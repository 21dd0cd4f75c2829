"""The tournaments service's wiring and entry point: `python -m roundhouse_tournaments`."""

from functools import partial

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.streams.inbox import Inbox, repeat
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.api.v1.tournaments_pb2_grpc import add_TournamentServiceServicer_to_server
from roundhouse_proto.ratings.v1.ratings_pb2_grpc import add_RatingsServiceServicer_to_server
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings
from roundhouse_tournaments.service.entry_index import REBUILD_CHECK_SECONDS, EntryIndex
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.process_manager import ProcessManager
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.ratings.servicer import RatingsServicer
from roundhouse_tournaments.service.recovery import requeue_after_outages
from roundhouse_tournaments.service.servicer import TournamentsServicer


async def main(settings: Settings) -> None:
    store, channels = EventStore.open(settings), rpc.Channels(settings)
    log, ratings = TournamentLog(store), Ratings(store)
    manager = ProcessManager(log, GameLog(store), channels, ratings)
    servicers = [
        partial(
            add_TournamentServiceServicer_to_server, TournamentsServicer(log, manager, channels, ratings)
        ),
        partial(add_RatingsServiceServicer_to_server, RatingsServicer(ratings, channels)),
    ]
    tasks = (
        Inbox(store, TOURNAMENTS, manager.handle).run(),
        requeue_after_outages(store),
        repeat(partial(EntryIndex(store).rebuild_missing, log), REBUILD_CHECK_SECONDS),
    )
    try:
        await rpc.serve(settings, servicers, *tasks)
    finally:
        await log.close()
        await channels.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
