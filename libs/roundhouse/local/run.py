"""Runs the platform, from reserving its ports and folder until a signal stops it."""

import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from roundhouse.local import parts
from roundhouse.local.diagnosis import gateway_problem
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import OPERATOR_SECRET, DataFolder, Status
from roundhouse.local.ports import HOST, reserved_port
from roundhouse.local.redis_server import RedisServer, external_redis, managed_redis
from roundhouse.local.salvage import salvage_archive
from roundhouse.local.store_monitor import monitored
from roundhouse.local.supervisor import Supervisor
from roundhouse_runtime.settings import (
    SERVICES,
    Settings,
    SettingsError,
    read_variables,
    unknown_variable_warnings,
)

READY_SECONDS = 180
TICK_SECONDS = 0.05


def run(
    folder: DataFolder,
    announce: Callable[[str, str], None],
    *,
    port: int,
    grpc_port: int,
    routing_workers: int,
) -> None:
    """Serve until told to stop. `announce` gets the gateway's URL and gRPC address once every part serves."""
    _load_settings()
    with ExitStack() as stack:
        lock = stack.enter_context(folder.locked())
        port = stack.enter_context(reserved_port(port))
        grpc_port = stack.enter_context(reserved_port(grpc_port, "--grpc-port"))
        ports = {parts.GATEWAY: port, parts.GATEWAY_GRPC: grpc_port} | {
            name: stack.enter_context(reserved_port()) for name in SERVICES
        }
        url, grpc = f"http://{HOST}:{port}", f"{HOST}:{grpc_port}"
        secret = folder.operator_secret(os.environ.get(OPERATOR_SECRET, "").strip())
        store = _store(folder, stack)
        supervisor = Supervisor(
            folder.logs, lock, lambda live: folder.publish(Status(url=url, grpc=grpc, processes=live))
        )
        loop = _MainLoop(supervisor, folder.logs)

        stack.enter_context(supervisor.running(store.programs))
        if not loop.wait_until_ready(store.trouble):
            return
        stack.enter_context(store.recording())
        salvage_archive(folder.archive_url())
        stack.enter_context(monitored(folder, store.settings(folder.archive_url())))
        programs = parts.programs(store, ports, routing_workers, secret, folder.archive_url())
        stack.enter_context(supervisor.running(programs))
        if not loop.wait_until_ready(lambda: gateway_problem(url)):
            return
        announce(url, grpc)
        loop.run_until_stopped()


class _MainLoop:
    """Supervises the processes until a signal asks for a stop."""

    def __init__(self, supervisor: Supervisor, logs: Path) -> None:
        self._supervisor = supervisor
        self._logs = logs
        self._stopping = False
        signal.signal(signal.SIGINT, self._stop)
        signal.signal(signal.SIGTERM, self._stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it.
            signal.signal(signal.SIGHUP, self._stop)

    def wait_until_ready(self, problem: Callable[[], str | None]) -> bool:
        """Waits until `problem` returns None. False if a stop comes first."""
        deadline = time.monotonic() + READY_SECONDS
        while not self._stopping:
            self._supervisor.supervise(starting=True)
            if (reason := problem()) is None:
                return True
            if time.monotonic() > deadline:
                raise CannotRun(f"Not ready after {READY_SECONDS} s: {reason.rstrip('.')}. See {self._logs}.")
            time.sleep(TICK_SECONDS)
        return False

    def run_until_stopped(self) -> None:
        while not self._stopping:
            self._supervisor.supervise(starting=False)
            time.sleep(TICK_SECONDS)

    def _stop(self, *_: object) -> None:
        self._stopping = True


def _load_settings() -> None:
    """Checks the settings before anything starts, and reads each `NAME_FILE` once for all parts."""
    for warning in unknown_variable_warnings(os.environ):
        logging.getLogger(__name__).warning(warning)
    try:
        given = read_variables(os.environ)
        # These two are checked later, with more specific messages.
        Settings.parse(given | {"ROUNDHOUSE_REDIS_URL": "", OPERATOR_SECRET: ""})
    except SettingsError as error:
        raise CannotRun(str(error)) from None
    os.environ.update(given)
    for name in given:
        os.environ.pop(f"{name}_FILE", None)
    # These are meant for other programs on the host. The parts cannot work with them.
    for name in "PROMETHEUS_MULTIPROC_DIR", "prometheus_multiproc_dir", "NUMBA_DISABLE_JIT":
        os.environ.pop(name, None)


def _store(folder: DataFolder, stack: ExitStack) -> RedisServer:
    if url := os.environ.get("ROUNDHOUSE_REDIS_URL"):
        return external_redis(folder, url)
    # This Redis syncs before it answers and has no replicas, so the parts need not keep asking it.
    os.environ.setdefault("ROUNDHOUSE_REDIS_REPLICAS", "0")
    os.environ.setdefault("ROUNDHOUSE_REDIS_SYNC", "off")
    return managed_redis(folder, stack.enter_context(reserved_port()))
