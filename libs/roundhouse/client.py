"""The public API from Python, in the messages of its proto."""

import time
from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import Self

import httpx
from google.protobuf.message import Message

from roundhouse import wire
from roundhouse.bots import Bot
from roundhouse.bots.seated import play_seats
from roundhouse.retries import Retries
from roundhouse.watching import follow
from roundhouse.wire import M, Refused, Unreachable
from roundhouse_proto.api.v1 import (
    analysis_pb2,
    finished_pb2,
    games_pb2,
    jobs_pb2,
    players_pb2,
)
from roundhouse_proto.game.v1.game_pb2 import Options
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_proto.routes.v1.jobs_pb2 import Job, Result
from roundhouse_proto.routes.v1.routes_pb2 import Answer, Position
from roundhouse_proto.routes.v1.what_if_pb2 import Ranking

__all__ = ["Client", "Refused", "Unreachable"]

POLL_SECONDS = 0.05


class Client:
    """One player's connection to a gateway.

    With no token, here or in ROUNDHOUSE_TOKEN, it registers a guest called `name` when it first needs one.
    Once the gateway has answered, an outage is waited out for `patience` seconds, and no retry acts twice.
    So is a rate limit, by its Retry-After.
    """

    def __init__(
        self, url: str, token: str | None = None, *, name: str = "Guest", patience: float = 30
    ) -> None:
        self.url = url.rstrip("/")
        self._token = wire.configured_token(token)
        self._name = name
        self._patience = patience
        self._reached = False
        self._http = httpx.Client(**wire.settings(self.url))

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
        return self._call(wire.creation(title, seats, options), games_pb2.CreateGameResponse).id

    def import_game(self, file: bytes) -> str:
        """The id of a new game that stands where the file ends. The caller holds every seat."""
        request = games_pb2.ImportGameRequest(file=file, idempotency_key=wire.new_key())
        return self._call(request, games_pb2.ImportGameResponse).id

    def options(self, game: str) -> Options:
        """Of a finished game."""
        return self._call(finished_pb2.GetOptionsRequest(id=game), finished_pb2.GetOptionsResponse).options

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
        request, retries = wire.playing(game, version, move, seat), Retries(self._patience)
        while (answer := self._call(request, games_pb2.PlayMoveResponse)).settling:
            if (pause := retries.pause()) is None:
                raise wire.unsettled(game, self._patience)
            time.sleep(pause)
        return answer.version

    def watch(self, game: str, after: int = 0) -> Generator[games_pb2.Update, None, None]:
        """Every version after this one, past and then live, for as long as the caller reads."""
        return follow(self.url, self._send, game, after)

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
        request = jobs_pb2.CreateRouteJobRequest(file=file, idempotency_key=wire.new_key())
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
        return wire.read(self.url, request, self._send(request), answer())

    def _send(self, request: Message) -> httpx.Response:
        token = self.token if wire.needs_token(request) else self._token
        built, retries = wire.build(self._http, request, token), Retries(self._patience)
        while True:
            try:
                response = self._http.send(built, stream=True)
                if not wire.is_stream(response):
                    response.read()
            except httpx.RequestError as error:
                if not self._reached or (pause := retries.pause()) is None:
                    raise wire.silence(self.url, error) from None
            else:
                self._reached = True
                if (pause := retries.pause_after(response)) is None:
                    return response
            time.sleep(pause)
