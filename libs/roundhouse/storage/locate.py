"""Finds the store that a command should work on: a data folder's, or the environment's."""

import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from pathlib import Path

from roundhouse.local.aof_check import RedisFiles
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import HOST, reserved_port
from roundhouse.local.redis_server import managed_redis
from roundhouse.local.run import READY_SECONDS, TICK_SECONDS
from roundhouse.local.salvage import salvage_archive
from roundhouse.local.supervisor import Supervisor
from roundhouse_runtime.settings import Settings, read_variables

_REDIS, _PREFIX, _ARCHIVE = "ROUNDHOUSE_REDIS_URL", "ROUNDHOUSE_PREFIX", "ROUNDHOUSE_ARCHIVE_URL"

log = logging.getLogger(__name__)


class OnDamage(Enum):
    """What to do with a data folder's Redis files if they have lost data. A copy of them is kept."""

    REPAIR = auto()
    EMPTY = auto()


@contextmanager
def store_settings(
    data: Path | None, *, create: bool = False, on_damage: OnDamage | None = None
) -> Iterator[Settings]:
    """Yields the store's settings. If `up` is not running on the folder, its Redis runs for the block."""
    variables = read_variables(os.environ)
    if data is None and _REDIS in variables:
        yield Settings.from_environment(variables)
        return
    folder = DataFolder(data)
    if not create and not (folder.redis.is_dir() or (folder.path / "roundhouse.lock").exists()):
        raise CannotRun(f"{folder.path} is not a data folder. Name one with --data, or set {_REDIS}.")
    variables.setdefault(_ARCHIVE, folder.archive_url())
    with ExitStack() as stack:
        running = _is_running(folder)
        lock = None if running else stack.enter_context(folder.locked())
        if lock is not None:
            salvage_archive(variables[_ARCHIVE], thorough=on_damage is not None)
        if lock is not None and _REDIS not in variables:
            _deal_with_damage(RedisFiles(folder), on_damage)
        if _REDIS in variables:
            variables[_PREFIX] = folder.key_prefix()
        elif (running or not create) and not any(folder.redis.iterdir()):
            raise CannotRun(f"{folder.path} has no Redis of its own. Set {_REDIS} as for `roundhouse up`.")
        else:
            url = _running_url(folder) if lock is None else stack.enter_context(_started(folder, lock))
            variables |= {_REDIS: url, _PREFIX: "roundhouse"}
        yield Settings.from_environment(variables)


def _deal_with_damage(files: RedisFiles, on_damage: OnDamage | None) -> None:
    if on_damage is None:
        files.require_intact()
    elif cause := files.damage():
        kept = files.repair() if on_damage is OnDamage.REPAIR else files.set_aside()
        log.warning(
            "Redis had lost data: %s.%s", cause, f" Its files as they were are in {kept}." if kept else ""
        )


def _is_running(folder: DataFolder) -> bool:
    try:
        folder.status()
    except CannotRun:
        return False
    return True


def _running_url(folder: DataFolder) -> str:
    lines = dict(re.findall(r"^(\w+) (\S+)$", (folder.redis / "redis.conf").read_text(), re.MULTILINE))
    return f"redis://:{lines['requirepass']}@{HOST}:{lines['port']}/0"


@contextmanager
def _started(folder: DataFolder, lock: int) -> Iterator[str]:
    supervisor = Supervisor(folder.logs, lock, lambda _: None)
    with reserved_port() as port, supervisor.running((store := managed_redis(folder, port)).programs):
        deadline = time.monotonic() + READY_SECONDS
        while trouble := store.trouble():
            supervisor.supervise(starting=True)
            if time.monotonic() > deadline:
                raise CannotRun(f"Not ready after {READY_SECONDS} s: {trouble}. See {folder.logs}.")
            time.sleep(TICK_SECONDS)
        with store.recording():
            yield store.url
