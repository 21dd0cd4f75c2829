"""Jobs count against their owner for as long as Redis keeps them."""

import uuid

import pytest
from redis import Redis

from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_operations.service.jobs import store as ledgers
from roundhouse_operations.service.jobs.chunks import MOST_POSITIONS
from roundhouse_operations.service.jobs.quota import KEPT_A_PLAYER, KEPT_IN_ALL
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item
from tests.support.waiting import eventually

SMALL = Chunk(items=[Item()])
LARGE = Chunk(items=[Item()] * MOST_POSITIONS)


@pytest.fixture
def ledger(redis_url):
    with Redis.from_url(redis_url) as redis:
        yield ledgers.JobStore(redis, uuid.uuid4().hex)


def finish(ledger, player, chunk):
    job = uuid.uuid4().hex
    ledger.create(job, player, [chunk], None)
    ledger.record(job, 0, SMALL.SerializeToString())
    assert not ledger.running()


@pytest.mark.parametrize(
    ("chunk", "count"), [(SMALL, KEPT_A_PLAYER.jobs), (LARGE, KEPT_A_PLAYER.positions // MOST_POSITIONS)]
)
def test_finished_jobs_fill_their_owners_quota_and_nobody_elses(ledger, chunk, count):
    for _ in range(count):
        finish(ledger, "anna", chunk)

    with pytest.raises(TooOften, match=r"Try again in 3[56]\d\d s"):
        finish(ledger, "anna", SMALL)
    finish(ledger, "ben", chunk)


def test_many_players_together_cannot_fill_redis(ledger):
    for number in range(KEPT_IN_ALL.positions // MOST_POSITIONS):
        finish(ledger, f"player {number}", LARGE)

    with pytest.raises(Unavailable, match="as many jobs"):
        finish(ledger, "anna", SMALL)


def test_a_job_stops_counting_when_its_results_expire(ledger, monkeypatch):
    for _ in range(KEPT_A_PLAYER.positions // MOST_POSITIONS - 1):
        finish(ledger, "anna", LARGE)
    monkeypatch.setattr(ledgers, "KEPT_SECONDS", 1)
    finish(ledger, "anna", LARGE)

    def has_room():
        try:
            finish(ledger, "anna", LARGE)
        except TooOften:
            return False
        return True

    assert eventually(has_room, 10)
