"""Parks a game on which a service keeps failing, so that the other games play on."""

import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import PARKED
from roundhouse_eventstore.keys import PARTITIONS, Stream
from roundhouse_eventstore.streams.store import EventStore, VersionConflict, translate_redis_errors
from roundhouse_kernel.errors import Conflict, NotFound, Unavailable
from roundhouse_proto.log.v1.log_pb2 import STATUS_PARKED, Entry, GameParked, GameUnparked, PlatformEvent

MAX_FAILURES = 5
FAILURE_TTL_SECONDS = 86_400
MAX_TRACEBACK_LENGTH = 8000

logger = logging.getLogger(__name__)


async def run_or_park(log: GameLog, service: str, game: str, work: Callable[[str], Awaitable[None]]) -> None:
    """Runs a service's work on a game. An outage or a lost race is no failure, as the inbox retries."""
    try:
        await work(game)
    except (Unavailable, Conflict):
        return
    except NotFound:
        await log.store.dismiss(game_stream(game), 0, service)
    except Exception:
        logger.exception("%s failed on game %s", service, game)
        await _count_failure(log, service, game, traceback.format_exc())


async def _count_failure(log: GameLog, service: str, game: str, fault: str) -> None:
    record = await log.record(game)
    key = log.store.keys.failures(game_stream(game), record.version)
    with translate_redis_errors():
        failures = await log.store.redis.incr(key)
        await log.store.redis.expire(key, FAILURE_TTL_SECONDS)
    if failures >= MAX_FAILURES and service in record.waits_for:
        with suppress(VersionConflict):
            parked = PlatformEvent(game_parked=GameParked(service=service))
            # Keeps both ends, as the cause is at the bottom and its message may be of any length.
            if len(fault) > MAX_TRACEBACK_LENGTH:
                fault = f"{fault[: MAX_TRACEBACK_LENGTH // 2]}\n...\n{fault[-MAX_TRACEBACK_LENGTH // 2 :]}"
            fault = fault.encode(errors="backslashreplace").decode()
            await log.append(record, [Entry(platform_events=[parked], fault=fault)])
            logger.error("Game %s is parked: %s failed on it %d times", game, service, failures)


async def parked_count(store: EventStore) -> int:
    keys = (store.keys.due(partition, PARKED) for partition in range(PARTITIONS))
    with translate_redis_errors():
        return await store.backend.total_length("ZCARD", keys)


async def parked_games(store: EventStore) -> AsyncIterator[str]:
    for partition in range(PARTITIONS):
        with translate_redis_errors():
            names = [name async for name, _ in store.redis.zscan_iter(store.keys.due(partition, PARKED))]
        for name in sorted(set(names)):
            yield Stream.parse(name).id


async def resume(log: GameLog, game: str) -> bool:
    """Gives the service MAX_FAILURES new attempts. Returns False if the game is not parked."""
    while (record := await log.record(game)).status == STATUS_PARKED:
        with suppress(VersionConflict):
            await log.append(record, [Entry(platform_events=[PlatformEvent(game_unparked=GameUnparked())])])
            return True
    return False
