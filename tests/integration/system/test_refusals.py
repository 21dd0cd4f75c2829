"""What `up` and `status` say when they cannot do as asked."""

import socket

import pytest

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from tests.support.platform import roundhouse
from tests.support.system import complaint


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        result = roundhouse("up", "--port", port, "--data", tmp_path)
    assert f"Port {port} is already in use" in complaint(result)


def test_a_port_is_taken_even_before_its_gateway_listens(tmp_path):
    with reserved_port() as port:
        result = roundhouse("up", "--port", port, "--data", tmp_path)
    assert f"Port {port} is already in use" in complaint(result)


def test_a_folder_serves_one_platform_at_a_time(platform):
    pids = platform.pids
    result = roundhouse("up", "--port", 0, "--data", platform.data)
    assert f"{platform.data} is locked" in complaint(result)
    assert platform.pids == pids


@pytest.mark.parametrize(
    ("data", "cause"),
    [("file", "is a file"), ("file/games", "Not a directory"), ("x" * 300, "name too long")],
    ids=["file", "under a file", "name too long"],
)
def test_a_folder_that_cannot_be_written_is_named(tmp_path, data, cause):
    (tmp_path / "file").touch()
    said = complaint(roundhouse("up", "--port", 0, "--data", tmp_path / data))
    assert cause in said
    assert str(tmp_path / data) in said


def test_an_outside_redis_that_is_down_is_reported(tmp_path):
    with reserved_port() as port:
        url = f"redis://127.0.0.1:{port}"
        result = roundhouse("up", "--port", 0, "--data", tmp_path, ROUNDHOUSE_REDIS_URL=url)
    assert "Cannot reach the Redis at ROUNDHOUSE_REDIS_URL" in complaint(result)


def test_a_redis_url_that_is_none_is_reported(tmp_path):
    result = roundhouse("up", "--port", 0, "--data", tmp_path, ROUNDHOUSE_REDIS_URL="my redis")
    assert "ROUNDHOUSE_REDIS_URL is not a Redis URL" in complaint(result)


def test_status_does_not_believe_a_list_that_a_dead_platform_left(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.locked():
        pass
    folder.publish({"url": "", "processes": []})
    assert "is not running" in complaint(roundhouse("status", "--data", tmp_path, "--json"))
