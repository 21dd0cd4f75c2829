"""`python -m roundhouse_tournaments`"""

from roundhouse_events import process, rpc
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.record import TOURNAMENTS
from roundhouse_events.log.store import Store
from roundhouse_events.settings import Settings
from roundhouse_tournaments.conductor import Conductor
from roundhouse_tournaments.entry_index import EntryIndex
from roundhouse_tournaments.log import TournamentLog
from roundhouse_tournaments.ratings import Ratings
from roundhouse_tournaments.ratings.servicer import RatingsServicer
from roundhouse_tournaments.recovery import wake_after_outages
from roundhouse_tournaments.servicer import Tournaments


async def main(settings: Settings) -> None:
    store, channels = Store.open(settings), rpc.Channels(settings)
    log, ratings = TournamentLog(store), Ratings(store)
    conductor = Conductor(log, GameLog(store), channels, ratings)
    servicers = [Tournaments(log, conductor, channels).register, RatingsServicer(ratings, channels).register]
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
