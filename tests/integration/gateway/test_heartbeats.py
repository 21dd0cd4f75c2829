"""One platform of its own, with quick heartbeats, whose gateway is killed."""

import random
import socket
from contextlib import ExitStack, closing, suppress
from itertools import islice

import grpc
import httpx
import psutil
import pytest
from redis import Redis
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from roundhouse_proto.api.v1.chat_pb2 import WatchChatRequest
from roundhouse_proto.api.v1.chat_pb2_grpc import ChatServiceStub
from tests.support.gateway.visitor import Visitor, messages
from tests.support.platform import Platform
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually

SSE = {"Accept": "text/event-stream"}
LONG_LINES = 200
"""More bytes than the buffers on the way to a listener hold."""
HTTP2_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEADERS, SETTINGS, PING, ACK, END_HEADERS = 1, 4, 6, 1, 4


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("heartbeats"), ROUNDHOUSE_HEARTBEAT_SECONDS="0.4") as running:
        yield running


@pytest.fixture(scope="module")
def anna(platform):
    with closing(Visitor(platform.url, "Anna")) as visitor:
        yield visitor


@pytest.fixture
def game(anna):
    return anna.create(anna, anna)


def bare_socket(port):
    connection = socket.socket()
    connection.settimeout(20)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect(("127.0.0.1", port))
    return connection


def handshake(connection, path):
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1{path}"))
    protocol.send_request(protocol.connect())
    connection.sendall(b"".join(protocol.data_to_send()))
    return protocol


def http2_frame(kind, flags=0, stream=0, payload=b""):
    return len(payload).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + payload


def test_a_quiet_event_stream_gets_comments(anna, game):
    with anna.stream("GET", f"{game}/chat", headers=SSE) as stream:
        assert list(islice(stream.iter_lines(), 4)) == [": ping", "", ": ping", ""]


def test_a_quiet_websocket_is_pinged_and_dropped_once_it_stops_answering(platform, game):
    with bare_socket(platform.port) as connection:
        protocol, frames = handshake(connection, f"{game}/chat"), []
        while data := connection.recv(1024):
            protocol.receive_data(data)
            frames += [event.opcode for event in protocol.events_received() if isinstance(event, Frame)]
            if len(frames) < 3:
                connection.sendall(b"".join(protocol.data_to_send()))

    assert frames == [Opcode.PING] * 3 + [Opcode.CLOSE]


def test_a_quiet_grpc_stream_is_pinged_again_and_again(platform, game):
    fields = {":method": "POST", ":scheme": "http", ":authority": "here", "te": "trailers"}
    fields = {":path": "/roundhouse_proto.api.v1.ChatService/WatchChat"} | fields
    fields["content-type"] = "application/grpc"
    head = b"".join(b"\0%c%b%c%b" % (len(k), k.encode(), len(v), v.encode()) for k, v in fields.items())
    request = WatchChatRequest(id=game.rpartition("/")[2]).SerializeToString()
    call = http2_frame(HEADERS, END_HEADERS, 1, head) + http2_frame(
        0, 1, 1, len(request).to_bytes(5) + request
    )

    with bare_socket(int(platform.grpc.rpartition(":")[2])) as connection, connection.makefile("rb") as wire:
        connection.sendall(HTTP2_PREFACE + http2_frame(SETTINGS) + call)
        pings = 0
        while pings < 4:
            start = wire.read(9)
            payload, kind, flags = wire.read(int.from_bytes(start[:3])), start[3], start[4]
            assert kind != HEADERS, "The stream has ended."
            if kind in (SETTINGS, PING) and flags != ACK:
                connection.sendall(http2_frame(kind, ACK, payload=payload if kind == PING else b""))
                pings += kind == PING


def test_stalled_listeners_are_dropped_while_another_hears_everything(platform, anna, game):
    def held():
        connections = psutil.Process(platform.pids["gateway"]).net_connections()
        return {each.raddr.port for each in connections if each.raddr} & ports

    options = [("grpc.enable_http_proxy", 0), ("grpc.http2.bdp_probe", 0)]
    with (
        bare_socket(platform.port) as by_events,
        ExitStack() as stack,
        grpc.insecure_channel(platform.grpc, options) as channel,
        anna.stream("GET", f"{game}/chat", headers=SSE) as stream,
    ):
        ports = {by_events.getsockname()[1]}
        by_events.sendall(f"GET {game}/chat HTTP/1.1\r\nAccept: text/event-stream\r\n\r\n".encode())
        assert by_events.recv(12) == b"HTTP/1.1 200" and held()
        by_grpc = ChatServiceStub(channel).WatchChat(WatchChatRequest(id=game.rpartition("/")[2]), timeout=60)
        heard = messages(stream)
        for number in range(1, LONG_LINES + 1):
            anna.post(f"{game}/chat", json={"text": "🚂" * 500}).raise_for_status()
            assert next(heard)[0] == number
        # Only now, since the gateway soon closes a connection that asks for nothing.
        by_socket = stack.enter_context(bare_socket(platform.port))
        ports.add(by_socket.getsockname()[1])
        handshake(by_socket, f"{game}/chat")
        assert by_socket.recv(12) == b"HTTP/1.1 101"

        eventually(lambda: not held())

        anna.post(f"{game}/chat", json={"text": "Still here?"}).raise_for_status()
        assert next(heard)[1]["text"] == "Still here?"
        numbers = [response.line.number for response in by_grpc]
        assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) < LONG_LINES


def test_a_gateway_has_one_subscription_however_many_listen(platform, anna, game):
    settings = psutil.Process(platform.pids["gateway"]).environ()
    paths = f"{game}/events", f"{game}/chat", f"{Event(anna).path}/events"

    with Redis.from_url(settings["ROUNDHOUSE_REDIS_URL"]) as redis, ExitStack() as stack:
        before = len(redis.client_list("pubsub"))
        streams = [stack.enter_context(anna.stream("GET", path, headers=SSE)) for path in paths * 20]
        anna.post(f"{game}/chat", json={"text": "Hello"}).raise_for_status()
        assert [next(messages(stream))[0] for stream in streams] == [1] * 60

        assert len(redis.client_list("pubsub")) == before > 0
        assert not any(client["cmd"] == "xread" for client in redis.client_list())


def test_every_stream_resumes_after_its_gateway_is_killed(platform, anna, game):
    event = Event(anna)
    lists = {f"{game}/events": "events", f"{game}/chat": "lines", f"{event.path}/events": "events"}
    heard = {path: [] for path in lists}

    def go_on():
        anna.play(game, random.Random(1), 1)
        anna.post(f"{game}/chat", json={"text": "Hello"}).raise_for_status()
        event.with_bots(1)

    go_on()
    with ExitStack() as stack:
        streams = {
            path: messages(stack.enter_context(anna.stream("GET", path, headers=SSE))) for path in lists
        }
        for path, stream in streams.items():
            heard[path].append(next(stream))
        platform.kill("gateway")
        for path, stream in streams.items():
            with suppress(httpx.TransportError):
                heard[path].extend(stream)
    eventually(platform.is_ready)
    go_on()

    for path, field in lists.items():
        with anna.stream("GET", path, headers=SSE | {"Last-Event-ID": str(heard[path][-1][0])}) as stream:
            go_on()
            everything = anna.read(path)[field]
            heard[path] += islice(messages(stream), len(everything) - len(heard[path]))
        assert heard[path] == list(enumerate(everything, 1))
