"""A routing worker. Start more of them to search more positions at once."""

import os
import sys
from multiprocessing import Pipe

from celery import signals

from roundhouse_rail.routes.solving import warm_up
from roundhouse_router.workspace import had_to_compile
from roundhouse_routing.rules.kinds import MAP_KINDS
from roundhouse_routing.rules.warm_up import warm_up_for
from roundhouse_routing.worker.background_process import in_background
from roundhouse_routing.worker.chunks import jobs_app
from roundhouse_routing.worker.tasks import analysis_app, live_app
from roundhouse_runtime.celery.workers import run_worker
from roundhouse_runtime.process import run
from roundhouse_runtime.scheduling.client_limits import SLOTS
from roundhouse_runtime.settings import Settings

_RESTARTED = "--compiled"


def main(settings: Settings) -> None:
    """Analysis and jobs each have a queue and a process, so this one always has room for a live game."""
    warm_up()
    for kind in MAP_KINDS:
        warm_up_for(kind)
    if had_to_compile() and _RESTARTED not in sys.argv:
        # Restarting from the compiled cache frees some 50 MB.
        os.execv(sys.executable, [*sys.orig_argv, _RESTARTED])

    ready_reader, ready_writer = Pipe(duplex=False)

    def jobs() -> None:
        run_worker(jobs_app(settings), settings)

    def analysis() -> None:
        signals.worker_ready.connect(lambda **_: ready_writer.send(True), weak=False)
        run_worker(analysis_app(settings), settings, pool="threads", concurrency=SLOTS)

    with in_background(jobs, settings.drain_seconds), in_background(analysis, settings.drain_seconds):
        # The gateway's readiness goes by this process's heartbeat, so it starts last.
        ready_reader.recv()
        run_worker(live_app(settings), settings)


if __name__ == "__main__":
    run(main)
