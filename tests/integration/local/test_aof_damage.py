"""A data folder's Redis files, damaged in every way, against a real Redis."""

import os
import shutil
import signal
from contextlib import contextmanager

import pytest
from redis import Redis

from roundhouse.local import aof
from roundhouse.local.aof_check import Damaged, RedisFiles
from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from roundhouse.local.redis_server import managed_redis
from roundhouse.local.supervisor import Supervisor
from tests.support.redis_server import running_redis
from tests.support.waiting import eventually

KEY = "roundhouse:{p0}:log:game:one"


@contextmanager
def served(path):
    """As `up` runs it. Yields a client and the supervisor."""
    folder = DataFolder(path)
    with folder.locked() as lock, reserved_port() as port:
        store, supervisor = managed_redis(folder, port), Supervisor(folder.logs, lock, lambda _: None)
        with supervisor.running(store.programs), Redis.from_url(store.url) as redis:
            eventually(lambda: supervisor.supervise(starting=True) or store.trouble() is None)
            with store.recording():
                yield redis, supervisor


def play(redis, moves=20):
    for _ in range(moves):
        redis.eval("redis.call('RPUSH', KEYS[1], 'move') redis.call('INCR', 'other')", 1, KEY)


def rewrite(redis):
    redis.bgrewriteaof()
    eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])


def only(path, pattern):
    (found,) = (path / "redis" / aof.FOLDER).glob(pattern)
    return found


def snapshot(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def cut_in_half(data, _):
    os.truncate(only(data, "*.incr.aof"), only(data, "*.incr.aof").stat().st_size // 2 + 1)


def cut_the_last_write(data, _):
    os.truncate(only(data, "*.incr.aof"), only(data, "*.incr.aof").read_bytes().rindex(b"*1\r\n$5\r\nMULTI"))


def change_a_byte(data, _):
    only(data, "*.incr.aof").write_bytes(only(data, "*.incr.aof").read_bytes().replace(b"move", b"mole", 1))


def put_back_an_older_copy(data, older):
    shutil.rmtree(data / "redis")
    shutil.copytree(older, data / "redis")


def deleting(pattern):
    return lambda data, _: only(data, pattern).unlink()


DAMAGE = {
    "cut in half": (cut_in_half, "was cut short", 29),
    "cut between writes": (cut_the_last_write, "was cut short", 39),
    "changed": (change_a_byte, "is corrupt", 40),
    "older copy": (put_back_an_older_copy, "older copy", 10),
    "no manifest": (deleting("*.manifest"), "manifest .* is missing", 40),
    "empty manifest": (lambda data, _: only(data, "*.manifest").write_text(""), "manifest .* corrupt", 40),
    "no base": (deleting("*.base.aof"), "base.aof is missing", 0),
    "empty base": (lambda data, _: only(data, "*.base.aof").write_text(""), "base.aof was cut short", 0),
    "no increments": (deleting("*.incr.aof"), "incr.aof is missing", 20),
    "no folder": (lambda data, _: shutil.rmtree(data / "redis"), "files in .* are missing", 0),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with 20 moves in its base file and 20 after it, and a copy of its Redis after 10."""
    data, older = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("older") / "redis"
    with served(data) as (redis, _):
        play(redis, 10)
        shutil.copytree(data / "redis", older)
        play(redis, 10)
        rewrite(redis)
        play(redis)
    return data, older


@pytest.fixture
def data(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "data")


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_refused_untouched_until_it_is_accepted(data, played, kind):
    damage, cause, surviving = DAMAGE[kind]
    damage(data, played[1])
    before = snapshot(data)
    with pytest.raises(Damaged, match=f"(?s){cause}.*roundhouse restore.*accept-loss"), served(data):
        pass
    assert snapshot(data) == before

    RedisFiles(DataFolder(data)).repair()
    with served(data) as (redis, _):
        assert redis.llen(KEY) == surviving
        play(redis, 1)
    with served(data) as (redis, _):
        assert redis.llen(KEY) > surviving


@pytest.mark.parametrize("kind", ["cut in half", "cut between writes", "no manifest", "no base"])
def test_a_folder_with_no_checksums_opens_whole_and_its_damage_is_refused(data, kind):
    (data / "redis.checksums").unlink()
    with running_redis(data) as url:
        assert Redis.from_url(url).llen(KEY) == 40
    if "cut" in kind and "endoffset" not in only(data, "*.manifest").read_text():
        pytest.skip("only Redis 8 notes how much a file held")
    damage, cause, _ = DAMAGE[kind]
    damage(data, None)
    with pytest.raises(Damaged, match=cause), served(data):
        pass


def test_a_folder_with_no_checksums_and_a_crash_in_its_past_opens_whole(data):
    (data / "redis.checksums").unlink()
    with running_redis(data) as url:
        os.kill(Redis.from_url(url).info()["process_id"], signal.SIGKILL)
    for _ in range(2):
        with running_redis(data) as url:
            assert Redis.from_url(url).llen(KEY) == 40


def test_a_torn_last_write_heals(data):
    with only(data, "*.incr.aof").open("ab") as file:
        file.write(f"*1\r\n$5\r\nMULTI\r\n*3\r\n$5\r\nRPUSH\r\n${len(KEY)}\r\n{KEY}\r\n$4\r\nmo".encode())
    for moves in 40, 41:
        with served(data) as (redis, _):
            assert redis.llen(KEY) == moves
            play(redis, 1)


def test_a_torn_heartbeat_is_no_damage(data):
    with served(data) as (redis, _):
        redis.set("roundhouse:heartbeat:bots", 1)
    os.truncate(only(data, "*.incr.aof"), only(data, "*.incr.aof").stat().st_size - 5)
    with served(data) as (redis, _):
        assert redis.llen(KEY) == 40


def test_a_redis_that_was_killed_is_not_restarted_on_a_cut_file(data):
    files = RedisFiles(DataFolder(data))
    with served(data) as (redis, supervisor):
        play(redis, 1)
        log = only(data, "*.incr.aof")
        eventually(lambda: files.recorded()[log.name].size == log.stat().st_size)
        os.kill(redis.info()["process_id"], signal.SIGKILL)
        cut_the_last_write(data, None)
        with pytest.raises(Damaged, match="was cut short"):
            eventually(lambda: supervisor.supervise(starting=False), 10)


@pytest.mark.parametrize("kind", ["cut in half", "no manifest"])
def test_files_damaged_under_a_running_redis_are_written_anew(data, kind):
    files = RedisFiles(DataFolder(data))
    with served(data):
        DAMAGE[kind][0](data, None)
        eventually(lambda: "appendonly.aof.3.base.aof" in files.recorded())
    with served(data) as (redis, _):
        assert redis.llen(KEY) == 40
