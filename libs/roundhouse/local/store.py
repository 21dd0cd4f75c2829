"""The Redis that holds the games: one of our own under the data folder, or somebody else's."""

import logging
import os
import secrets
from dataclasses import dataclass
from typing import Any

from redis import RedisError
from redis.exceptions import BusyLoadingError

from roundhouse.local.child import Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder, write_privately
from roundhouse.local.ports import HOST
from roundhouse.local.programs import REDIS, find
from roundhouse_events.connection.address import CLUSTER, SENTINEL, Address, BadUrl
from roundhouse_events.connection.blocking import BlockingClient
from roundhouse_events.settings import SettingsError, require_broker, require_no_eviction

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

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Store:
    url: str
    prefix: str
    programs: tuple[Program, ...] = ()
    """What must run for the store to answer."""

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
    password = secrets.token_hex(32)
    write_privately(
        folder.redis / "redis.conf", CONFIGURATION.format(host=HOST, port=port, password=password)
    )
    # Redis runs inside its folder and is never told the path, so no path is too long or odd for it.
    program = Program("redis", [str(find(REDIS)), "./redis.conf"], folder=folder.redis)
    return Store(f"redis://:{password}@{HOST}:{port}/0", "roundhouse", (program,))


def outside_store(folder: DataFolder, url: str) -> Store:
    """Refuses a Redis that could not keep a game. No message repeats the URL, which may hold a password."""
    try:
        with _connect(url) as client:
            masters: list[Any] = [master.info() for master in client.masters()]
    except BadUrl as error:
        raise CannotRun(f"ROUNDHOUSE_REDIS_URL {error}") from None
    except RedisError as error:
        raise CannotRun(f"Cannot reach the Redis at ROUNDHOUSE_REDIS_URL: {error}") from error
    try:
        for facts in masters:
            _require_fit(facts, url)
        require_broker(url, os.environ.get("ROUNDHOUSE_BROKER_URL", ""))
    except SettingsError as error:
        raise CannotRun(str(error)) from None
    if not all(facts.get("aof_enabled") for facts in masters):
        log.warning("The Redis at ROUNDHOUSE_REDIS_URL has appendonly off: if it crashes, moves are lost.")
    return Store(url, folder.key_prefix())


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
    require_no_eviction(facts)


def _connect(url: str) -> BlockingClient:
    return BlockingClient(url, timeout=3)
