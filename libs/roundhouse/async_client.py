"""Players, games, moves and watching, for asyncio."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from typing import Self

import httpx
from google.protobuf.message import Message

from roundhouse import wire
from roundhouse.retries import Retries
from roundhouse.watching import follow_async
from roundhouse.wire import M, Refused, Unreachable
from roundhouse_proto.api.v1 import games_pb2, players_pb2

__all__ = ["AsyncClient", "Refused", "Unreachable"]


class AsyncClient:
    """One player's connection to a gateway. It finds its token and retries as `Client` does."""

    def __init__(
        self, url: str, token: str | None = None, *, name: str = "Guest", patience: float = 30
    ) -> None:
        self.url = url.rstrip("/")
        self._token = wire.configured_token(token)
        self._name = name
        self._patience = patience
        self._reached = False
        self._registering = asyncio.Lock()
        self._http = httpx.AsyncClient(**wire.settings(self.url))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def token(self) -> str:
        async with self._registering:
            if not self._token:
                request = players_pb2.CreatePlayerRequest(name=self._name)
                self._token = (await self._call(request, players_pb2.CreatePlayerResponse)).token
        return self._token

    async def player(self) -> players_pb2.Player:
        return (await self._call(players_pb2.GetMeRequest(), players_pb2.GetMeResponse)).player

    async def create_game(
        self, title: str, seats: int | Sequence[games_pb2.Invitation], options: Message | None = None
    ) -> str:
        """The new game's id. A number of seats means that the caller holds them all."""
        if isinstance(seats, int):
            seats = [games_pb2.Invitation(player=(await self.player()).id)] * seats
        return (await self._call(wire.creation(title, seats, options), games_pb2.CreateGameResponse)).id

    async def accept(self, game: str) -> games_pb2.AcceptGameResponse:
        return await self._call(games_pb2.AcceptGameRequest(id=game), games_pb2.AcceptGameResponse)

    async def game(self, game: str) -> games_pb2.Game:
        return (await self._call(games_pb2.GetGameRequest(id=game), games_pb2.GetGameResponse)).game

    async def moves(self, game: str) -> games_pb2.ListMovesResponse:
        return await self._call(games_pb2.ListMovesRequest(id=game), games_pb2.ListMovesResponse)

    async def play(self, game: str, version: int, move: Message, seat: int | None = None) -> int:
        """Make a move, as listed or bare. Returns the settled version."""
        request, retries = wire.playing(game, version, move, seat), Retries(self._patience)
        while (answer := await self._call(request, games_pb2.PlayMoveResponse)).settling:
            if (pause := retries.pause()) is None:
                raise wire.unsettled(game, self._patience)
            await asyncio.sleep(pause)
        return answer.version

    def watch(self, game: str, after: int = 0) -> AsyncGenerator[games_pb2.Update, None]:
        """Every version after this one, past and then live, for as long as the caller reads."""
        return follow_async(self.url, self._send, game, after)

    async def _call(self, request: Message, answer: type[M]) -> M:
        return wire.read(self.url, request, await self._send(request), answer())

    async def _send(self, request: Message) -> httpx.Response:
        token = await self.token() if wire.needs_token(request) else self._token
        built, retries = wire.build(self._http, request, token), Retries(self._patience)
        while True:
            try:
                response = await self._http.send(built, stream=True)
                if not wire.is_stream(response):
                    await response.aread()
            except httpx.RequestError as error:
                if not self._reached or (pause := retries.pause()) is None:
                    raise wire.silence(self.url, error) from None
            else:
                self._reached = True
                if (pause := retries.pause_after(response)) is None:
                    return response
            await asyncio.sleep(pause)
