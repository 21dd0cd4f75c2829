"""Creates and renames a tournament's guests, whose tokens the organiser hands out."""

import asyncio
from contextlib import suppress

from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.rules.account import Account
from roundhouse_lobby.rules.names import checked_name
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_proto.lobby.v1 import guests_pb2 as pb
from roundhouse_proto.lobby.v1.account_pb2 import (
    AccountEvent,
    GuestRegistered,
    GuestRenamed,
    MadeByTournament,
)
from roundhouse_proto.lobby.v1.guests_pb2_grpc import GuestsServiceServicer

BATCH_SIZE = 16

_AboutGuests = pb.ReplaceTokenRequest | pb.ReplaceTokensRequest | pb.RenameGuestRequest


class GuestsServicer(GuestsServiceServicer):
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts

    async def CreateGuests(self, request: pb.CreateGuestsRequest, context: object) -> pb.CreateGuestsResponse:
        for guest in request.guests:
            try:
                guest.name = checked_name(guest.name)
            except Refusal as refusal:
                raise Refusal(
                    "faulty_entrant", "Row {row}: {cause}", row=guest.row, cause=refusal.words
                ) from None
        given: dict[str, str] = {}
        for start in range(0, len(request.guests), BATCH_SIZE):
            guests = request.guests[start : start + BATCH_SIZE]
            found = await asyncio.gather(*(self._admit(guest, request.tournament) for guest in guests))
            given.update((guest.player, token) for guest, token in zip(guests, found, strict=True) if token)
        return pb.CreateGuestsResponse(tokens=given)

    async def ReplaceToken(self, request: pb.ReplaceTokenRequest, context: object) -> pb.ReplaceTokenResponse:
        token = await self._replace_token(request, request.player, request.secret)
        if token is None:
            raise _not_own_guest()
        return pb.ReplaceTokenResponse(token=token)

    async def ReplaceTokens(
        self, request: pb.ReplaceTokensRequest, context: object
    ) -> pb.ReplaceTokensResponse:
        given: dict[str, str] = {}
        everyone = list(request.secrets)
        for start in range(0, len(everyone), BATCH_SIZE):
            players = everyone[start : start + BATCH_SIZE]
            found = await asyncio.gather(
                *(self._replace_token(request, player, request.secrets[player]) for player in players)
            )
            given.update((player, token) for player, token in zip(players, found, strict=True) if token)
        return pb.ReplaceTokensResponse(tokens=given)

    async def RenameGuest(self, request: pb.RenameGuestRequest, context: object) -> pb.RenameGuestResponse:
        name = checked_name(request.name)
        while True:
            account = await self._accounts.read(request.player)
            if not _is_own_guest(request, account):
                raise _not_own_guest()
            with suppress(VersionConflict):
                if account.name != name:
                    await self._accounts.append(
                        account, [AccountEvent(guest_renamed=GuestRenamed(name=name))]
                    )
                return pb.RenameGuestResponse()

    async def _replace_token(self, request: _AboutGuests, player: str, secret: str) -> str | None:
        """Return None for anybody but the tournament's own guest, and no token if it has been revoked."""
        token, issued = tokens.issue(player, "guest", secret=secret)
        while True:
            account = await self._accounts.read(player)
            if not _is_own_guest(request, account):
                return None
            if issued.token_issued.token.id in account.revoked_links:
                return ""
            with suppress(VersionConflict):
                if not tokens.is_valid(token, account):
                    await self._accounts.append(account, [*tokens.revoke_all(account), issued])
                return token

    async def _admit(self, guest: pb.NewGuest, tournament: str) -> str:
        token, issued = tokens.issue(guest.player, "guest", secret=guest.secret)
        events = [AccountEvent(made_by_tournament=MadeByTournament(tournament=tournament)), issued]
        while True:
            account = await self._accounts.read(guest.player)
            with suppress(VersionConflict):
                if not account.name:
                    registered = AccountEvent(guest_registered=GuestRegistered(name=guest.name))
                    await self._accounts.append(account, [registered, *events])
                elif not account.is_guest:
                    return ""
                elif not account.made_by:
                    # The first attempt was stored in format 1, whose token cannot be derived again.
                    await self._accounts.append(account, events)
                elif not tokens.is_valid(token, account):
                    return ""
                return token


def _is_own_guest(request: _AboutGuests, account: Account) -> bool:
    return account.is_guest and account.made_by in (request.tournament, *request.earlier_seasons)


def _not_own_guest() -> Conflict:
    return Conflict(
        "not_event_guest",
        "Only a guest whom this tournament or an earlier season made can be renamed or given a new link, "
        "and only until they have an account or are banned.",
    )
