"""What `status` says when something is wrong."""

import json
import os
import resource
import subprocess

import pytest

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from tests.support.platform import ROUNDHOUSE, environment


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.locked():
        yield folder


def status(folder, *options, room=resource.RLIM_INFINITY):
    def limit():
        if room != resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = [*ROUNDHOUSE, "status", "--data", str(folder.path), *options]
    # Under the limit, Python would leave truncated .pyc files that break every later import.
    variables = environment(PYTHONDONTWRITEBYTECODE="1")
    return subprocess.check_output(command, env=variables, preexec_fn=limit, text=True)


def test_a_dead_process_in_an_outdated_list_is_reported_with_the_full_disk(folder, port):
    with subprocess.Popen(["true"]) as dead:
        pass
    alive = {"name": "gateway", "pid": os.getpid(), "restarts": 0}
    down = {"name": "map", "pid": 0, "restarts": 4, "trouble": "map is not running: it exited with status 1."}
    processes = [{"name": "redis", "pid": dead.pid, "restarts": 0}, alive, down]
    folder.publish({"url": f"http://127.0.0.1:{port}", "grpc": "", "processes": processes})

    found = json.loads(status(folder, "--json", room=1000))

    assert found["processes"] == [alive]
    assert found["problems"][0].startswith("The disk is full")
    assert found["problems"][1:3] == [down["trouble"], "redis is not running."]
    assert "redis is not running." in status(folder)


@pytest.fixture
def port():
    with reserved_port() as port:
        yield port


def test_the_list_is_kept_up_when_no_file_can_be_made(folder):
    folder.publish({"url": "", "grpc": "", "processes": []})
    (folder.path / "roundhouse.status.new").mkdir()
    folder.publish(
        {"url": "", "grpc": "", "processes": [redis := {"name": "redis", "pid": 7, "restarts": 1}]}
    )
    assert folder.status()["processes"] == [redis]
