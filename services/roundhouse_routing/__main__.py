"""A routing worker. Start more of them to search more positions at once."""

from roundhouse_events.process import run
from roundhouse_events.settings import Settings
from roundhouse_events.workers import run_worker
from roundhouse_rail.routes.solving import warm_up
from roundhouse_routing.tasks import routing_app


def main(settings: Settings) -> None:
    run_worker(routing_app(settings), settings, warm_up=warm_up)


if __name__ == "__main__":
    run(main)
