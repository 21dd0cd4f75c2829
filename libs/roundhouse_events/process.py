"""How every process of the platform starts."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from typing import Any

import uvloop

from roundhouse_events.settings import Settings, SettingsError


def run(main: Callable[[Settings], Coroutine[Any, Any, None] | None]) -> None:
    """Call `main`, plain or async, with the environment's settings. A bad setting exits with its message."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        work = main(Settings.from_environment())
        if asyncio.iscoroutine(work):
            uvloop.run(work)
    except SettingsError as error:
        sys.exit(str(error))
