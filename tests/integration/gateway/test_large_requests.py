"""Requests that are too large, too deep or too slow are refused quickly, in little memory."""

import gzip
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPResponse
from pathlib import Path

import grpc
import pytest
from websockets.sync.client import connect

from roundhouse.local.ports import HOST
from roundhouse_gateway.api.limits import HEAD_SECONDS, MAX_BODY_BYTES, MAX_HEAD_BYTES
from roundhouse_proto.api.v1.players_pb2 import CreatePlayerRequest
from tests.support.gateway.visitor import PASS, refusal

MIB = 2**20
GET = b"GET /livez HTTP/1.1\r\nHost: x\r\n"
POST = b"POST /v1/players HTTP/1.1\r\nHost: x\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
PROTOBUF = {"Content-Type": "application/x-protobuf"}
NESTED_GROUPS = b"\x7b" * 30_000 + b"\x7c" * 30_000


@pytest.fixture
def connection(platform):
    with socket.create_connection((HOST, platform.port), timeout=30) as opened:
        yield opened


@pytest.fixture
def create_player(platform):
    with grpc.insecure_channel(platform.grpc) as channel:
        yield channel.unary_unary("/roundhouse_proto.api.v1.PlayerService/CreatePlayer")


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read()).get("code")


def code(send, *request, **options):
    with pytest.raises(grpc.RpcError) as error:
        send(*request, **options)
    return error.value.code()


@contextmanager
def growing_less_than(platform, most):
    """By the gateway's peak of resident memory, which Linux lets us reset."""
    process = Path("/proc", str(platform.pids["gateway"]))
    if not process.exists():
        pytest.skip("peak memory is read from /proc")

    def peak():
        return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024

    (process / "clear_refs").write_text("5")
    before = peak()
    yield
    assert peak() - before < most


@pytest.mark.parametrize(
    ("start", "filling"),
    [
        (b"GET /", b"a"),
        (GET + b"Cookie: ", b"a"),
        (GET, b"A: b\r\n"),
        (b"", b"\r\n"),
        (CHUNKED + b"1;", b"a"),
        (CHUNKED + b"1\r\n{\r\n0\r\n", b"A: b\r\n"),
        (b"", GET + b"\r\n"),
    ],
    ids=["url", "header", "headers", "blank lines", "chunk extension", "trailers", "pipelined requests"],
)
def test_an_endless_request_is_cut_off(platform, connection, start, filling):
    with growing_less_than(platform, 48 * MIB), pytest.raises(ConnectionError):
        connection.sendall(start)
        for _ in range(64):
            connection.sendall(filling * (MIB // len(filling)))


@pytest.mark.parametrize(("spare", "expected"), [(100, (200, None)), (0, (431, "head_too_large"))])
def test_headers_may_fill_their_limit_and_no_more(connection, spare, expected):
    connection.sendall(GET + b"Cookie: " + b"a" * (MAX_HEAD_BYTES - spare) + b"\r\n\r\n")

    assert answer(connection) == expected


def test_what_is_not_http_gets_a_problem(connection):
    connection.sendall(b"Hello?\r\n\r\n")

    assert answer(connection) == (400, "not_http")


def test_a_body_is_refused_by_its_stated_length_before_it_is_sent(connection):
    connection.sendall(POST + b"Content-Length: %d\r\n\r\n" % 2**40)

    assert answer(connection) == (413, "body_too_large")


def test_a_chunked_body_is_refused_as_it_passes_the_limit_and_the_rest_is_not_kept(platform, connection):
    chunk = b"%x\r\n%b\r\n" % (MAX_BODY_BYTES, b" " * MAX_BODY_BYTES)
    with growing_less_than(platform, 16 * MIB):
        connection.sendall(CHUNKED + chunk * 2)
        assert answer(connection) == (413, "body_too_large")
        connection.sendall(chunk * 1000 + b"0\r\n\r\n" + GET + b"\r\n")
        assert answer(connection) == (200, None)


def test_a_body_in_many_small_chunks_is_taken(connection):
    body = b'{"name": "Anna"}'.ljust(20_000)
    connection.sendall(CHUNKED + b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n")

    assert answer(connection) == (201, None)


def test_a_compressed_body_is_never_unpacked(anonymous):
    bomb = gzip.compress(b" " * 32 * MIB)

    refused = anonymous.post("/v1/players", content=bomb, headers={"Content-Encoding": "gzip"})

    assert refusal(refused) == (400, "body_compressed")


@pytest.mark.parametrize(
    "path", ["/v1/players", "/v1/games/import", "/v1/routes", "/v1/routes/graph", "/v1/tournaments"]
)
@pytest.mark.parametrize(
    "body", [b"[" * 60_000, b'{"a":' * 10_000 + b"1" + b"}" * 10_000], ids=["list", "object"]
)
def test_deep_json_is_refused(anna, path, body):
    refused = anna.post(path, content=body)

    assert refusal(refused)[0] in (400, 422)
    assert "nest" in refused.text or "deep" in refused.text


def test_deep_protobuf_is_refused(anonymous, create_player):
    assert refusal(anonymous.post("/v1/players", content=NESTED_GROUPS, headers=PROTOBUF)) == (
        400,
        "not_protobuf",
    )
    assert code(create_player, NESTED_GROUPS) == grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize(
    ("size", "compression"), [(MAX_BODY_BYTES, None), (20 * MIB, None), (128 * MIB, grpc.Compression.Gzip)]
)
def test_a_large_grpc_message_is_refused_however_it_is_packed(platform, create_player, size, compression):
    with growing_less_than(platform, 64 * MIB):
        assert (
            code(create_player, bytes(size + 1), compression=compression)
            == grpc.StatusCode.RESOURCE_EXHAUSTED
        )


def test_large_grpc_metadata_is_refused(create_player):
    request = CreatePlayerRequest(name="Anna").SerializeToString()

    assert create_player(request, metadata=[("note", "a" * (MAX_HEAD_BYTES // 2))])
    assert (
        code(create_player, request, metadata=[("note", "a" * MAX_HEAD_BYTES)])
        == grpc.StatusCode.RESOURCE_EXHAUSTED
    )


@pytest.mark.long
def test_slow_requests_are_cut_off_and_quiet_listeners_are_not(platform, anna, table):
    def trickle(start, drop, port=platform.port):
        """All that the gateway says before it hangs up."""
        said = b""
        with socket.create_connection((HOST, port), timeout=1) as slow, suppress(ConnectionError):
            slow.sendall(start)
            for _ in range(2 * HEAD_SECONDS):
                with suppress(TimeoutError):
                    while more := slow.recv(MIB):
                        said += more
                    return said
                slow.sendall(drop)
            pytest.fail(f"still open: {start}")
        return said

    cases = [
        (b"head_too_slow", GET + b"Cookie: ", b"a"),
        (b"head_too_slow", GET + b"\r\n" + GET + b"Cookie: ", b"a"),
        (b"body_too_slow", POST + b"Content-Length: 99\r\n\r\n{", b" "),
        (b"body_too_large", POST + b"Content-Length: 999999\r\n\r\n{", b" "),
        (b"", b"", b""),
        (b"", b"", b"", int(platform.grpc.rpartition(":")[2])),
    ]
    version = anna.read(table)["version"]
    with (
        connect(f"ws://{HOST}:{platform.port}{table}/events?after={version}", proxy=None) as websocket,
        anna.listen(table, after=version) as events,
        ThreadPoolExecutor(len(cases)) as threads,
    ):
        for case, said in zip(cases, threads.map(lambda case: trickle(*case[1:]), cases), strict=True):
            assert case[0] in said
        anna.move(table, PASS).raise_for_status()
        assert json.loads(websocket.recv(30))["version"] == version + 1
        assert f"id: {version + 1}" in events.iter_lines()
