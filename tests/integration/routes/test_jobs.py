"""Route jobs, through a running platform."""

import gzip
import json
import os
import signal
from contextlib import closing

import httpx
import psutil
import pytest
from redis import Redis

from roundhouse import best_run_on_graph, best_run_on_hexes
from roundhouse.client import Client, Refused
from roundhouse_proto.routes.v1.jobs_pb2 import (
    JOB_STATUS_CANCELLED,
    JOB_STATUS_FINISHED,
    JOB_STATUS_RUNNING,
    Chunk,
    Item,
    Result,
)
from roundhouse_proto.routes.v1.routes_pb2 import Answer, FindRunRequest
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_routing.redis_names import JobKeys
from roundhouse_routing.service.finder import LIVE, RouteFinder
from roundhouse_runtime.settings import Settings
from tests.support.paths import ROOT
from tests.support.platform import Platform
from tests.support.routes.boards import GRAPH, SHORT_LINE, dense_board, example_graph, small_board
from tests.support.waiting import eventually, is_gone

JOBS = "/v1/routes/jobs"
ENDLESS = dense_board("DDDDDDDD", choices=200)
"""No search proves it, so each takes all the time that it is given."""


def lines(positions):
    return "\n".join(map(json.dumps, positions)).encode()


@pytest.fixture
def client(platform):
    with Client(platform.url) as client:
        yield client


@pytest.fixture
def http(client):
    headers = {"Authorization": f"Bearer {client.token}"}
    with httpx.Client(base_url=client.url, headers=headers, trust_env=False, timeout=60) as http:
        yield http


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("jobs")) as platform:
        yield platform


def settings_of(platform):
    return Settings.from_environment(psutil.Process(platform.pids["routing"]).environ())


def wait_until_a_worker_has_a_chunk(platform, job):
    """Only a worker renews a lease, which moves the time at which it expires."""
    settings = settings_of(platform)
    lease = f"{settings.prefix}:{{jobs}}:lease:{job}:0"
    with Redis.from_url(settings.redis_url) as redis:
        eventually(lambda: redis.exists(lease))
        first = redis.pexpiretime(lease)
        eventually(lambda: 0 < redis.pexpiretime(lease) != first)


@pytest.mark.parametrize("write", [lines, lambda boards: json.dumps(boards, indent=1).encode("utf-16")])
def test_a_job_answers_every_position_in_the_order_of_the_file(client, write):
    boards = [small_board(seed % 20) | {"name": f"board {seed}"} for seed in range(600)]
    job = client.create_route_job(write(boards))

    answers = [result.answer for result in client.route_results(job.id)]

    assert answers == [solve(Position.from_json(board)).message() for board in boards]
    job = client.route_job(job.id)
    assert (job.status, job.total, job.done, job.failed) == (JOB_STATUS_FINISHED, 600, 600, 0)
    assert 0 < job.expires_in <= 3600


def test_a_bad_line_gets_its_own_error_and_the_others_their_answers(client):
    bad = [SHORT_LINE | {"tiles": {"G7": "57/9"}}, SHORT_LINE | {"trains": 2}]
    job = client.create_route_job(lines([SHORT_LINE, *bad]) + b"\n\n{oops\n" + lines([SHORT_LINE]))

    first, rotation, trains, broken, last = client.route_results(job.id)

    assert first.answer.revenue == last.answer.revenue == 50
    assert (rotation.place, rotation.error.detail.split(":")[0]) == ("line 2", "tiles.G7")
    assert (trains.place, trains.error.detail.split(":")[0]) == ("line 3", "trains")
    assert (broken.place, broken.error.code) == ("line 5", "position_not_json")
    assert client.route_job(job.id).failed == 3


def test_a_job_takes_graphs_and_hex_maps_among_its_positions(client):
    hex_map = json.loads((ROOT / "docs" / "hex-map-example.json").read_text())
    bad = lines([GRAPH | {"trains": [{"length": -1}]}]) + b'\n{"stops": [], "stops": []}'
    job = client.create_route_job(gzip.compress(lines([example_graph(), SHORT_LINE, hex_map]) + b"\n" + bad))

    graph, position, hexes, length, repeat = client.route_results(job.id)

    assert graph.graph_answer == best_run_on_graph(example_graph())
    assert position.answer.revenue == 50
    assert hexes.hex_answer == best_run_on_hexes(hex_map)
    assert (length.place, "trains[0].length" in length.error.detail) == ("line 4", True)
    assert (repeat.place, repeat.error.code) == ("line 5", "position_repeats_field")
    job = client.route_job(job.id)
    assert (job.status, job.total, job.done, job.failed) == (JOB_STATUS_FINISHED, 5, 5, 2)


def test_the_client_packs_a_file_that_is_too_large_to_upload_as_it_is(client):
    padded = [json.dumps(GRAPH | {"name": str(n)}).replace(":", ":" + " " * 2**15) for n in range(50)]
    file = "\n".join([*padded, "{oops", json.dumps(GRAPH | {"name": "x" * 2**20})]).encode() + b"\n\xff"
    assert len(file) > 2**24

    results = list(client.route_results(client.create_route_job(file).id))

    assert [result.graph_answer.name for result in results[:50]] == [str(n) for n in range(50)]
    assert [(result.place, result.error.code) for result in results[50:]] == [
        ("line 51", "position_not_json"),
        ("line 52", "entry_too_large"),
        ("line 53", "position_not_utf8"),
    ]


def test_a_job_that_the_previous_release_stored_is_finished_and_read(client, platform):
    settings, position = settings_of(platform), json.dumps(SHORT_LINE)
    keys, items = (
        JobKeys(settings.prefix),
        [Item(position=position, result=Result(number=n)) for n in range(1, 131)],
    )
    with Redis.from_url(settings.redis_url) as redis:
        owner = redis.hget(keys.job(client.create_route_job(position.encode()).id), "owner")
        redis.hset(keys.job("old"), mapping={"owner": owner, "status": JOB_STATUS_RUNNING, "total": 130})
        for number, part in enumerate([items[:128], items[128:]]):
            redis.hset(keys.unsolved("old"), number, Chunk(items=part).SerializeToString())
        redis.hset(keys.running, "old", owner)

    assert [result.answer.revenue for result in client.route_results("old")] == [50] * 130
    assert [result.number for result in client.route_results("old", after=128)] == [129, 130]


@pytest.mark.parametrize(
    ("after", "limit", "numbers", "has_more"),
    [(0, 2, [1, 2], True), (127, 2, [128, 129], True), (138, 2, [139, 140], False), (999, 5, [], False)],
)
def test_results_come_in_pages(client, http, after, limit, numbers, has_more):
    job = client.create_route_job(lines([SHORT_LINE] * 140)).id
    list(client.route_results(job))

    page = http.get(f"{JOBS}/{job}/results", params={"after": after, "limit": limit}).json()

    assert ([result["number"] for result in page["results"]], page["has_more"]) == (numbers, has_more)


def test_a_repeat_under_one_key_gets_the_same_job_and_another_file_is_refused(http):
    def post(count):
        return http.post(JOBS, content=lines([SHORT_LINE] * count), headers={"Idempotency-Key": "k"})

    first, again, other = post(2), post(2), post(3)

    assert (first.status_code, first.json()["id"]) == (201, again.json()["id"])
    assert (other.status_code, other.json()["code"]) == (422, "idempotency_key_reused")


def test_only_its_owner_sees_a_job(client, platform):
    job = client.create_route_job(lines([SHORT_LINE])).id
    with Client(platform.url) as other:
        for attempt in other.route_job, other.cancel_route_job, lambda job: list(other.route_results(job)):
            with pytest.raises(Refused) as refused:
                attempt(job)
            assert refused.value.status == 404
    assert httpx.get(f"{platform.url}{JOBS}/{job}", trust_env=False).status_code == 401


@pytest.mark.parametrize(
    ("line", "count", "code"),
    [
        (b"\n", 1, "no_positions"),
        (b"{}\n", 20_001, "too_many_positions"),
        (b" ", 2**24 + 1, "body_too_large"),
    ],
)
def test_a_file_outside_the_limits_is_refused(http, line, count, code):
    assert http.post(JOBS, content=line * count).json()["code"] == code


@pytest.mark.parametrize(("mebibytes", "code"), [(17, "job_not_lines"), (10_000, "file_too_large")])
def test_a_gzip_file_is_unpacked_only_within_the_limits(http, mebibytes, code):
    file = gzip.compress(b"[" * 2**20) * mebibytes

    assert http.post(JOBS, content=file).json()["code"] == code


def test_a_player_may_run_four_jobs_and_cancelling_them_frees_the_worker(client, http):
    jobs = [client.create_route_job(lines([ENDLESS | {"time_limit_ms": 200}] * 320)).id for _ in range(4)]
    refused = http.post(JOBS, content=lines([SHORT_LINE]))
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    assert refused.json()["code"] == "too_many_jobs"

    assert {client.cancel_route_job(job).status for job in jobs} == {JOB_STATUS_CANCELLED}

    short = client.create_route_job(lines([SHORT_LINE])).id
    assert [result.answer.revenue for result in client.route_results(short)] == [50]
    assert client.cancel_route_job(short).status == JOB_STATUS_FINISHED
    assert len(list(client.route_results(jobs[0]))) == client.route_job(jobs[0]).done < 320


def test_a_worker_that_is_deep_in_a_job_still_takes_a_live_search(own):
    with Client(own.url) as client, closing(RouteFinder(settings_of(own))) as finder:
        job = client.create_route_job(lines([ENDLESS | {"time_limit_ms": 1000}] * 64)).id
        wait_until_a_worker_has_a_chunk(own, job)
        request = FindRunRequest(position=Position.from_json(SHORT_LINE).message())

        answer = finder.ask(
            request,
            Answer,
            LIVE._replace(timeout=10),
            fallback=lambda: pytest.fail("the worker had no room"),
        )

        assert answer.revenue == 50
        assert client.cancel_route_job(job).done == 0


@pytest.mark.parametrize("part", ["routing", "routes", "redis"])
def test_a_job_outlives_the_death_of_any_part(own, part):
    eventually(own.is_ready)
    with Client(own.url) as client:
        job = client.create_route_job(lines([ENDLESS | {"time_limit_ms": 250}] * 5 + [SHORT_LINE] * 200)).id
        wait_until_a_worker_has_a_chunk(own, job)
        own.kill(part)

        eventually(lambda: client.route_job(job).status == JOB_STATUS_FINISHED)

        results = list(client.route_results(job))
        assert [result.number for result in results if result.answer.revenue] == list(range(1, 206))
        assert client.route_job(job).done == 205


def test_with_the_worker_frozen_a_call_is_answered_and_a_job_waits(own):
    eventually(own.is_ready)
    worker = psutil.Process(own.pids["routing"])
    processes = [worker, *worker.children()]
    with Client(own.url) as client:
        try:
            for process in processes:
                process.suspend()
            job = client.create_route_job(lines([SHORT_LINE])).id
            assert client.routes(Position.from_json(SHORT_LINE | {"phase": "3"}).message()).revenue == 50
            assert client.route_job(job).done == 0
            eventually(lambda: not own.is_ready())
        finally:
            for process in processes:
                process.resume()

        assert [result.answer.revenue for result in client.route_results(job)] == [50]


def test_a_worker_goes_on_after_redis_was_away_at_the_end_of_its_task(own):
    eventually(own.is_ready)
    log = own.data / "logs" / "routing.log"
    failed_acks = log.read_text().count("Couldn't ack")
    with Client(own.url) as client:
        job = client.create_route_job(lines([ENDLESS | {"time_limit_ms": 1500}])).id
        wait_until_a_worker_has_a_chunk(own, job)
        own.process.send_signal(signal.SIGSTOP)  # So that nobody restarts Redis yet.
        try:
            os.kill(own.pids["redis"], signal.SIGKILL)
            eventually(lambda: log.read_text().count("Couldn't ack") > failed_acks)
        finally:
            own.process.send_signal(signal.SIGCONT)

        eventually(lambda: client.route_job(job).status == JOB_STATUS_FINISHED)


@pytest.mark.long
def test_a_second_worker_finishes_what_the_first_has_left_hanging(tmp_path):
    with Platform(tmp_path, options=["--routing-workers", "2"]) as platform, Client(platform.url) as client:
        worker = psutil.Process(platform.pids["routing"])

        def consumers():
            return [one for one in worker.children() if one.nice() > worker.nice()]

        eventually(lambda: len(consumers()) == 2)
        for consumer in consumers():
            os.kill(consumer.pid, signal.SIGSTOP)

        job = client.create_route_job(lines([SHORT_LINE] * 300)).id

        eventually(lambda: client.route_job(job).done == 300)
        consumer.kill()
        eventually(lambda: is_gone(worker))
