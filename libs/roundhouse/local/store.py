"""The Redis that holds the games: one of our own under the data folder, or somebody else's."""

import asyncio
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, cast

from redis import RedisError
from redis.exceptions import BusyLoadingError, NoPermissionError

from roundhouse.local.aof_check import RedisFiles
from roundhouse.local.aof_recorder import Recorder
from roundhouse.local.child import Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder, write_privately
from roundhouse.local.ports import HOST
from roundhouse.local.programs import REDIS, find
from roundhouse_runtime.redis.address import CLUSTER, SENTINEL, Address, BadUrl
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.redis.requirements import require_fit_redis
from roundhouse_runtime.settings import Settings, SettingsError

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
class Store:
    url: str
    prefix: str
    programs: tuple[Program, ...] = ()
    """What must run for the store to answer."""
    recording: Callable[[], AbstractContextManager[None]] = field(default=nullcontext)
    """Enter it while the store is written to, so that damage to its files shows at the next start."""

    def settings(self, archive_url: str = "") -> Settings:
        """The environment's, with this store."""
        ours = {"REDIS_URL": self.url, "PREFIX": self.prefix, "ARCHIVE_URL": archive_url}
        return Settings.from_environment(os.environ | {f"ROUNDHOUSE_{name}": ours[name] for name in ours})

    def trouble(self) -> str | None:
        """Why it does not serve yet, or None once it does."""
        try:
            with _connect(self.url) as client:
                for master in client.masters():
                    master.ping()
        except BusyLoadingError:
            return "Redis is still loading the games"
        except RedisError as error:
            return f"Redis does not answer ({error})"
        return None


def own_store(folder: DataFolder, port: int) -> Store:
    """Raises Damaged if its files have lost data, now or when Redis is restarted."""
    files = RedisFiles(folder)
    files.require_whole()
    password = secrets.token_hex(32)
    url = f"redis://:{password}@{HOST}:{port}/0"
    recorder = Recorder(files, url)
    write_privately(
        folder.redis / "redis.conf", CONFIGURATION.format(host=HOST, port=port, password=password)
    )
    # Redis runs inside its folder and is never told the path, so no path is too long or odd for it.
    program = Program(
        "redis", [str(find(REDIS)), "./redis.conf"], folder=folder.redis, before_start=recorder.before_start
    )
    return Store(url, "roundhouse", (program,), recorder.recording)


def outside_store(folder: DataFolder, url: str) -> Store:
    """Refuses a Redis that could not keep a game. No message repeats the URL, which may hold a password."""
    try:
        # Without the right to INFO, the check of rights says so.
        with _connect(url) as client, suppress(NoPermissionError):
            for master in client.masters():
                _require_fit(cast(dict[str, Any], master.info()), url)
        store = Store(url, folder.key_prefix())
        with ThreadPoolExecutor(1) as thread:  # The caller may have an event loop of its own.
            thread.submit(asyncio.run, require_fit_redis(store.settings())).result()
    except BadUrl as error:
        raise CannotRun(f"ROUNDHOUSE_REDIS_URL {error}") from None
    except RedisError as error:
        raise CannotRun(f"Cannot reach the Redis at ROUNDHOUSE_REDIS_URL: {error}") from error
    except SettingsError as error:
        raise CannotRun(str(error)) from None
    return store


def _require_fit(facts: dict[str, Any], url: str) -> None:
    if facts.get("redis_mode", facts.get("server_mode")) == SENTINEL:
        raise CannotRun("ROUNDHOUSE_REDIS_URL names a Sentinel, so it must start with redis+sentinel://.")
    if facts.get("cluster_enabled") and Address.parse(url).kind != CLUSTER:
        raise CannotRun("ROUNDHOUSE_REDIS_URL names a Cluster, so it must start with redis+cluster://.")
    if int(str(facts["redis_version"]).partition(".")[0]) < REDIS.oldest:
        raise CannotRun(
            f"The Redis at ROUNDHOUSE_REDIS_URL is {facts['redis_version']}. "
            f"Roundhouse needs {REDIS.oldest} or newer."
        )


def _connect(url: str) -> BlockingClient:
    return BlockingClient(url, timeout=3)
