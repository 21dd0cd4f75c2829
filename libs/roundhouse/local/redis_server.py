"""The Redis that holds the games: one that `up` runs in the data folder, or an external one."""

import asyncio
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, cast

from redis import RedisError
from redis.exceptions import BusyLoadingError, NoPermissionError

from roundhouse.local.aof_check import RedisFiles
from roundhouse.local.aof_recorder import ChecksumRecorder
from roundhouse.local.child import Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder, write_privately
from roundhouse.local.ports import HOST
from roundhouse.local.programs import REDIS, find
from roundhouse_runtime.redis.address import CLUSTER, SENTINEL, BadUrl, RedisAddress
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.redis_checks import require_suitable_redis
from roundhouse_runtime.settings import Settings, SettingsError

TIMEOUT_SECONDS = 3

# Without the RDB preamble the files hold plain commands, which another release of Redis or Valkey can read.
CONFIGURATION = """\
# Written by `roundhouse up` at every start.
bind {host}
port {port}
requirepass {password}
appendonly yes
appendfsync always
aof-load-truncated yes
aof-use-rdb-preamble no
save ""
maxmemory-policy noeviction
"""


@dataclass(frozen=True)
class RedisServer:
    url: str
    prefix: str
    programs: tuple[Program, ...] = ()
    """The processes to start. Empty for an external Redis."""
    recording: Callable[[], AbstractContextManager[None]] = nullcontext
    """Enter this while Redis is written to, so that damage to its files shows at the next start."""

    def settings(self, archive_url: str = "") -> Settings:
        """The environment's settings, pointed at this Redis."""
        ours = {"REDIS_URL": self.url, "PREFIX": self.prefix, "ARCHIVE_URL": archive_url}
        return Settings.from_environment(os.environ | {f"ROUNDHOUSE_{name}": ours[name] for name in ours})

    def trouble(self) -> str | None:
        """Why Redis does not serve yet, or None once it does."""
        try:
            with BlockingRedisClient(self.url, TIMEOUT_SECONDS) as client:
                for master in client.masters():
                    master.ping()
        except BusyLoadingError:
            return "Redis is still loading the games"
        except RedisError as error:
            return f"Redis does not answer ({error})"
        return None


def managed_redis(folder: DataFolder, port: int) -> RedisServer:
    """Raises Damaged if its files have lost data, now or when Redis is restarted."""
    files = RedisFiles(folder)
    files.require_intact()
    password = secrets.token_hex(32)
    url = f"redis://:{password}@{HOST}:{port}/0"
    recorder = ChecksumRecorder(files, url)
    write_privately(
        folder.redis / "redis.conf", CONFIGURATION.format(host=HOST, port=port, password=password)
    )
    # Redis runs inside its folder and is never told the path, so no path is too long or odd for it.
    program = Program(
        "redis", [str(find(REDIS)), "./redis.conf"], folder=folder.redis, before_start=recorder.before_start
    )
    return RedisServer(url, "roundhouse", (program,), recorder.recording)


def external_redis(folder: DataFolder, url: str) -> RedisServer:
    """Refuses a Redis that could lose games. No message quotes the URL, which may hold a password."""
    try:
        # A missing right to INFO is reported by the ACL check below.
        with BlockingRedisClient(url, TIMEOUT_SECONDS) as client, suppress(NoPermissionError):
            for master in client.masters():
                _check_mode_and_version(cast(dict[str, Any], master.info()), url)
        store = RedisServer(url, folder.key_prefix())
        with ThreadPoolExecutor(1) as thread:  # The caller may have an event loop of its own.
            thread.submit(asyncio.run, require_suitable_redis(store.settings())).result()
    except BadUrl as error:
        raise CannotRun(f"ROUNDHOUSE_REDIS_URL {error}") from None
    except RedisError as error:
        raise CannotRun(f"Cannot reach the Redis at ROUNDHOUSE_REDIS_URL: {error}") from error
    except SettingsError as error:
        raise CannotRun(str(error)) from None
    return store


def _check_mode_and_version(info: dict[str, Any], url: str) -> None:
    if info.get("redis_mode", info.get("server_mode")) == SENTINEL:
        raise CannotRun("ROUNDHOUSE_REDIS_URL names a Sentinel, so it must start with redis+sentinel://.")
    if info.get("cluster_enabled") and RedisAddress.parse(url).kind != CLUSTER:
        raise CannotRun("ROUNDHOUSE_REDIS_URL names a Cluster, so it must start with redis+cluster://.")
    if int(str(info["redis_version"]).partition(".")[0]) < REDIS.oldest:
        raise CannotRun(
            f"The Redis at ROUNDHOUSE_REDIS_URL is {info['redis_version']}. "
            f"Roundhouse needs {REDIS.oldest} or newer."
        )
