"""What an operator sees of one whole platform, which logs all that it can and sends its traces here."""

import json
import random
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import grpc
import httpx
import psutil
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from roundhouse.local.parts import module_of
from roundhouse.local.ports import reserved_port
from roundhouse.local.programs import Requirement, find
from roundhouse_eventstore.games.record import PARKED
from roundhouse_eventstore.keys import Keys
from roundhouse_proto.api.v1.games_pb2 import GetGameRequest, WatchEventsRequest
from roundhouse_proto.api.v1.games_pb2_grpc import GameServiceStub
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.settings import Settings
from tests.support.gateway.visitor import Visitor, messages
from tests.support.paths import ROOT
from tests.support.platform import Platform
from tests.support.routes.boards import SHORT_LINE
from tests.support.waiting import eventually

ALERTS = ROOT / "deploy/alerts.yml"
PROMETHEUS = Requirement("Prometheus", "prometheus", ("prometheus",), oldest=1, advice="Install Prometheus.")
"""Conda-forge's 2.34 prints no version of its own, only Go's."""


@pytest.fixture(scope="module")
def collector():
    """An OTLP receiver. `.spans` has each span beside the name of its service."""
    spans = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["Content-Length"])))
            for batch in sent.resource_spans:
                service = attributes(batch.resource)["service.name"].removeprefix("roundhouse-")
                spans.extend((service, span) for scope in batch.scope_spans for span in scope.spans)
            self.send_response_only(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.spans = spans
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def watched(tmp_path_factory, collector):
    with Platform(
        tmp_path_factory.mktemp("watched"),
        ROUNDHOUSE_LOG_FORMAT="json",
        ROUNDHOUSE_LOG_LEVEL="debug",
        OTEL_EXPORTER_OTLP_ENDPOINT=f"http://127.0.0.1:{collector.server_port}",
        OTEL_BSP_SCHEDULE_DELAY="100",
        NO_PROXY="127.0.0.1",
    ) as platform:
        yield platform


@pytest.fixture
def anna(watched):
    with closing(Visitor(watched.url, "Anna")) as visitor:
        yield visitor


def attributes(thing):
    return {each.key: each.value.string_value for each in thing.attributes}


def logs(platform):
    return {file.stem: file.read_text() for file in platform.data.glob("logs/*.log") if file.stem != "redis"}


def logged_under(platform, request):
    lines = [json.loads(line) for text in logs(platform).values() for line in text.split("\n")[:-1]]
    return {line["part"] for line in lines if line.get("request_id") == request}


def samples(url):
    text = httpx.get(f"{url}/metrics", trust_env=False, timeout=60).raise_for_status().text
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


@contextmanager
def another(platform, part, **more):
    with reserved_port() as port, reserved_port() as twin, reserved_port() as probes:
        ports = {"LISTEN": port, "GRPC_LISTEN": twin, "METRICS_LISTEN": probes}
        given = {name: f"127.0.0.1:{number}" for name, number in ports.items()} | more
        ours = psutil.Process(platform.pids[part]).environ()
        ours |= {f"ROUNDHOUSE_{name}": value for name, value in given.items()}
        with subprocess.Popen([sys.executable, "-m", module_of(part)], env=ours) as process:
            process.url, process.probes = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{probes}"
            process.grpc = given["GRPC_LISTEN"]
            try:
                eventually(lambda: status(f"{process.probes}/readyz") == 200)
                yield process
            finally:
                process.kill()


def status(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, verify=False, timeout=60).status_code


@pytest.mark.parametrize("kind", ["route", "job", "bots"])
def test_a_request_is_followed_through_services_and_workers(kind, watched, collector, anna):
    anna.headers["X-Request-Id"] = kind
    if kind == "route":
        parts, answer = {"gateway", "routing"}, anna.post("/v1/routes", json=SHORT_LINE)
    elif kind == "job":
        parts, answer = {"gateway", "routing"}, anna.post("/v1/routes/jobs", json=[SHORT_LINE])
    else:
        parts = {"gateway", "lobby", "operations", "bots", "market"}
        seats = [{"bot": "random"}, {"player": anna.id}, {"bot": "random"}]
        answer = anna.post("/v1/games", json={"title": "1882", "seats": seats})
    assert answer.raise_for_status().headers["X-Request-Id"] == kind
    eventually(lambda: logged_under(watched, kind) >= parts)

    def whole_trace():
        found = [each for each in collector.spans if attributes(each[1])["roundhouse.request_id"] == kind]
        known = {b"", *(span.span_id for _, span in found)}
        joined = all(span.parent_span_id in known for _, span in found)
        return joined and {service for service, _ in found} >= parts and found

    trace = eventually(whole_trace)
    assert len({span.trace_id for _, span in trace}) == 1
    roots = [(service, span.name) for service, span in trace if not span.parent_span_id]
    assert roots == [
        ("gateway", {"route": "FindRoutes", "job": "CreateRouteJob", "bots": "CreateGame"}[kind])
    ]


def test_a_routing_worker_counts_the_chunks_that_its_second_process_solves(watched, anna):
    chunks = "roundhouse_work_seconds_count", "task", Chunk.DESCRIPTOR.full_name
    with another(watched, "routing") as worker:

        def counted():
            """Either worker may take a chunk."""
            job = anna.post("/v1/routes/jobs", json=[SHORT_LINE]).raise_for_status().json()["id"]
            eventually(lambda: anna.read(f"/v1/routes/jobs/{job}")["done"])
            return samples(worker.probes).get(chunks)

        assert eventually(counted) >= 1


@pytest.mark.parametrize("given", ["", "a b", "x" * 65, '"}{', "%s"])
def test_an_unfit_request_id_is_replaced_by_either_transport(given, watched, anna):
    assert re.fullmatch(
        r"[0-9a-f]{16}", anna.get("/v1/no", headers={"X-Request-Id": given}).headers["X-Request-Id"]
    )
    with grpc.insecure_channel(watched.grpc) as channel, pytest.raises(grpc.RpcError) as refused:
        GameServiceStub(channel).GetGame(GetGameRequest(id="none"), metadata=[("x-request-id", given)])
    assert re.fullmatch(r"[0-9a-f]{16}", dict(refused.value.trailing_metadata())["x-request-id"])


def test_no_secret_is_in_a_log_or_a_span(watched, collector, anna):
    anna.headers["X-Request-Id"] = "secrets"
    anna.play(game := anna.create(anna, anna), random.Random(1), 2)
    anna.end(game)
    seed = eventually(lambda: anna.read(game).get("seed"))
    eventually(lambda: "market" in logged_under(watched, "secrets"))
    ours = psutil.Process(watched.pids["lobby"]).environ()
    password = httpx.URL(ours["ROUNDHOUSE_REDIS_URL"]).password
    seen = str(logs(watched)) + str([span.SerializeToString() for _, span in collector.spans])
    for secret in anna.token, seed, password, ours["ROUNDHOUSE_SERVICE_SECRET"]:
        assert secret not in seen


def test_every_metric_that_deploy_or_the_docs_name_is_exported(watched, anna):
    ours = psutil.Process(watched.pids["lobby"]).environ()
    with another(watched, "notices") as service, closing(Visitor(watched.url, "Ben")) as ben:

        def handed_over():
            anna.create(anna, ben)
            anna.play(anna.create(anna, anna), random.Random(1), 1)
            return ("roundhouse_handover_lag_seconds_count", "notices") in samples(service.probes)

        eventually(handed_over)
        exported = samples(watched.url) | samples(service.probes)
    texts = [file.read_text() for file in [*ALERTS.parent.rglob("*.y*ml"), ROOT / "docs/operating.md"]]
    named = {
        name for text in texts for name in re.findall(r"(?<=[(`])roundhouse_\w+|(?<=/ )roundhouse_\w+", text)
    }
    names = {name for name, *_ in exported}
    # A labelled counter shows only once it has counted.
    assert {name for name in named if not {name, f"{name}_count"} & names} <= {
        "roundhouse_work_troubles_total"
    }
    assert named >= set(re.findall(r"roundhouse_\w+", ALERTS.read_text()))
    for label in re.findall(r'(?:call|queue)!?="(.+?)"', "".join(texts)):
        assert any(label in labels for _, *labels in exported), label
    assert exported["roundhouse_redis_memory_bytes", "0"] > 100_000
    assert exported["roundhouse_worker_up", "routing"] == 1

    keys = Keys(ours["ROUNDHOUSE_PREFIX"])
    with Redis.from_url(ours["ROUNDHOUSE_REDIS_URL"]) as redis:
        redis.zadd(keys.due(3, PARKED), {"game:stuck": 0})
    eventually(lambda: samples(watched.url)["roundhouse_parked_games",] == 1)


def test_the_depth_of_a_queue_and_an_inbox_shows_while_their_readers_are_frozen(watched, anna):
    bots = psutil.Process(watched.pids["bots"])
    settings = Settings.from_environment(bots.environ())
    bots.suspend()
    try:
        with celery_app(settings, "bots") as app:
            for _ in range(3):
                app.send_task("roundhouse_bots.play", ("none",), ignore_result=True)
        anna.post("/v1/games", json={"title": "1882", "seats": [{"bot": "random"}, {"player": anna.id}]})
        # The read that the worker had begun takes one.
        eventually(lambda: samples(watched.url)["roundhouse_queue_depth", "bots"] >= 2)
        eventually(lambda: samples(watched.url)["roundhouse_inbox_depth", "bots"] >= 1)
    finally:
        bots.resume()


def test_a_draining_gateway_fails_its_probes_and_then_ends_its_streams(watched, anna):
    game = anna.create(anna, anna)
    changes = {"PUBLIC_METRICS": "off", "DRAIN_DELAY_SECONDS": "2", "DRAIN_SECONDS": "200"}
    with (
        another(watched, "gateway", **changes) as gateway,
        closing(Visitor(gateway.url)) as visitor,
        visitor.listen(game) as events,
        connect(f"ws{gateway.url.removeprefix('http')}{game}/events", proxy=None) as socket,
        grpc.insecure_channel(gateway.grpc) as channel,
    ):
        watch = GameServiceStub(channel).WatchEvents(WatchEventsRequest(id=game.rpartition("/")[2]))
        next(watch)
        assert status(f"{gateway.url}/metrics") == 404
        found = samples(gateway.probes)
        assert [found["roundhouse_open_streams", kind] for kind in ("sse", "websocket", "grpc")] == [1, 1, 1]
        assert found["roundhouse_redis_up", "log"] == found["roundhouse_redis_up", "broker"] == 1

        gateway.terminate()
        eventually(lambda: visitor.get("/healthz").status_code == 503)
        assert list(messages(events)), "it ends cleanly, after whole entries"
        with pytest.raises(ConnectionClosed, match="1012"):
            list(socket)
        with pytest.raises(grpc.RpcError, match="UNAVAILABLE"):
            list(watch)
        gateway.wait(60)


@pytest.mark.long
def test_prometheus_loads_and_evaluates_every_alert(watched, tmp_path):
    """Conda-forge's package has the server, and no promtool."""
    scrape = {"job_name": "roundhouse", "static_configs": [{"targets": [f"127.0.0.1:{watched.port}"]}]}
    often = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    config = tmp_path / "prometheus.yml"
    config.write_text(json.dumps({"global": often, "rule_files": [str(ALERTS)], "scrape_configs": [scrape]}))
    ours = psutil.Process(watched.pids["lobby"]).environ()
    with Redis.from_url(ours["ROUNDHOUSE_REDIS_URL"]) as redis:
        redis.zadd(Keys(ours["ROUNDHOUSE_PREFIX"]).due(3, PARKED), {"game:stuck": 0})
    with reserved_port() as port:
        url = f"http://127.0.0.1:{port}"
        command = [find(PROMETHEUS), f"--config.file={config}", f"--web.listen-address=127.0.0.1:{port}"]

        def rules_once_firing():
            [group] = httpx.get(f"{url}/api/v1/rules", trust_env=False).json()["data"]["groups"]
            return any(rule["state"] == "firing" for rule in group["rules"]) and group["rules"]

        with subprocess.Popen(command, cwd=tmp_path) as prometheus:
            try:
                eventually(lambda: status(f"{url}/-/ready") == 200)
                rules = eventually(rules_once_firing)
            finally:
                prometheus.kill()
    assert [rule["health"] for rule in rules] == ["ok"] * ALERTS.read_text().count("- alert:")
    assert [rule["name"] for rule in rules if rule["state"] == "firing"] == ["GamesParked"]
