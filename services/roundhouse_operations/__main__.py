from contextlib import closing

from roundhouse_events.process import run
from roundhouse_events.service import Service
from roundhouse_events.settings import Settings
from roundhouse_operations.routing.finder import RouteFinder
from roundhouse_operations.routing.jobs.servicer import JobsServicer
from roundhouse_operations.routing.servicer import RoutesServicer
from roundhouse_operations.rules import rules
from roundhouse_operations.title import TITLE
from roundhouse_rail.fold import FOLD
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step


async def main(settings: Settings) -> None:
    with closing(RouteFinder(settings)) as finder:

        def search_early(state: State) -> None:
            if current_step(state) is Step.RUN and state.awaited is not None:
                finder.start_search(state)

        routes = RoutesServicer(finder)
        await Service(
            FOLD,
            rules(finder.find_run),
            TITLE,
            partners=("market", "map"),
            listing_blocks=True,
            after_append=search_early,
            servicers=[JobsServicer(settings).register, routes.register],
            game_servicers=[routes.for_games],
        ).serve(settings)


if __name__ == "__main__":
    run(main)
