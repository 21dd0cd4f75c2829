"""`python -m roundhouse_market`"""

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import PROGRAMMES
from roundhouse_eventstore.servicers import RulesService
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_market.rules.steps import RULES
from roundhouse_market.service.programme_runner import ProgrammeRunner
from roundhouse_market.service.programme_servicer import ProgrammesServicer
from roundhouse_market.service.programme_store import ProgrammeStore
from roundhouse_rail.fold import FOLD
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    # Programmes have their own connections, so that many waking at once cannot delay a player's move.
    store = EventStore.open(settings)
    games, programmes = Snapshots(GameLog(store), FOLD, settings.cached_games), ProgrammeStore(store)
    async with RulesService(FOLD, RULES).wired(settings) as (servicers, inbox), Watcher(games.log) as watcher:
        runner = ProgrammeRunner(games, programmes, watcher)
        servicers.append(ProgrammesServicer(games, programmes, runner).register)
        try:
            await rpc.serve(settings, servicers, inbox.run(), Inbox(store, PROGRAMMES, runner.notify).run())
        finally:
            await runner.close()
            await store.close()


if __name__ == "__main__":
    process.run(main)
