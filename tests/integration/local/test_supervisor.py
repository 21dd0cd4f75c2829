"""Supervision, shown on small real programs."""

import os
import signal
import sys
import time

import psutil
import pytest

from roundhouse.local import freezes
from roundhouse.local import supervisor as supervision
from roundhouse.local.child import Program
from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder
from roundhouse_runtime.telemetry import process_tree
from tests.support.waiting import eventually, is_gone


@pytest.fixture
def published():
    return []


@pytest.fixture
def supervisor(tmp_path, published):
    folder = DataFolder(tmp_path / "data")
    with folder.locked() as lock:
        yield supervision.Supervisor(folder.logs, lock, published.append)


@pytest.fixture
def script(tmp_path):
    """A Python program that says it has started by making a file of its name."""

    def program(name, setup=""):
        lines = f"import signal, subprocess, sys, time\n{setup}\nopen({name!r}, 'w')\ntime.sleep(300)"
        return Program(name, [sys.executable, "-c", lines], folder=tmp_path)

    return program


def test_a_killed_worker_is_replaced_and_leaves_no_orphan(supervisor, script, published, tmp_path):
    with supervisor.running([script("worker", "subprocess.Popen(['sleep', '300'])")]):
        eventually((tmp_path / "worker").exists)
        supervisor.supervise(starting=False)
        worker = psutil.Process(published[-1][0]["pid"])
        descendants = worker.children(recursive=True)
        assert "sleep" in [process.name() for process in descendants]

        worker.kill()
        eventually(lambda: supervisor.supervise(starting=False) or published[-1][0]["pid"] != worker.pid)

        assert published[-1][0]["restarts"] == 1
        eventually(lambda: all(map(is_gone, descendants)))


def test_a_program_that_never_starts_is_reported_with_the_end_of_its_log(supervisor, script):
    with (
        pytest.raises(CannotRun, match=r"(?s)market does not start: it exited with status 1.*no bank"),
        supervisor.running([script("market", "sys.exit('no bank')")]),
    ):
        eventually(lambda: supervisor.supervise(starting=True))


def test_a_crash_loop_is_slowed_but_not_given_up(supervisor, caplog):
    with supervisor.running([Program("map", ["false"])]):
        eventually(lambda: supervisor.supervise(starting=False) or len(caplog.messages) == 5)

    assert [message.split("Restarting it ")[1].split(". ")[0] for message in caplog.messages] == [
        *["now"] * 3,
        "in 0.5 s",
        "in 1 s",
    ]


def test_what_started_first_stops_last(supervisor, script, tmp_path):
    def logs_its_exit(name, delay):
        handler = f"time.sleep({delay}), print({name!r}, file=open('order', 'a'), flush=True), sys.exit()"
        return script(name, f"signal.signal(signal.SIGTERM, lambda *_: ({handler}))")

    with supervisor.running([logs_its_exit("redis", 0)]), supervisor.running([logs_its_exit("gateway", 0.2)]):
        eventually(lambda: (tmp_path / "redis").exists() and (tmp_path / "gateway").exists())

    assert (tmp_path / "order").read_text().split() == ["gateway", "redis"]


def test_a_program_that_will_not_stop_is_killed(supervisor, script, published, tmp_path, monkeypatch):
    monkeypatch.setattr(supervision, "STOP_SECONDS", 0.1)
    with supervisor.running([script("deaf", f"signal.signal({signal.SIGTERM:d}, signal.SIG_IGN)")]):
        eventually((tmp_path / "deaf").exists)
        supervisor.supervise(starting=False)

    with pytest.raises(ProcessLookupError):
        os.kill(published[-1][0]["pid"], 0)


@pytest.fixture
def short_timeouts(monkeypatch):
    monkeypatch.setattr(freezes, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(freezes, "STOPPED_CHECKS", 5)
    monkeypatch.setattr(freezes, "SILENT_CHECKS", 25)
    monkeypatch.setattr(process_tree, "RESCAN_SECONDS", 0)


def started(supervisor, published, marker):
    eventually(marker.exists)
    supervisor.supervise(starting=False)
    return psutil.Process(published[-1][0]["pid"])


def replaced(supervisor, published, process):
    return eventually(lambda: supervisor.supervise(starting=False) or published[-1][0]["pid"] != process.pid)


@pytest.mark.parametrize("victim", ["parent", "child"])
def test_a_part_with_a_frozen_process_is_replaced(
    short_timeouts, supervisor, script, published, tmp_path, victim
):
    with supervisor.running([script("bots", "subprocess.Popen(['sleep', '300'])")]):
        part = started(supervisor, published, tmp_path / "bots")
        child = next(each for each in part.children() if each.name() == "sleep")
        (part if victim == "parent" else child).suspend()
        replaced(supervisor, published, part)
        eventually(lambda: is_gone(part) and is_gone(child))


def test_a_frozen_redis_is_resumed_and_never_killed(short_timeouts, supervisor, script, published, tmp_path):
    with supervisor.running([script("redis")]):
        (redis := started(supervisor, published, tmp_path / "redis")).suspend()
        eventually(lambda: redis.status() == psutil.STATUS_STOPPED)
        eventually(lambda: supervisor.supervise(starting=False) or redis.status() != psutil.STATUS_STOPPED)
        assert published[-1] == [{"name": "redis", "pid": redis.pid, "restarts": 0}]
        assert not is_gone(redis)


def test_time_in_which_the_supervisor_slept_too_is_no_freeze(
    short_timeouts, supervisor, script, published, tmp_path
):
    with supervisor.running([script("map")]):
        (part := started(supervisor, published, tmp_path / "map")).suspend()
        supervisor.supervise(starting=False)
        time.sleep(4 * freezes.STOPPED_CHECKS * freezes.CHECK_SECONDS)
        supervisor.supervise(starting=False)
        part.resume()
        assert not is_gone(part)


def test_silence_counts_only_once_the_watchdog_has_started(
    short_timeouts, supervisor, script, published, tmp_path
):
    tick = (
        "import os\npipe = int(os.environ['WATCHDOG_PIPE'].split()[0])\n"
        "signal.signal(signal.SIGUSR1, lambda *_: os.write(pipe, b'.'))"
    )
    with supervisor.running([script("lobby", tick)]):
        part = started(supervisor, published, tmp_path / "lobby")
        for _ in range(freezes.SILENT_CHECKS + 5):
            time.sleep(freezes.CHECK_SECONDS)
            supervisor.supervise(starting=False)
        assert not is_gone(part)
        part.send_signal(signal.SIGUSR1)
        replaced(supervisor, published, part)


def test_a_part_whose_event_loop_hangs_ends_itself_and_says_where(supervisor, script, published, tmp_path):
    hang = """
import asyncio
from roundhouse_runtime.telemetry import watchdog
watchdog.TICK_SECONDS = 0.01
async def serve():
    await asyncio.sleep(0.05)
    time.sleep(300)
asyncio.run(watchdog.watchdog.watching(serve()))
"""
    with supervisor.running([script("market", hang)]):
        eventually(lambda: supervisor.supervise(starting=False) or published[-1][0]["restarts"])
    log = (tmp_path / "data/logs/market.log").read_text()
    assert "The event loop of MainThread has been stuck" in log
    assert "in serve" in log
