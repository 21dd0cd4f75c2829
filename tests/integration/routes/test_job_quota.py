"""Jobs count against their owner for as long as Redis keeps them."""

import uuid

import pytest
from redis import Redis

from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item
from roundhouse_routing.rules.chunks import MAX_POSITIONS
from roundhouse_routing.rules.quota import MAX_STORED, MAX_STORED_PER_PLAYER
from roundhouse_routing.service.jobs import store as job_store
from tests.support.waiting import eventually

SMALL = Chunk(items=[Item()])
LARGE = Chunk(items=[Item()] * MAX_POSITIONS)


@pytest.fixture
def store(redis_url):
    with Redis.from_url(redis_url) as redis:
        yield job_store.JobStore(redis, uuid.uuid4().hex)


def finish(store, player, chunk):
    job = uuid.uuid4().hex
    store.create(job, player, [chunk], None)
    store.save_results(job, 0, SMALL.SerializeToString())
    assert not store.running()


@pytest.mark.parametrize(
    ("chunk", "count"),
    [(SMALL, MAX_STORED_PER_PLAYER.jobs), (LARGE, MAX_STORED_PER_PLAYER.positions // MAX_POSITIONS)],
)
def test_finished_jobs_fill_their_owners_quota_and_nobody_elses(store, chunk, count):
    for _ in range(count):
        finish(store, "anna", chunk)

    with pytest.raises(TooOften, match=r"Try again in 3[56]\d\d s"):
        finish(store, "anna", SMALL)
    finish(store, "ben", chunk)


def test_many_players_together_cannot_fill_redis(store):
    for number in range(MAX_STORED.positions // MAX_POSITIONS):
        finish(store, f"player {number}", LARGE)

    with pytest.raises(Unavailable, match="as many jobs"):
        finish(store, "anna", SMALL)


def test_a_job_stops_counting_when_its_results_expire(store, monkeypatch):
    for _ in range(MAX_STORED_PER_PLAYER.positions // MAX_POSITIONS - 1):
        finish(store, "anna", LARGE)
    monkeypatch.setattr(job_store, "RESULTS_TTL_SECONDS", 1)
    finish(store, "anna", LARGE)

    def has_room():
        try:
            finish(store, "anna", LARGE)
        except TooOften:
            return False
        return True

    assert eventually(has_room, 10)
