"""How every process of the platform starts."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import Any

import uvloop

from roundhouse_events.monitoring import probes
from roundhouse_events.settings import Settings, SettingsError


def run(main: Callable[[Settings], Coroutine[Any, Any, None] | None]) -> None:
    """Call `main`, plain or async, with the environment's settings. A bad setting exits with its message."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        settings = Settings.from_environment()
        if settings.metrics_listen:
            probes.serve_probes(settings.metrics_listen)
        work = main(settings)
        if asyncio.iscoroutine(work):
            uvloop.run(work)
    except SettingsError as error:
        sys.exit(str(error))


def start_vital_thread(name: str, work: Callable[[], object]) -> None:
    """If the thread fails the process ends, to be restarted, where it would have lived on doing nothing."""

    def guarded() -> None:
        try:
            work()
        except Exception:
            logging.getLogger(__name__).exception("The %s thread failed", name)
            # An orderly exit would wait for tasks that depend on this thread.
            os._exit(1)

    threading.Thread(target=guarded, name=name, daemon=True).start()
