"""Background checks on Redis and the archive. The lobby runs them in every kind of deployment."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from roundhouse_eventstore.archive.losses import loss_report
from roundhouse_eventstore.streams.inbox import repeat
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.redis_checks import require_suitable_redis
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.tasks import run_together

RETRY_SECONDS = 0.5
RECORD_SECONDS = 0.5
AUDIT_SECONDS = 2.0
AUDIT_SHARE = 0.02
"""The largest share of time spent on audits, which take longer as the archive grows."""

logger = logging.getLogger(__name__)


async def watch_storage(store: EventStore) -> None:
    """Record Redis's watermarks and audit the archive for lost games, until cancelled."""
    recording = repeat(partial(_record_watermarks, store), RECORD_SECONDS)
    await run_together(recording, *([_audit_archive(store)] if store.archive else []))


async def refuse_unfit_redis(settings: Settings) -> None:
    """Wait until every master answers, and raise if its settings could lose data."""
    logged = False
    while True:
        try:
            with translate_redis_errors():
                return await require_suitable_redis(settings)
        except Unavailable as error:
            if not logged:
                logger.warning("Cannot check Redis's settings yet: %s", error.__cause__)
            logged = True
        await asyncio.sleep(RETRY_SECONDS)


async def _record_watermarks(store: EventStore) -> None:
    # The quorum call also keeps a standalone Redis's recorded replica count fresh while idle.
    await store.durability.quorum(store.keys.replicas)
    await store.watermarks.record()


async def _audit_archive(store: EventStore) -> None:
    reported = 0
    while True:
        began, pause = time.monotonic(), AUDIT_SECONDS
        with suppress(Unavailable), translate_redis_errors():
            if (lost := await store.losses.audit()) > reported:
                logger.error(loss_report(lost))
            reported, pause = lost, max(pause, (time.monotonic() - began) / AUDIT_SHARE)
        await asyncio.sleep(pause)
