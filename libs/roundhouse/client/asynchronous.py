"""The client for asyncio."""

from typing import Self

from roundhouse.client.games import Games
from roundhouse.client.players import Players
from roundhouse.client.routes import Routes
from roundhouse.client.session import DEFAULT_PATIENCE, DEFAULT_SILENCE
from roundhouse.client.tournaments import Tournaments
from roundhouse.client.transport import AsyncTransport


class Api(Games, Players, Routes, Tournaments):
    """All of the API's methods, over either transport."""


class AsyncClient(Api):
    """One player's connection to a gateway, for asyncio. It takes the arguments of `Client`."""

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        name: str = "Guest",
        patience: float = DEFAULT_PATIENCE,
        silence: float = DEFAULT_SILENCE,
    ) -> None:
        transport = AsyncTransport(url)
        super().__init__(transport, token, name, patience, silence)
        self._http = transport.http

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()
