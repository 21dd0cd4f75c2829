"""Jobs count against their owner for as long as Redis keeps them."""

import uuid

import pytest

from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item, Result
from roundhouse_routing.rules.chunks import SplitFile
from roundhouse_routing.rules.quota import BYTES_PER_POSITION, MAX_STORED, MAX_STORED_PER_PLAYER
from roundhouse_routing.rules.uploads import MAX_POSITIONS
from roundhouse_routing.service.jobs import store as job_store
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from tests.support.waiting import eventually

SMALL = Chunk(items=[Item()])
LARGE = Chunk(items=[Item()] * MAX_POSITIONS)


@pytest.fixture
def store(redis_url):
    with BlockingRedisClient(redis_url, 10) as redis:
        yield job_store.JobStore(redis, uuid.uuid4().hex)


def finish(store, player, chunk):
    job = uuid.uuid4().hex
    store.create(job, player, SplitFile([chunk], 0), None)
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


def test_a_job_counts_by_its_file_while_it_runs_and_by_its_results_afterwards(store):
    room = MAX_STORED_PER_PLAYER.positions
    store.create("large", "anna", SplitFile([SMALL], room * BYTES_PER_POSITION), None)
    with pytest.raises(TooOften):
        store.require_room("anna", 1)

    solved = Chunk(items=[Item(result=Result(place="x" * 99 * BYTES_PER_POSITION))])
    store.save_results("large", 0, solved.SerializeToString())

    store.require_room("anna", room - 100)
    with pytest.raises(TooOften):
        store.require_room("anna", room - 99)


def test_pages_span_chunks_of_any_size_and_end_early_when_results_are_large(store):
    results = [Result(number=number, place="x" * (job_store.PAGE_BYTES // 3)) for number in range(1, 8)]
    parts = results[:1], results[1:5], results[5:]
    chunks = [Chunk(items=[Item(result=result) for result in part]) for part in parts]
    store.create("job", "anna", SplitFile(chunks, 0), None)
    for number, chunk in enumerate(chunks):
        store.save_results("job", number, chunk.SerializeToString())

    pages = [store.page(store.job("job", "anna"), after, 500) for after in (0, 1, 4, 5, 7)]

    assert [[result.number for result in page.results] for page in pages] == [
        [1, 2, 3],
        [2, 3, 4],
        [5, 6, 7],
        [6, 7],
        [],
    ]
    assert [page.has_more for page in pages] == [True, True, False, False, False]
