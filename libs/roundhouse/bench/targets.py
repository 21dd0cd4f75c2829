"""Starts what is measured: a platform, and the floor."""

import os
import socket
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from roundhouse.local.child import Child, Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import HOST, reserved_port
from roundhouse.local.redis_server import managed_redis
from roundhouse.local.run import READY_SECONDS

RATE_LIMIT = "10"
"""Every request is still counted, but one address may create thousands of games."""
PYTHON = sys.executable, "-P", "-m"


class Target(NamedTuple):
    url: str
    pids: Mapping[str, int]
    """By name. Empty for a server that we did not start."""


@contextmanager
def platform(path: Path, python: Sequence[str] = PYTHON) -> Iterator[Target]:
    """`roundhouse up`, without the caller's settings, which may name a Redis that is in use."""
    games = DataFolder(path / "games")
    unset = [f"-u{name}" for name in os.environ if name.startswith("ROUNDHOUSE_")]
    env = ["env", *unset, f"ROUNDHOUSE_RATE_LIMIT={RATE_LIMIT}"]
    command = [*env, *python, "roundhouse", "up", "--port", "0", "--data", str(games.path)]
    folder = DataFolder(path)
    with folder.locked() as lock, _running(Program("up", command), folder, lock, grace_seconds=15) as up:
        _wait(up, lambda: "is ready at" in up.log_tail())
        status = games.status()
        yield Target(status["url"], {process["name"]: process["pid"] for process in status["processes"]})


@contextmanager
def own_redis(path: Path) -> Iterator[tuple[str, int]]:
    """Yields the URL and process id of a Redis that, like a platform's, syncs every write."""
    folder = DataFolder(path)
    with folder.locked() as lock, reserved_port() as port:
        store = managed_redis(folder, port)
        with _running(store.programs[0], folder, lock) as redis:
            _wait(redis, lambda: store.trouble() is None)
            yield store.url, redis.pid


@contextmanager
def floor(path: Path) -> Iterator[Target]:
    folder = DataFolder(path)
    with ExitStack() as stack:
        lock = stack.enter_context(folder.locked())
        url, redis = stack.enter_context(own_redis(path / "store"))
        ports = {name: stack.enter_context(reserved_port()) for name in ("service", "gateway")}
        addresses = {f"FLOOR_{name.upper()}": f"{HOST}:{port}" for name, port in ports.items()}
        pids = {"redis": redis}
        for name, port in ports.items():
            program = Program(
                name, [*PYTHON, "roundhouse.bench.floor", name], addresses | {"FLOOR_REDIS": url}
            )
            child = stack.enter_context(_running(program, folder, lock))
            _wait(child, partial(_listens, port))
            pids[name] = child.pid
        yield Target(f"http://{addresses['FLOOR_GATEWAY']}", pids)


@contextmanager
def _running(program: Program, folder: DataFolder, lock: int, grace_seconds: float = 0) -> Iterator[Child]:
    child = Child(program, folder.logs, lock)
    try:
        yield child
    finally:
        child.terminate()
        child.kill(grace_seconds)


def _wait(child: Child, ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + READY_SECONDS
    while not ready():
        if child.ending() or time.monotonic() > deadline:
            raise CannotRun(f"`{child.log.stem}` did not start:\n{child.log_tail()}")
        time.sleep(0.1)


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
        return True
    return False
