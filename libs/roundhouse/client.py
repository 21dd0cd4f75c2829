"""The public API from Python, in the messages of its proto."""

import itertools
import os
import time
import uuid
from collections.abc import Iterator, Sequence
from functools import cached_property
from http import HTTPStatus
from ipaddress import ip_address
from typing import Self, TypeVar
from urllib.parse import quote

import httpx
from google.protobuf.message import Message

from roundhouse.bots import Bot
from roundhouse.bots.seated import play_seats
from roundhouse_events import codec
from roundhouse_events.binding import Binding, binding
from roundhouse_events.errors import Malformed
from roundhouse_events.play.envelope import wrap
from roundhouse_events.play.words import Refusal
from roundhouse_proto.api.v1 import (
    analysis_pb2,
    games_pb2,
    jobs_pb2,
    players_pb2,
    ratings_pb2,
    tournaments_pb2,
)
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_proto.base.v1.http_pb2 import AUTH_REQUIRED
from roundhouse_proto.game.v1.game_pb2 import Move, Options
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_proto.routes.v1.jobs_pb2 import Job, Result
from roundhouse_proto.routes.v1.routes_pb2 import Answer, Position
from roundhouse_proto.routes.v1.what_if_pb2 import Ranking

__all__ = ["Client", "Refused", "Unreachable"]

M = TypeVar("M", bound=Message)

TIMEOUT = httpx.Timeout(60, connect=3)
POLL_SECONDS = 0.05
PASSING = {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}


class Refused(Refusal):
    """The gateway turned the request down. It reads as the problem's sentence."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code, "{detail}", detail=problem.detail)
        self.status = problem.status
        self.problem = problem


class Unreachable(ConnectionError):
    """No gateway answers, or it could not serve the request in time."""


class Client:
    """One player's connection to a gateway.

    With no token, here or in ROUNDHOUSE_TOKEN, it registers a guest called `name` when it first needs one.
    Once the gateway has answered, an outage is waited out for `patience` seconds, and no retry acts twice.
    """

    def __init__(
        self, url: str, token: str | None = None, *, name: str = "Guest", patience: float = 30
    ) -> None:
        self.url = url.rstrip("/")
        self._token = (token or os.environ.get("ROUNDHOUSE_TOKEN", "")).strip()
        if not (self._token.isascii() and self._token.isprintable()):
            raise Refusal("token_unreadable", "The token has characters that no token has.")
        self._name = name
        self._patience = patience
        self._reached = False
        self._http = _connect(self.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    @property
    def token(self) -> str:
        if not self._token:
            request = players_pb2.CreatePlayerRequest(name=self._name)
            self._token = self._call(request, players_pb2.CreatePlayerResponse).token
        return self._token

    @cached_property
    def player(self) -> players_pb2.Player:
        return self._call(players_pb2.GetMeRequest(), players_pb2.GetMeResponse).player

    def ban(self, player: str, operator_secret: str, reason: str = "") -> players_pb2.Player:
        """`player` is an id or a username."""
        request = players_pb2.BanPlayerRequest(player=player, operator_secret=operator_secret, reason=reason)
        return self._call(request, players_pb2.BanPlayerResponse).player

    def unban(self, player: str, operator_secret: str) -> players_pb2.Player:
        request = players_pb2.UnbanPlayerRequest(player=player, operator_secret=operator_secret)
        return self._call(request, players_pb2.UnbanPlayerResponse).player

    def create_game(
        self, title: str, seats: int | Sequence[games_pb2.Invitation], options: Message | None = None
    ) -> str:
        """The new game's id. A number of seats means that the caller holds them all."""
        if isinstance(seats, int):
            seats = [games_pb2.Invitation(player=self.player.id)] * seats
        if options is not None and not isinstance(options, Options):
            options = wrap(Options, options)
        request = games_pb2.CreateGameRequest(
            title=title, seats=seats, options=options, idempotency_key=_key()
        )
        return self._call(request, games_pb2.CreateGameResponse).id

    def import_game(self, file: bytes) -> str:
        """The id of a new game that stands where the file ends. The caller holds every seat."""
        request = games_pb2.ImportGameRequest(file=file, idempotency_key=_key())
        return self._call(request, games_pb2.ImportGameResponse).id

    def export_game(self, game: str) -> bytes:
        return self._call(games_pb2.ExportGameRequest(id=game), games_pb2.ExportGameResponse).file

    def accept(self, game: str) -> games_pb2.AcceptGameResponse:
        return self._call(games_pb2.AcceptGameRequest(id=game), games_pb2.AcceptGameResponse)

    def game(self, game: str) -> games_pb2.Game:
        return self._call(games_pb2.GetGameRequest(id=game), games_pb2.GetGameResponse).game

    def moves(self, game: str) -> games_pb2.ListMovesResponse:
        return self._call(games_pb2.ListMovesRequest(id=game), games_pb2.ListMovesResponse)

    def play(self, game: str, version: int, move: Message, seat: int | None = None) -> int:
        """Make a move, as listed or bare (such as `LayTile`). Returns the settled version."""
        wrapped = move if isinstance(move, Move) else wrap(Move, move)
        request = games_pb2.PlayMoveRequest(id=game, version=version, move=wrapped, idempotency_key=_key())
        if seat is not None:
            request.move.seat = seat
        for _ in self._attempts():
            answer = self._call(request, games_pb2.PlayMoveResponse)
            if not answer.settling:
                return answer.version
        raise Unreachable(f"The move is stored, but game {game} has not settled in {self._patience:g} s.")

    def seat_bot(self, game: str, bot: Bot) -> games_pb2.Game:
        """Accept the game and have the bot play the caller's seats, until it is over or they are lost."""
        return play_seats(self, game, bot)

    def events(self, game: str, after: int = 0) -> Iterator[games_pb2.Update]:
        """Every version after this one, so far."""
        while True:
            page = self._call(games_pb2.ListEventsRequest(id=game, after=after), games_pb2.ListEventsResponse)
            yield from page.events
            if not page.has_more:
                return
            after = page.events[-1].version

    def routes(self, position: Position) -> Answer:
        request = analysis_pb2.FindRoutesRequest(position=position)
        return self._call(request, analysis_pb2.FindRoutesResponse).answer

    def create_route_job(self, file: bytes) -> Job:
        """Start on a file of positions: one a line, or a JSON array."""
        request = jobs_pb2.CreateRouteJobRequest(file=file, idempotency_key=_key())
        return self._call(request, jobs_pb2.CreateRouteJobResponse).job

    def route_job(self, job: str) -> Job:
        return self._call(jobs_pb2.GetRouteJobRequest(id=job), jobs_pb2.GetRouteJobResponse).job

    def route_results(self, job: str, after: int = 0) -> Iterator[Result]:
        """In the order of the file, waiting for each until the job ends."""
        while True:
            request = jobs_pb2.ListRouteResultsRequest(id=job, after=after)
            page = self._call(request, jobs_pb2.ListRouteResultsResponse).page
            yield from page.results
            if not page.has_more:
                return
            if page.results:
                after = page.results[-1].number
            else:
                time.sleep(POLL_SECONDS)

    def cancel_route_job(self, job: str) -> Job:
        return self._call(jobs_pb2.CancelRouteJobRequest(id=job), jobs_pb2.CancelRouteJobResponse).job

    def graph_routes(self, graph: Graph) -> GraphAnswer:
        request = analysis_pb2.FindGraphRoutesRequest(graph=graph)
        return self._call(request, analysis_pb2.FindGraphRoutesResponse).answer

    def what_if(self, subject: Position | str) -> Ranking:
        """The builds of a position, or of the game with this id, ranked by the best run that each allows."""
        if isinstance(subject, str):
            in_game = analysis_pb2.WhatIfInGameRequest(id=subject)
            return self._call(in_game, analysis_pb2.WhatIfInGameResponse).ranking
        return self._call(analysis_pb2.WhatIfRequest(position=subject), analysis_pb2.WhatIfResponse).ranking

    def _call(self, request: Message, answer: type[M]) -> M:
        call = _CALLS[request.DESCRIPTOR.full_name]
        token = self.token if call.http.auth == AUTH_REQUIRED else self._token
        response = self._send(self._build(call, request, token))
        try:
            if response.is_success:
                return _read(call, response.content, answer())
            problem = codec.decode(response.content, Problem(), strict=False)
        except Malformed:
            problem = Problem()
        if not problem.code:
            raise Unreachable(f"{self.url} answers {response.status_code}, but not as a Roundhouse gateway.")
        if response.is_server_error:
            raise Unreachable(f"The gateway at {self.url} cannot serve: {problem.detail}")
        raise Refused(problem)

    def _build(self, call: Binding, request: Message, token: str) -> httpx.Request:
        given = {
            field.name: str(value) for field, value in request.ListFields() if field in call.outside_body
        }
        path = call.http.path.format_map({f.name: quote(given.get(f.name, ""), safe="") for f in call.path})
        headers = {header: given[field.name] for header, field in call.headers.items() if field.name in given}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        body = None
        if call.body is not None:
            whole = getattr(request, call.body.name)
            body = whole if isinstance(whole, bytes) else codec.encode(whole)
        elif call.body_fields:
            body = codec.encode(request, without=[field.name for field in call.outside_body])
        query = {field.name: given[field.name] for field in call.query if field.name in given}
        return self._http.build_request(call.http.verb, path, params=query, headers=headers, content=body)

    def _send(self, request: httpx.Request) -> httpx.Response:
        response, fault = None, None
        for _ in self._attempts():
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                response, fault = None, error
                if not self._reached:
                    break
            else:
                self._reached = True
                if response.status_code not in PASSING:
                    break
        if response is None:
            raise Unreachable(f"No gateway answers at {self.url}: {fault}")
        return response

    def _attempts(self) -> Iterator[None]:
        deadline = time.monotonic() + self._patience
        for attempt in itertools.count():
            yield
            if time.monotonic() >= deadline:
                return
            time.sleep(min(0.05 * (attempt + 1), 1))


_CALLS = {
    method.input_type.full_name: binding(method)
    for module in (players_pb2, games_pb2, analysis_pb2, jobs_pb2, ratings_pb2, tournaments_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


def _read(call: Binding, body: bytes, answer: M) -> M:
    whole = call.response_body
    if whole is not None and whole.message_type is None:
        setattr(answer, whole.name, body)
    else:
        codec.decode(body, getattr(answer, whole.name) if whole else answer, strict=False)
    return answer


def _connect(url: str) -> httpx.Client:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host or "%" in address.host:
        raise Unreachable(f"{url!r} is not a gateway's address, such as http://127.0.0.1:8000.")
    return httpx.Client(
        base_url=address,
        headers={"Content-Type": "application/json"},
        timeout=TIMEOUT,
        trust_env=not _is_loopback(address.host),
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _key() -> str:
    return uuid.uuid4().hex
