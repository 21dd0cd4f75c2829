"""What tournaments ask the lobby about players and bots."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from roundhouse_events.codec import shown
from roundhouse_events.errors import Bug, Malformed, Unavailable
from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import Channels, call
from roundhouse_proto.api.v1.tournaments_pb2 import Newcomer
from roundhouse_proto.lobby.v1.directory_pb2 import FindBarredRequest, FindPlayerRequest, GetNamesRequest
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_proto.lobby.v1.lobby_pb2 import RegisterGuestRequest, RegisterGuestResponse
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub
from roundhouse_proto.lobby.v1.vetting_pb2 import VetBotRequest
from roundhouse_proto.lobby.v1.vetting_pb2_grpc import VettingServiceStub
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.rules.entries import Candidate

T = TypeVar("T")

AT_ONCE = 16
NAMES_A_CALL = 1000


class People:
    def __init__(self, channels: Channels) -> None:
        self._lobby = LobbyServiceStub(channels["lobby"])
        self._directory = DirectoryServiceStub(channels["lobby"])
        self._vetting = VettingServiceStub(channels["lobby"])

    async def name(self, entrants: Iterable[Entrant]) -> None:
        """Fill in their names."""
        everyone = list(entrants)
        players = [entrant.player for entrant in everyone if entrant.player]
        names: dict[str, str] = {}
        for first in range(0, len(players), NAMES_A_CALL):
            question = GetNamesRequest(players=players[first : first + NAMES_A_CALL])
            names.update((await call(self._directory.GetNames, question)).names)
        for entrant in everyone:
            entrant.name = f"{entrant.bot} bot {entrant.id}" if entrant.bot else names.get(entrant.player, "")

    async def known(self, players: Sequence[str]) -> set[str]:
        """Those of a table's players who have an account, or had one and deleted it."""
        return set((await call(self._directory.GetNames, GetNamesRequest(players=players))).names)

    async def barred(self, players: Sequence[str]) -> set[str]:
        """Those of them who are banned or deleted."""
        found: set[str] = set()
        for first in range(0, len(players), NAMES_A_CALL):
            question = FindBarredRequest(players=players[first : first + NAMES_A_CALL])
            found.update((await call(self._directory.FindBarred, question)).players)
        return found

    async def find(self, newcomer: Newcomer, title: str) -> Candidate:
        """Empty for a guest, who has yet to be made."""
        match newcomer.WhichOneof("who"):
            case "player":
                if not await self.known([newcomer.player]):
                    raise Refusal(
                        "unknown_player", "There is no player {id}.", id=repr(shown(newcomer.player))
                    )
                return Candidate(newcomer.player, named_by_another=True)
            case "username":
                found = await call(self._directory.FindPlayer, FindPlayerRequest(username=newcomer.username))
                return Candidate(found.player, named_by_another=True)
            case "bot":
                await call(self._vetting.VetBot, VetBotRequest(title=title, bot=newcomer.bot))
                return Candidate(bot=newcomer.bot)
            case "guest":
                return Candidate()
        raise Malformed("empty_newcomer", "Give a `player`, a `username`, a `guest` or a `bot`.")

    async def make_guest(self, newcomer: Newcomer) -> RegisterGuestResponse | None:
        if not newcomer.HasField("guest"):
            return None
        return await call(self._lobby.RegisterGuest, RegisterGuestRequest(name=newcomer.guest))


async def for_each_row(rows: Sequence[Newcomer], work: Callable[[Newcomer], Awaitable[T]]) -> list[T]:
    """A refusal names the first row at fault."""
    done: list[T] = []
    for first in range(0, len(rows), AT_ONCE):
        for outcome in await asyncio.gather(
            *map(work, rows[first : first + AT_ONCE]), return_exceptions=True
        ):
            if isinstance(outcome, Refusal) and not isinstance(outcome, Unavailable | Bug):
                raise Refusal("faulty_entrant", "Row {row}: {cause}", row=len(done) + 1, cause=outcome.words)
            if isinstance(outcome, BaseException):
                raise outcome
            done.append(outcome)
    return done
