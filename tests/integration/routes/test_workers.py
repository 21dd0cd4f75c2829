"""Both callers of the workers, with a real Redis and a real worker. Only a worker writes to the cache."""

import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from itertools import combinations

import pytest
from redis import Redis

from roundhouse.local.ports import reserved_port
from roundhouse_kernel.json_codec import from_document
from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules import local_search
from roundhouse_operations.service.route_client import RouteClient
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_proto.routes.v1.jobs_pb2 import Result
from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_rail.layout import Token
from roundhouse_rail.registry import rail_title
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_rail.state import State
from roundhouse_routing.rules.kinds import GRAPH
from roundhouse_routing.service.finder import RouteFinder
from roundhouse_runtime.heartbeat import heartbeat_key
from roundhouse_runtime.settings import Settings
from tests.support.platform import environment
from tests.support.routes.boards import NO_RUN, dense_board, example_graph, small_board
from tests.support.waiting import eventually

RUN = [Route(train="2", hexes=["G7", "E7", "D8"], revenue=50)]


class Callers:
    """A key prefix of its own, and both callers on it."""

    def __init__(self, redis_url):
        self.prefix = uuid.uuid4().hex
        self.variables = {"ROUNDHOUSE_REDIS_URL": redis_url, "ROUNDHOUSE_PREFIX": self.prefix}
        self.redis = Redis.from_url(redis_url)
        self.finder = RouteFinder(Settings.from_environment(self.variables))
        self.client = RouteClient(Settings.from_environment(self.variables))

    def cached(self):
        return set(self.redis.keys(f"{self.prefix}:runs:*"))

    @contextmanager
    def worker(self):
        command = [sys.executable, "-m", "roundhouse_routing"]
        with subprocess.Popen(command, env=environment(**self.variables)) as process:
            try:
                eventually(lambda: self.redis.exists(heartbeat_key(self.prefix, "routing")))
                yield process
            finally:
                process.kill()

    def close(self):
        self.finder.close()
        self.client.close()
        self.redis.close()


@pytest.fixture(scope="module")
def with_worker(redis_url):
    with closing(Callers(redis_url)) as callers, callers.worker():
        yield callers


@pytest.fixture
def state():
    state = State.of(rail_title("1882"), 2)
    state.turn.corporation = "CPR"
    state.update_corporation(state.operator.id, trains=("2",))
    state.layout = (
        state.layout.with_tile("E7", "8", 4).with_tile("G7", "57", 0).with_tokens([Token("CPR", "G7", 0, 0)])
    )
    return state


def test_a_workers_proven_answer_is_kept_for_a_time_under_any_name(with_worker):
    position, before = Position.from_json(small_board(1)), with_worker.cached()
    assert with_worker.finder.answer(position) == solve(position).message()

    # A worker answers first, and keeps the answer afterwards.
    (key,) = eventually(lambda: with_worker.cached() - before)
    assert 0 < with_worker.redis.ttl(key) <= 3600
    with_worker.redis.set(key, Answer(revenue=1882).SerializeToString())
    again = position._replace(name="again", tokens=position.tokens[::-1])
    assert with_worker.finder.answer(again) == Answer(name="again", revenue=1882)


def test_a_graphs_answer_is_kept_under_any_labels_and_any_order_of_its_maps(with_worker):
    def answer(trains, **labels):
        graph = example_graph() | labels
        graph["stops"][0]["length_by_train"] = dict.fromkeys(trains, 1)
        return with_worker.finder.answer_on_map(GRAPH, from_document(graph, Graph()))

    trains, before = [train["name"] for train in example_graph()["trains"]], with_worker.cached()
    first = answer(trains, name="first", best=1)
    assert (first.name, first.revenue) == ("first", 130)

    (key,) = eventually(lambda: with_worker.cached() - before)
    with_worker.redis.set(key, Result(graph_answer=GraphAnswer(revenue=1882)).SerializeToString())
    assert answer(trains[::-1], name="again", played=2, at_least=3) == GraphAnswer(name="again", revenue=1882)


def test_a_graph_with_no_run_is_refused_with_and_without_a_worker(with_worker, redis_url):
    graph = from_document(NO_RUN, Graph())
    with closing(Callers(redis_url)) as without_worker:
        for callers in with_worker, without_worker:
            with pytest.raises(Refusal) as refused:
                callers.finder.answer_on_map(GRAPH, graph)
            assert refused.value.code == "graph_no_run"


def test_neither_a_graphs_unproven_answer_nor_a_refusal_is_kept(with_worker):
    stops = [{"id": str(n), "revenue": 10 + n, "station": True} for n in range(24)]
    segments = [{"ends": [str(a), str(b)], "revenue": a * b % 17} for a, b in combinations(range(24), 2)]
    hard = {"stops": stops, "segments": segments, "trains": [{}] * 4, "time_limit_ms": 1}
    before = with_worker.cached()
    assert not with_worker.finder.answer_on_map(GRAPH, from_document(hard, Graph())).optimal
    with pytest.raises(Refusal):
        with_worker.finder.answer_on_map(GRAPH, from_document(NO_RUN, Graph()))

    # The worker is done with those by the time that it keeps the next answer.
    solvable = from_document(NO_RUN | {"pinned": []}, Graph())
    (key,) = eventually(
        lambda: with_worker.finder.answer_on_map(GRAPH, solvable) and with_worker.cached() - before
    )
    assert Result.FromString(with_worker.redis.get(key)).graph_answer.optimal


def test_a_search_started_early_is_there_before_it_is_asked_for(with_worker, state):
    before = with_worker.cached()
    with_worker.client.prefetch(state)
    (key,) = eventually(lambda: with_worker.cached() - before)
    assert Answer.FromString(with_worker.redis.get(key)).revenue == 50
    assert with_worker.client.find_run(state) == RUN

    with_worker.redis.set(key, Answer(revenue=1882).SerializeToString())
    assert with_worker.client.find_run(state) == []
    assert with_worker.finder.answer(Position.from_state(state)).revenue == 1882


def test_an_answer_cut_short_is_not_kept(with_worker):
    before = with_worker.cached()
    answer = with_worker.finder.answer(Position.from_json(dense_board("DDDD", choices=200)))
    assert answer.routes
    assert not answer.optimal
    # The worker is done with that answer by the time that it keeps the next. On a busy machine its
    # heartbeat may lapse, and the finder then searches by itself, so the question is repeated.
    small = Position.from_json(small_board(2))
    (key,) = eventually(lambda: with_worker.finder.answer(small) and with_worker.cached() - before)
    assert Answer.FromString(with_worker.redis.get(key)).optimal


def test_operations_searches_by_itself_before_a_worker_starts_and_after_it_is_killed(redis_url, state):
    with closing(Callers(redis_url)) as callers:
        assert callers.client.find_run(state) == RUN
        with callers.worker() as worker:
            worker.kill()
            worker.wait()
            assert callers.client.find_run(state) == RUN
        assert not callers.cached()


def test_operations_searches_by_itself_while_redis_is_down(state):
    with reserved_port() as port, closing(Callers(f"redis://127.0.0.1:{port}")) as callers:
        callers.client.prefetch(state)
        assert callers.client.find_run(state) == RUN


def test_the_in_process_engine_finds_the_same_run(state):
    assert local_search.find_run(state) == RUN
