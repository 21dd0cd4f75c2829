"""The Redis that `up` starts, or is given."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from redis import AuthenticationError, Redis

from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder
from roundhouse.local.programs import REDIS, find
from roundhouse.local.redis_server import external_redis
from tests.support.redis_server import running_redis


def test_our_redis_syncs_every_write_never_evicts_and_stays_on_loopback(redis_url):
    wanted = {
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "bind": "127.0.0.1",
    }
    assert Redis.from_url(redis_url).config_get(*wanted) == wanted


def test_our_redis_wants_a_password(redis_url):
    with pytest.raises(AuthenticationError):
        Redis.from_url(f"redis://127.0.0.1:{urlsplit(redis_url).port}").ping()


def test_a_write_cut_short_by_a_crash_costs_no_earlier_one(tmp_path):
    with running_redis(tmp_path) as url:
        Redis.from_url(url).set("game", "kept")
    (log,) = tmp_path.rglob("*.incr.aof")
    with log.open("ab") as file:
        file.write(b"*3\r\n$3\r\nSET\r\n$4\r\ngame\r\n$4\r\nlo")

    with running_redis(tmp_path) as url:
        assert Redis.from_url(url).get("game") == b"kept"


def test_a_data_folder_is_private(tmp_path):
    tmp_path.chmod(0o755)
    with DataFolder(tmp_path).locked():
        assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_in_a_folder_with_other_uses_only_our_files_are_made_private(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    with running_redis(tmp_path):
        ours = [path for path in tmp_path.iterdir() if path.name != "notes.txt"]
        assert {path.stat().st_mode & 0o077 for path in ours} == {0}
        assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_on_an_outside_redis_each_folder_keeps_a_prefix_of_its_own(redis_url, tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    first, second, again = (external_redis(DataFolder(path), redis_url).prefix for path in (one, other, one))
    assert first == again != second


def test_an_outside_redis_that_evicts_is_refused(tmp_path):
    with running_redis(tmp_path) as url:
        Redis.from_url(url).config_set("maxmemory-policy", "allkeys-lru")
        with pytest.raises(CannotRun, match="maxmemory-policy is allkeys-lru"):
            external_redis(DataFolder(tmp_path), url)


def test_a_wrong_password_is_reported_and_not_repeated(redis_url, tmp_path):
    with pytest.raises(CannotRun, match=r"Cannot reach.*password") as refusal:
        external_redis(DataFolder(tmp_path), f"redis://:hunter2@127.0.0.1:{urlsplit(redis_url).port}")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(("version", "taken"), [("6.0.16", False), ("7.0.15", True)])
def test_the_redis_on_path_is_taken_if_it_is_new_enough(tmp_path, monkeypatch, version, taken):
    program = tmp_path / "redis-server"
    program.write_text(f"#!/bin/sh\necho Redis server v={version}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert (find(REDIS) == program) == taken


def test_a_redis_that_cannot_be_installed_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path / "file"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    with pytest.raises(CannotRun, match=r"(?s)could not be installed.*Not a directory.*ROUNDHOUSE_REDIS_URL"):
        find(REDIS)


@pytest.mark.long
def test_two_first_runs_at_once_install_one_redis(tmp_path):
    find = "from roundhouse.local.programs import REDIS, find; print(find(REDIS))"
    bare = {**os.environ, "PATH": str(tmp_path), "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    runs = [subprocess.Popen([sys.executable, "-c", find], env=bare, stdout=subprocess.PIPE) for _ in "ab"]

    (program,) = {run.communicate()[0].decode().strip() for run in runs}

    assert [run.returncode for run in runs] == [0, 0]
    assert program.startswith(str(tmp_path))
    assert subprocess.check_output([program, "--version"]).startswith(b"Redis server")
