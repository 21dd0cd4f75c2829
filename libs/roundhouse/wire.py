"""What the clients share: a proto request as HTTP, and the answer as a message or an error."""

import os
import uuid
from collections.abc import Sequence
from ipaddress import ip_address
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from google.protobuf.message import Message

from roundhouse_events import codec
from roundhouse_events.binding import binding
from roundhouse_events.errors import Malformed
from roundhouse_events.play.envelope import wrap
from roundhouse_events.play.words import Refusal
from roundhouse_proto.api.v1 import (
    analysis_pb2,
    finished_pb2,
    games_pb2,
    jobs_pb2,
    players_pb2,
    ratings_pb2,
    tournaments_pb2,
)
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_proto.base.v1.http_pb2 import AUTH_REQUIRED
from roundhouse_proto.game.v1.game_pb2 import Move, Options

M = TypeVar("M", bound=Message)

TIMEOUT = httpx.Timeout(60, connect=3)

_CALLS = {
    method.input_type.full_name: binding(method)
    for module in (players_pb2, finished_pb2, games_pb2, analysis_pb2, jobs_pb2, ratings_pb2, tournaments_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


class Refused(Refusal):
    """The gateway turned the request down. It reads as the problem's sentence."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code, "{detail}", detail=problem.detail)
        self.status = problem.status
        self.problem = problem


class Unreachable(ConnectionError):
    """No gateway answers, or it could not serve the request in time."""


def settings(url: str) -> dict[str, Any]:
    """The arguments of an httpx client for this gateway."""
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host or "%" in address.host:
        raise Unreachable(f"{url!r} is not a gateway's address, such as http://127.0.0.1:8000.")
    return {
        "base_url": address,
        "headers": {"Content-Type": "application/json"},
        "timeout": TIMEOUT,
        "trust_env": not _is_loopback(address.host),
    }


def configured_token(given: str | None) -> str:
    token = (given or os.environ.get("ROUNDHOUSE_TOKEN", "")).strip()
    if not (token.isascii() and token.isprintable()):
        raise Refusal("token_unreadable", "The token has characters that no token has.")
    return token


def new_key() -> str:
    return uuid.uuid4().hex


def creation(
    title: str, seats: Sequence[games_pb2.Invitation], options: Message | None
) -> games_pb2.CreateGameRequest:
    if options is not None and not isinstance(options, Options):
        options = wrap(Options, options)
    return games_pb2.CreateGameRequest(title=title, seats=seats, options=options, idempotency_key=new_key())


def playing(game: str, version: int, move: Message, seat: int | None) -> games_pb2.PlayMoveRequest:
    wrapped = move if isinstance(move, Move) else wrap(Move, move)
    request = games_pb2.PlayMoveRequest(id=game, version=version, move=wrapped, idempotency_key=new_key())
    if seat is not None:
        request.move.seat = seat
    return request


def needs_token(request: Message) -> bool:
    return _CALLS[request.DESCRIPTOR.full_name].http.auth == AUTH_REQUIRED


def build(http: httpx.Client | httpx.AsyncClient, request: Message, token: str) -> httpx.Request:
    call = _CALLS[request.DESCRIPTOR.full_name]
    given = {field.name: str(value) for field, value in request.ListFields() if field in call.outside_body}
    path = call.http.path.format_map({f.name: quote(given.get(f.name, ""), safe="") for f in call.path})
    headers = {header: given[field.name] for header, field in call.headers.items() if field.name in given}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if call.method.server_streaming:
        headers["Accept"] = "text/event-stream"
    body = None
    if call.body is not None:
        whole = getattr(request, call.body.name)
        body = whole if isinstance(whole, bytes) else codec.encode(whole)
    elif call.body_fields:
        body = codec.encode(request, without=[field.name for field in call.outside_body])
    query = {field.name: given[field.name] for field in call.query if field.name in given}
    return http.build_request(call.http.verb, path, params=query, headers=headers, content=body)


def is_stream(response: httpx.Response) -> bool:
    return response.is_success and "text/event-stream" in response.headers.get("Content-Type", "")


def read(url: str, request: Message, response: httpx.Response, answer: M) -> M:
    if not response.is_success:
        raise failure(url, response)
    whole = _CALLS[request.DESCRIPTOR.full_name].response_body
    if whole is not None and whole.message_type is None:
        setattr(answer, whole.name, response.content)
        return answer
    try:
        codec.decode(response.content, getattr(answer, whole.name) if whole else answer, strict=False)
    except Malformed:
        raise failure(url, response) from None
    return answer


def failure(url: str, response: httpx.Response) -> Refused | Unreachable:
    """The error for a response that does not hold what was asked for."""
    try:
        problem = codec.decode(response.content, Problem(), strict=False)
    except Malformed:
        problem = Problem()
    if response.is_success or not problem.code:
        return Unreachable(f"{url} answers {response.status_code}, but not as a Roundhouse gateway.")
    if response.is_server_error:
        return Unreachable(f"The gateway at {url} cannot serve: {problem.detail}")
    return Refused(problem)


def silence(url: str, error: httpx.RequestError) -> Unreachable:
    return Unreachable(f"No gateway answers at {url}: {error}")


def unsettled(game: str, patience: float) -> Unreachable:
    return Unreachable(f"The move is stored, but game {game} has not settled in {patience:g} s.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
