"""Any public call, by name, over each transport. A request is the JSON of all of its fields."""

import json
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import grpc
import httpx
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.grpc.methods import CODES, PROBLEM_TRAILER
from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.problem_pb2 import Problem

CALLS = {call.binding.method.name: call.binding for call in public_calls()}
SECONDS = 60


class CallResult(NamedTuple):
    status: int
    """As in HTTP. Any success over gRPC or a WebSocket is 200."""
    body: bytes
    code: str = ""
    etag: str = ""


class Transports:
    """A token of None is anonymous. A stream is read for `count` messages."""

    def __init__(self, http, channel):
        self._http = http
        self._channel = channel

    def of(self, name):
        streaming = CALLS[name].method.server_streaming
        return (self.sse, self.websocket, self.grpc) if streaming else (self.json, self.grpc)

    def do(self, token, name, /, **fields):
        """The JSON of a call that must succeed."""
        answer = self.json(token, name, fields)
        assert answer.status < 300, (name, answer)
        return json.loads(answer.body)

    def json(self, token, name, fields):
        response = self._http.send(self._request(token, name, fields))
        code = "" if response.is_success else response.json()["code"]
        return CallResult(response.status_code, response.content, code, response.headers.get("etag", ""))

    def protobuf(self, token, name, fields):
        response = self._http.send(self._request(token, name, fields, accept="application/x-protobuf"))
        code = "" if response.is_success else Problem.FromString(response.content).code
        return CallResult(response.status_code, response.content, code, response.headers.get("etag", ""))

    def sse(self, token, name, fields, count=1):
        response = self._http.send(
            self._request(token, name, fields, accept="text/event-stream"), stream=True
        )
        try:
            if not response.is_success:
                return CallResult(response.status_code, response.read(), response.json()["code"])
            lines = (line for line in response.iter_lines() if line.startswith(("id:", "data:")))
            return _first_messages(map(str.encode, lines), 2 * count)
        finally:
            response.close()

    def websocket(self, token, name, fields, count=1):
        url = str(self._request(token, name, fields).url.copy_with(scheme="ws"))
        try:
            with connect(url, additional_headers=_bearer(token), proxy=None, max_queue=None) as socket:
                return _first_messages((socket.recv(SECONDS, decode=False) for _ in range(count)), count)
        except InvalidStatus as error:
            body = bytes(error.response.body)
            return CallResult(error.response.status_code, body, json.loads(body)["code"])

    def grpc(self, token, name, fields, count=1):
        method = CALLS[name].method
        files = {field: value for field, value in fields.items() if isinstance(value, bytes)}
        request = CALLS[name].request(**files)
        if not files:
            json_codec.from_document(fields, request)
        path = f"/{method.containing_service.full_name}/{name}"
        options = {"metadata": tuple(_bearer(token).items()), "timeout": SECONDS}
        try:
            if not method.server_streaming:
                return CallResult(
                    200, self._channel.unary_unary(path)(request.SerializeToString(), **options)
                )
            stream = self._channel.unary_stream(path)(request.SerializeToString(), **options)
            try:
                return _first_messages(stream, count)
            finally:
                stream.cancel()
        except grpc.RpcError as error:
            body = dict(error.trailing_metadata())[PROBLEM_TRAILER]
            problem = Problem.FromString(body)
            assert error.code() == CODES[problem.status]
            return CallResult(problem.status, body, problem.code)

    def _request(self, token, name, fields, **headers):
        call, rest = CALLS[name], dict(fields)
        path = call.http.path.format(**{field.name: rest.pop(field.name) for field in call.path})
        query = {field.name: rest.pop(field.name) for field in call.query if field.name in rest}
        headers |= {
            header: rest.pop(field.name) for header, field in call.headers.items() if field.name in rest
        }
        body = rest[call.body.name] if call.body else rest
        if call.http.verb == "GET":
            assert not body
        content = body if isinstance(body, bytes) else json.dumps(body) if body else None
        return self._http.build_request(
            call.http.verb, path, params=query, headers=headers | _bearer(token), content=content
        )


@contextmanager
def transports_to(platform):
    with (
        httpx.Client(base_url=platform.url, timeout=SECONDS, trust_env=False) as http,
        grpc.insecure_channel(platform.grpc) as channel,
    ):
        yield Transports(http, channel)


def _bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def _first_messages(messages, count):
    heard = list(islice(messages, count))
    assert len(heard) == count, "the stream ended early"
    return CallResult(200, b"\n".join(heard))
