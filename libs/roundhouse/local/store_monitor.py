"""`up`'s checks for data loss. A loss in Redis stops the start, and a loss in the archive is reported."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from roundhouse.local.aof_check import Damaged, has_served
from roundhouse.local.folder import DataFolder
from roundhouse_eventstore.archive.losses import loss_report
from roundhouse_eventstore.keys import GAME, Stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.streams.watermarks import DataLost
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.settings import Settings

POLL_SECONDS = 1.0
REDIS_LOST = (
    "Redis has lost acknowledged data, so nothing is served. Restore a backup with `roundhouse restore`, "
    "or go on with what is left by `roundhouse accept-loss`."
)
ARCHIVE_DOWN = (
    "The archive cannot be read, so archived games do not open. If it is a SQLite file that is corrupt, "
    "stop the platform and run `roundhouse accept-loss`."
)

log = logging.getLogger(__name__)


@contextmanager
def monitored(folder: DataFolder, settings: Settings) -> Iterator[None]:
    """Enter this once Redis answers, and before any part starts. Raises Damaged."""
    known = asyncio.run(_inspect(folder, settings))
    _publish(folder, known, [])
    stop = threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(_poll(folder, settings, known, stop)), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(2 * POLL_SECONDS)
        folder.report_damage([])


async def _inspect(folder: DataFolder, settings: Settings) -> list[str]:
    async with EventStore.open(settings) as store:
        try:
            with translate_redis_errors():
                if not any((await store.watermarks.verify()).values()):
                    await _require_whole_without_watermarks(folder, store)
                    # A first start that is interrupted must not leave logs beside an empty Redis.
                    await store.redis.set(store.keys.append_count(0), 0, nx=True)
                await store.losses.audit()
        except DataLost:
            cause = "it was emptied or replaced by an older copy, as the archive has counted more writes"
            raise Damaged(cause, folder) from None
        except Unavailable:
            pass  # An outage is no loss. The parts verify Redis themselves, and the lobby audits the archive.
        return await _problems(store)


async def _require_whole_without_watermarks(folder: DataFolder, store: EventStore) -> None:
    """For a store that only an older release has written to."""
    keys = store.redis.scan_iter(match=f"{store.keys.prefix}:*", count=2000)
    if has_served(folder) and await anext(keys, None) is None:
        raise Damaged(
            f"this folder has been served before, but Redis has no key under {store.keys.prefix}:", folder
        )
    async for game, _ in store.transfers.archive.editions():
        stream = Stream(GAME, game)
        if not (
            await store.redis.hget(store.keys.tombstones(stream.partition), game)
            or await store.redis.exists(store.keys.entries(stream))
        ):
            raise Damaged(f"it knows nothing of game {game}, which the archive holds", folder)


async def _poll(folder: DataFolder, settings: Settings, known: list[str], stop: threading.Event) -> None:
    async with EventStore.open(settings) as store:
        while not await asyncio.to_thread(stop.wait, POLL_SECONDS):
            if (problems := await _problems(store)) != known:
                _publish(folder, problems, known)
                known = problems
        # The parts have stopped, and the lobby may not have seen their last writes.
        with suppress(Unavailable), translate_redis_errors():
            await store.watermarks.record()


async def _problems(store: EventStore) -> list[str]:
    problems = []
    try:
        with translate_redis_errors():
            await store.watermarks.verify()
            if lost := await store.losses.count():
                problems.append(loss_report(lost))
    except DataLost:
        problems.append(REDIS_LOST)
    except Unavailable:
        pass  # `status` learns of Redis's outages from the gateway.
    try:
        await store.transfers.archive.edition("")
    except Unavailable:
        problems.append(ARCHIVE_DOWN)
    return problems


def _publish(folder: DataFolder, problems: list[str], known: list[str]) -> None:
    for problem in problems:
        if problem not in known:
            log.error(problem)
    with suppress(OSError):
        folder.report_damage(problems)
