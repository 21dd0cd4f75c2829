"""`python -m roundhouse_market`"""

from roundhouse_events import process, rpc
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.keys import PROGRAMMES
from roundhouse_events.log.store import Store
from roundhouse_events.log.watch import Watcher
from roundhouse_events.service import Service
from roundhouse_events.service.snapshots import Snapshots
from roundhouse_events.settings import Settings
from roundhouse_market.programmes.book import Book
from roundhouse_market.programmes.runner import Runner
from roundhouse_market.programmes.servicer import Programmes
from roundhouse_market.rules import RULES
from roundhouse_rail.fold import FOLD


async def main(settings: Settings) -> None:
    # Connections of their own, so that many programmes waking at once cannot hold up a player's move.
    store = Store.open(settings)
    games, book = Snapshots(GameLog(store), FOLD, settings.cached_games), Book(store)
    async with Service(FOLD, RULES).wired(settings) as (servicers, inbox), Watcher(games.log) as watcher:
        runner = Runner(games, book, watcher)
        servicers.append(Programmes(games, book, runner).register)
        try:
            await rpc.serve(settings, servicers, inbox.run(), Inbox(store, PROGRAMMES, runner.wake).run())
        finally:
            await runner.close()
            await store.close()


if __name__ == "__main__":
    process.run(main)
