"""The tournaments service's client for the lobby's players, guests and bots."""

import asyncio
import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from roundhouse_eventstore.streams.receipts import ID_LENGTH, Receipt
from roundhouse_kernel.errors import InternalError, Malformed, Unavailable
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.tournaments_pb2 import AddEntrantsRequest, Newcomer
from roundhouse_proto.lobby.v1.directory_pb2 import (
    FindPlayerRequest,
    FindPlayersRequest,
    GetNamesRequest,
    GetStatusesRequest,
)
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_proto.lobby.v1.guests_pb2 import CreateGuestsRequest, NewGuest
from roundhouse_proto.lobby.v1.guests_pb2_grpc import GuestsServiceStub
from roundhouse_proto.lobby.v1.table_validation_pb2 import ValidateBotRequest
from roundhouse_proto.lobby.v1.table_validation_pb2_grpc import TableValidationServiceStub
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.rules.entries import Candidate

T = TypeVar("T")

ROWS_PER_BATCH = 16
PLAYERS_PER_CALL = 1000
CREATE_GUESTS_SECONDS = 25.0


class PlayerDirectory:
    def __init__(self, channels: Channels) -> None:
        self.guests = GuestsServiceStub(channels["lobby"])
        self._directory = DirectoryServiceStub(channels["lobby"])
        self._validation = TableValidationServiceStub(channels["lobby"])

    async def name(self, entrants: Iterable[Entrant]) -> None:
        """Fill in the entrants' names."""
        everyone = list(entrants)
        names = await self.names([entrant.player for entrant in everyone if entrant.player])
        for entrant in everyone:
            entrant.name = f"{entrant.bot} bot {entrant.id}" if entrant.bot else names.get(entrant.player, "")

    async def names(self, players: Sequence[str]) -> dict[str, str]:
        """Return the names of those who exist, including deleted players, by id."""
        names: dict[str, str] = {}
        for first in range(0, len(players), PLAYERS_PER_CALL):
            question = GetNamesRequest(players=players[first : first + PLAYERS_PER_CALL])
            names.update((await call(self._directory.GetNames, question)).names)
        return names

    async def statuses(self, players: Sequence[str]) -> AccountStatuses:
        found = await call(self._directory.GetStatuses, GetStatusesRequest(players=players))
        return AccountStatuses(players, set(found.banned_or_deleted), dict(found.merged_into))

    async def find(self, newcomer: Newcomer) -> Candidate:
        """Resolve a newcomer. The candidate is empty for a guest, who is created later."""
        match newcomer.WhichOneof("who"):
            case "player":
                if not await self.names([newcomer.player]):
                    raise Refusal(
                        "unknown_player", "There is no player {id}.", id=repr(shown(newcomer.player))
                    )
                return await self._candidate(newcomer.player)
            case "username":
                found = await call(self._directory.FindPlayer, FindPlayerRequest(username=newcomer.username))
                return await self._candidate(found.player)
            case "bot":
                await call(self._validation.ValidateBot, ValidateBotRequest(bot=newcomer.bot))
                return Candidate(bot=newcomer.bot)
            case "guest":
                return Candidate()
        raise Malformed("empty_newcomer", "Give a `player`, a `username`, a `guest` or a `bot`.")

    async def create_guests(self, tournament: str, guests: Sequence[NewGuest]) -> Mapping[str, str]:
        """Create the guests who do not exist yet, and return the valid tokens by player."""
        if not guests:
            return {}
        request = CreateGuestsRequest(tournament=tournament, guests=guests)
        return (await call(self.guests.CreateGuests, request, CREATE_GUESTS_SECONDS)).tokens

    async def playable(self, players: Sequence[str]) -> dict[str, str]:
        """Return those who exist and may play, each with their own id or that of their account."""
        existing, found = list(await self.names(players)), {}
        for first in range(0, len(existing), PLAYERS_PER_CALL):
            statuses = await self.statuses(existing[first : first + PLAYERS_PER_CALL])
            accounts = await self.playable(list(statuses.merged_into.values()))
            for player in set(statuses.players).difference(statuses.banned_or_deleted):
                account = statuses.merged_into.get(player)
                if account is None or account in accounts:
                    found[player] = account or player
        return found

    async def playable_by_username(self, usernames: Sequence[str]) -> dict[str, str]:
        players: dict[str, str] = {}
        for first in range(0, len(usernames), PLAYERS_PER_CALL):
            question = FindPlayersRequest(usernames=usernames[first : first + PLAYERS_PER_CALL])
            players.update((await call(self._directory.FindPlayers, question)).players)
        playable = await self.playable(list(players.values()))
        return {username: player for username, player in players.items() if player in playable}

    async def _candidate(self, player: str) -> Candidate:
        """A merged guest resolves to their account."""
        found = await self.statuses([player])
        if found.banned_or_deleted:
            raise Refusal("player_barred", "The player {id} is banned or deleted.", id=repr(player))
        if player in found.merged_into:
            return await self._candidate(found.merged_into[player])
        return Candidate(player, named_by_another=True)


async def for_each_row(rows: Sequence[Newcomer], work: Callable[[Newcomer], Awaitable[T]]) -> list[T]:
    """Run `work` on each row, in batches. A refusal names the first faulty row."""
    done: list[T] = []
    for first in range(0, len(rows), ROWS_PER_BATCH):
        for outcome in await asyncio.gather(
            *map(work, rows[first : first + ROWS_PER_BATCH]), return_exceptions=True
        ):
            if isinstance(outcome, Refusal) and not isinstance(outcome, Unavailable | InternalError):
                raise Refusal("faulty_entrant", "Row {row}: {cause}", row=len(done) + 1, cause=outcome.words)
            if isinstance(outcome, BaseException):
                raise outcome
            done.append(outcome)
    return done


def new_guests(
    request: AddEntrantsRequest, receipt: Receipt | None, secret: bytes, admitted: Sequence[str] = ()
) -> list[NewGuest]:
    """Derive guests' ids and secrets, so that a retry gets the same. `admitted` has the first attempt's ids.

    Deriving them takes both the tournament's secret and the idempotency key, which is stored only as a hash.
    """
    source = f"{receipt.fingerprint} {request.idempotency_key}" if receipt else secrets.token_hex(32)

    def derived(purpose: str, row: int) -> bytes:
        return hmac.digest(secret, f"guest {purpose} {row} {source}".encode(), "sha256")

    return [
        NewGuest(
            row=row,
            player=admitted[row - 1] if admitted else derived("id", row).hex()[:ID_LENGTH],
            name=newcomer.guest,
            secret=urlsafe_b64encode(derived("token", row)).decode().rstrip("="),
        )
        for row, newcomer in enumerate(request.entrants, 1)
        if newcomer.HasField("guest")
    ]
