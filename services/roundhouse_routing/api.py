"""The route service's gRPC API, which `roundhouse status` calls `routes`."""

from contextlib import closing

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_rail.fold import FOLD
from roundhouse_routing.service.finder import RouteFinder
from roundhouse_routing.service.games import GameRoutesServicer
from roundhouse_routing.service.jobs.servicer import JobsServicer
from roundhouse_routing.service.search_pool import SearchPool
from roundhouse_routing.service.servicer import RoutesServicer
from roundhouse_runtime import rpc
from roundhouse_runtime.process import run
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    async with EventStore.open(settings) as store:
        games = Snapshots(GameLog(store), FOLD, settings.cached_games)
        live, analysis = SearchPool(live=True), SearchPool(live=False)
        with closing(RouteFinder(settings)) as finder:
            servicers = [
                RoutesServicer(finder, live, analysis).register,
                GameRoutesServicer(games, finder, analysis).register,
                JobsServicer(settings).register,
            ]
            await rpc.serve(settings, servicers)


if __name__ == "__main__":
    run(main)
