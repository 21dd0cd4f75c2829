"""A routing worker. Start more of them to search more positions at once."""

from roundhouse_events.process import run
from roundhouse_events.settings import Settings
from roundhouse_events.workers import run_worker
from roundhouse_rail.routes.solving import warm_up
from roundhouse_routing.jobs import jobs_app
from roundhouse_routing.tasks import routing_app
from roundhouse_routing.twin import in_background


def main(settings: Settings) -> None:
    """Jobs have a queue and a process of their own, so this one always has room for a live game."""
    warm_up()
    with in_background(lambda: run_worker(jobs_app(settings), settings)):
        run_worker(routing_app(settings), settings)


if __name__ == "__main__":
    run(main)
