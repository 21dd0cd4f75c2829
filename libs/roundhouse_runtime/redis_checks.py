"""Refuses a Redis that could lose games, or whose user lacks an ACL right. No message quotes a URL."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from redis import AuthenticationError, RedisError
from redis.asyncio import Redis

from roundhouse_runtime.redis.address import SINGLE
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.durability import config_get, has_waitaof, online_replicas
from roundhouse_runtime.redis.rights import BROKER_COMMANDS, LOG_COMMANDS, missing_rights
from roundhouse_runtime.settings import Settings, SettingsError

_SYNC_OFF_ADVICE = (
    "To run without that, and lose the last moves if Redis crashes, set ROUNDHOUSE_REDIS_SYNC=off."
)

logger = logging.getLogger(__name__)


async def require_suitable_redis(settings: Settings) -> None:
    """Raises SettingsError, or a RedisError if a master at ROUNDHOUSE_REDIS_URL does not answer."""
    log, broker = RedisClient(settings.redis_url), RedisClient(settings.broker_url)
    shared = settings.broker_url == settings.redis_url
    try:
        for master in await log.masters():
            commands = {*LOG_COMMANDS, *(BROKER_COMMANDS if shared else ())}
            await _require_rights(master, "ROUNDHOUSE_REDIS_URL", settings.prefix, sorted(commands))
            info = await master.info()
            if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
                raise SettingsError(
                    f"The Redis at ROUNDHOUSE_REDIS_URL may evict games: its maxmemory-policy is {policy}. "
                    "Set it to noeviction."
                )
            if settings.redis_sync:
                replicated = settings.redis_replicas
                if replicated is None:
                    replicated = log.kind != SINGLE or bool(online_replicas(info))
                _require_sync(info, await config_get(master, "appendfsync"), bool(replicated))
        if not shared:
            await _require_broker_rights(broker, settings.prefix)
    finally:
        await log.aclose()
        await broker.aclose()


async def _require_broker_rights(broker: RedisClient, prefix: str) -> None:
    try:
        for master in await broker.masters():
            await _require_rights(master, "ROUNDHOUSE_BROKER_URL", prefix, BROKER_COMMANDS)
    except AuthenticationError as error:
        raise SettingsError(f"The Redis at ROUNDHOUSE_BROKER_URL refuses its user: {error}") from None
    except RedisError as error:
        # Games can be played without a broker, so this is only a warning.
        logger.warning("Cannot check the rights at ROUNDHOUSE_BROKER_URL: %s", error)


async def _require_rights(master: Redis, variable: str, prefix: str, commands: Sequence[str]) -> None:
    if missing := await missing_rights(master, prefix, commands):
        raise SettingsError(
            f"The Redis user of {variable} lacks these ACL rights: {', '.join(missing)}. "
            "Grant them with ACL SETUSER; docs/operating.md has a rule that suffices."
        )


def _require_sync(info: Mapping[str, Any], policy: str | None, replicated: bool) -> None:
    redis = "The Redis at ROUNDHOUSE_REDIS_URL"
    if not info["aof_enabled"]:
        raise SettingsError(
            f"{redis} has appendonly off. Set `appendonly yes` and `appendfsync always`. {_SYNC_OFF_ADVICE}"
        )
    if policy == "no":
        raise SettingsError(f"{redis} has `appendfsync no`. Set `appendfsync always`. {_SYNC_OFF_ADVICE}")
    if not has_waitaof(info) and (replicated or policy != "always"):
        advice = "Upgrade it to 7.2 or newer" + ("." if replicated else ", or set `appendfsync always`.")
        raise SettingsError(
            f"{redis} is {info['redis_version']}, which has no WAITAOF to confirm that a write is on "
            f"{'the disks of its replicas' if replicated else 'disk'}. {advice} {_SYNC_OFF_ADVICE}"
        )
    if policy == "everysec":
        logger.warning(
            "%s syncs once a second, and each write waits for that. Set `appendfsync always`.", redis
        )
