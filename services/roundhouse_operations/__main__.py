from contextlib import closing

from roundhouse_eventstore.servicers import Service
from roundhouse_operations.rules.steps import rules
from roundhouse_operations.rules.title import TITLE
from roundhouse_operations.service.finder import RouteFinder
from roundhouse_operations.service.jobs.servicer import JobsServicer
from roundhouse_operations.service.servicer import RoutesServicer
from roundhouse_rail.fold import FOLD
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step
from roundhouse_runtime.process import run
from roundhouse_runtime.settings import Settings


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
            listing_blocks=True,
            after_append=search_early,
            servicers=[JobsServicer(settings).register, routes.register],
            game_servicers=[routes.for_games],
        ).serve(settings)


if __name__ == "__main__":
    run(main)
