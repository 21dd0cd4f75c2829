from contextlib import closing

from roundhouse_eventstore.servicers import RulesService
from roundhouse_operations.rules.steps import rules
from roundhouse_operations.rules.title import title_of
from roundhouse_operations.service.route_client import RouteClient
from roundhouse_rail.fold import FOLD
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step
from roundhouse_runtime.process import run
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    with closing(RouteClient(settings)) as routes:

        def prefetch_run(state: State) -> None:
            if current_step(state) is Step.RUN and state.awaited is not None:
                routes.prefetch(state)

        await RulesService(
            FOLD,
            rules(routes.find_run),
            [title_of(spec) for spec in rail_titles().values()],
            listing_blocks=True,
            after_append=prefetch_run,
        ).serve(settings)


if __name__ == "__main__":
    run(main)
