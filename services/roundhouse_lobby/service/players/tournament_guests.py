"""Creates a tournament's guests, whose tokens the organiser hands out."""

import asyncio
from contextlib import suppress

from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.rules.names import checked_name
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_proto.lobby.v1 import guests_pb2 as pb
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestRegistered, MadeByTournament
from roundhouse_proto.lobby.v1.guests_pb2_grpc import GuestsServiceServicer

BATCH_SIZE = 16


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
        token, issued = tokens.issue(request.player, "guest")
        while True:
            account = await self._accounts.read(request.player)
            if account.made_by != request.tournament or not account.is_guest:
                raise Conflict(
                    "not_event_guest",
                    "Only a guest whom this tournament made can be given a new link, "
                    "and only until they have an account or are banned.",
                )
            with suppress(VersionConflict):
                await self._accounts.append(account, [*tokens.revoke_all(account), issued])
                return pb.ReplaceTokenResponse(token=token)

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
