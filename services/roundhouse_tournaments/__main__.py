"""`python -m roundhouse_tournaments`"""

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import Store
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings
from roundhouse_tournaments.service.entry_index import EntryIndex
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.process_manager import ProcessManager
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.ratings.servicer import RatingsServicer
from roundhouse_tournaments.service.recovery import wake_after_outages
from roundhouse_tournaments.service.servicer import TournamentsServicer


async def main(settings: Settings) -> None:
    store, channels = Store.open(settings), rpc.Channels(settings)
    log, ratings = TournamentLog(store), Ratings(store)
    conductor = ProcessManager(log, GameLog(store), channels, ratings)
    servicers = [
        TournamentsServicer(log, conductor, channels).register,
        RatingsServicer(ratings, channels).register,
    ]
    chores = (
        Inbox(store, TOURNAMENTS, conductor.wake).run(),
        wake_after_outages(store),
        EntryIndex(store).keep_whole(log),
    )
    try:
        await rpc.serve(settings, servicers, *chores)
    finally:
        await log.close()
        await channels.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
