"""Operations' finder, with a real Redis and a real worker. Only a worker writes to the cache."""

import subprocess
import sys
import uuid
from contextlib import closing, contextmanager

import pytest
from redis import Redis

from roundhouse.local.ports import reserved_port
from roundhouse_eventstore.keys import Keys
from roundhouse_operations.rules import local_search
from roundhouse_operations.service.finder import RouteFinder
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_rail.layout import PRINTED, Token
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_rail.state import State
from roundhouse_runtime.settings import Settings
from tests.support.platform import environment
from tests.support.routes.boards import dense_board, small_board
from tests.support.waiting import eventually

RUN = [Route(train="2", hexes=["G7", "E7", "D8"], revenue=50)]


class Site:
    """A key prefix of its own, and a finder on it."""

    def __init__(self, redis_url):
        self.prefix = uuid.uuid4().hex
        self.variables = {"ROUNDHOUSE_REDIS_URL": redis_url, "ROUNDHOUSE_PREFIX": self.prefix}
        self.redis = Redis.from_url(redis_url)
        self.finder = RouteFinder(Settings.from_environment(self.variables))

    def cached(self):
        return set(self.redis.keys(f"{self.prefix}:runs:*"))

    @contextmanager
    def worker(self):
        command = [sys.executable, "-m", "roundhouse_routing"]
        with subprocess.Popen(command, env=environment(**self.variables)) as process:
            try:
                eventually(lambda: self.redis.exists(Keys(self.prefix).heartbeat("routing")))
                yield process
            finally:
                process.kill()

    def close(self):
        self.finder.close()
        self.redis.close()


@pytest.fixture(scope="module")
def staffed(redis_url):
    with closing(Site(redis_url)) as site, site.worker():
        yield site


@pytest.fixture
def state():
    state = State()
    state.turn.corporation = "CPR"
    state.amend(state.operator.id, trains=("2",))
    state.layout = (
        PRINTED.with_tile("E7", "8", 4).with_tile("G7", "57", 0).with_tokens([Token("CPR", "G7", 0, 0)])
    )
    return state


def test_a_workers_proven_answer_is_kept_for_a_time_under_any_name(staffed):
    position, before = Position.from_json(small_board(1)), staffed.cached()
    assert staffed.finder.answer(position) == solve(position).message()

    # A worker answers first, and keeps the answer afterwards.
    (key,) = eventually(lambda: staffed.cached() - before)
    assert 0 < staffed.redis.ttl(key) <= 3600
    staffed.redis.set(key, Answer(revenue=1882).SerializeToString())
    again = position._replace(name="again", tokens=position.tokens[::-1])
    assert staffed.finder.answer(again) == Answer(name="again", revenue=1882)


def test_a_search_started_early_is_there_before_it_is_asked_for(staffed, state):
    before = staffed.cached()
    staffed.finder.start_search(state)
    (key,) = eventually(lambda: staffed.cached() - before)
    assert Answer.FromString(staffed.redis.get(key)).revenue == 50
    assert staffed.finder.find_run(state) == RUN


def test_an_answer_cut_short_is_not_kept(staffed):
    before = staffed.cached()
    answer = staffed.finder.answer(Position.from_json(dense_board("DDDD", choices=200)))
    assert answer.routes
    assert not answer.optimal
    # The worker is done with that answer by the time that it keeps the next.
    staffed.finder.answer(Position.from_json(small_board(2)))
    (key,) = eventually(lambda: staffed.cached() - before)
    assert Answer.FromString(staffed.redis.get(key)).optimal


def test_operations_searches_by_itself_before_a_worker_starts_and_after_it_is_killed(redis_url, state):
    with closing(Site(redis_url)) as site:
        assert site.finder.find_run(state) == RUN
        with site.worker() as worker:
            worker.kill()
            worker.wait()
            assert site.finder.find_run(state) == RUN
        assert not site.cached()


def test_operations_searches_by_itself_while_redis_is_down(state):
    with reserved_port() as port, closing(Site(f"redis://127.0.0.1:{port}")) as site:
        site.finder.start_search(state)
        assert site.finder.find_run(state) == RUN


def test_the_in_process_engine_finds_the_same_run(state):
    assert local_search.find_run(state) == RUN
