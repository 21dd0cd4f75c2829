"""`python -m roundhouse_gateway`"""

from contextlib import suppress

import uvicorn

from roundhouse_events import process
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.store import Store
from roundhouse_events.log.watch import Watcher
from roundhouse_events.rpc import Channels
from roundhouse_events.settings import Settings, SettingsError
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.health import Health
from roundhouse_gateway.http.app import application

DRAIN_SECONDS = 2
IDLE_SECONDS = 75
"""Longer than clients and proxies keep a connection, so that they are the ones to close it."""


async def main(settings: Settings) -> None:
    host, _, port = settings.listen.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise SettingsError(f"ROUNDHOUSE_LISTEN must be host:port, not {settings.listen!r}.")
    store = Store(settings.redis_url, settings.prefix)
    log = GameLog(store)
    channels = Channels(settings)
    async with Watcher(log) as watcher:
        config = uvicorn.Config(
            application(Backend(log, watcher, channels), Health(store, channels, settings.addresses)),
            host=host.strip("[]"),
            port=int(port),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        await uvicorn.Server(config).serve()


if __name__ == "__main__":
    # Uvicorn raises a signal again once it has drained.
    with suppress(KeyboardInterrupt):
        process.run(main)
