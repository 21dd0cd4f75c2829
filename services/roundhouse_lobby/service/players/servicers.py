"""The gRPC servicers for accounts and the player directory."""

import asyncio
import secrets
from contextlib import suppress

from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Forbidden
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.rules.names import checked_line, checked_name
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGE_CONSUMERS, READ_BATCH_SIZE, Accounts
from roundhouse_lobby.service.players.account_changes import AccountChanges
from roundhouse_lobby.service.players.erasure import Erasure
from roundhouse_lobby.service.players.merging import merge_guest
from roundhouse_lobby.service.players.passwords import Passwords
from roundhouse_lobby.service.players.sign_in import SignIn
from roundhouse_lobby.service.players.usernames import Usernames
from roundhouse_proto.lobby.v1 import accounts_pb2 as pb
from roundhouse_proto.lobby.v1 import directory_pb2 as directory
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, BanSet
from roundhouse_proto.lobby.v1.accounts_pb2_grpc import AccountsServiceServicer
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceServicer


class DirectoryServicer(DirectoryServiceServicer):
    def __init__(self, accounts: Accounts, usernames: Usernames) -> None:
        self._accounts = accounts
        self._usernames = usernames

    async def GetNames(
        self, request: directory.GetNamesRequest, context: object
    ) -> directory.GetNamesResponse:
        return directory.GetNamesResponse(names=await self._accounts.names(request.players))

    async def FindPlayer(
        self, request: directory.FindPlayerRequest, context: object
    ) -> directory.FindPlayerResponse:
        account = await self._usernames.get(request.username)
        return directory.FindPlayerResponse(player=account.id, name=account.name)

    async def FindPlayers(
        self, request: directory.FindPlayersRequest, context: object
    ) -> directory.FindPlayersResponse:
        players: dict[str, str] = {}
        for start in range(0, len(request.usernames), READ_BATCH_SIZE):
            usernames = request.usernames[start : start + READ_BATCH_SIZE]
            found = await asyncio.gather(*map(self._usernames.find, usernames))
            players.update((name, each.id) for name, each in zip(usernames, found, strict=True) if each)
        return directory.FindPlayersResponse(players=players)

    async def GetStatuses(
        self, request: directory.GetStatusesRequest, context: object
    ) -> directory.GetStatusesResponse:
        found = await self._accounts.read_all(request.players)
        return directory.GetStatusesResponse(
            banned_or_deleted=[each.id for each in found if each.banned_or_deleted],
            merged_into={each.id: each.merged_into for each in found if each.merged_into},
        )

    async def ListMergedGuests(
        self, request: directory.ListMergedGuestsRequest, context: object
    ) -> directory.ListMergedGuestsResponse:
        guests = await self._accounts.merged_guests(await self._accounts.read(request.account), request.limit)
        return directory.ListMergedGuestsResponse(guests=[guest.id for guest in guests])


class AccountsServicer(AccountsServiceServicer):
    def __init__(
        self, accounts: Accounts, usernames: Usernames, erasure: Erasure, changes: AccountChanges, secret: str
    ) -> None:
        self._accounts = accounts
        self._usernames = usernames
        self._sign_in = SignIn(accounts, usernames, Passwords(accounts.store))
        self._erasure = erasure
        self._changes = changes
        self._operator_secret = secret

    async def SignUp(self, request: pb.SignUpRequest, context: object) -> pb.SignUpResponse:
        given = await self._sign_in.sign_up(request.player, request.username, request.password)
        return pb.SignUpResponse(credentials=given)

    async def SignIn(self, request: pb.SignInRequest, context: object) -> pb.SignInResponse:
        given = await self._sign_in.sign_in(request.username, request.password)
        await self._merge(request.token, given.id)
        return pb.SignInResponse(credentials=given)

    async def ChangePassword(
        self, request: pb.ChangePasswordRequest, context: object
    ) -> pb.ChangePasswordResponse:
        given = await self._sign_in.change_password(request.player, request.password, request.new_password)
        return pb.ChangePasswordResponse(credentials=given)

    async def RecoverAccount(
        self, request: pb.RecoverAccountRequest, context: object
    ) -> pb.RecoverAccountResponse:
        given = await self._sign_in.recover(request.username, request.recovery_code, request.new_password)
        await self._merge(request.token, given.id)
        return pb.RecoverAccountResponse(credentials=given)

    async def DeleteAccount(
        self, request: pb.DeleteAccountRequest, context: object
    ) -> pb.DeleteAccountResponse:
        while True:
            with suppress(VersionConflict):
                await self._erasure.delete(await self._sign_in.confirmed(request.player, request.password))
                await self._changes.process_now(request.player)
                return pb.DeleteAccountResponse()

    async def CreateToken(self, request: pb.CreateTokenRequest, context: object) -> pb.CreateTokenResponse:
        token, issued = tokens.issue(request.player, checked_name(request.name), personal=True)
        await self._accounts.change(request.player, lambda account: tokens.add_personal(account, issued))
        return pb.CreateTokenResponse(id=issued.token_issued.token.id, token=token)

    async def ListTokens(self, request: pb.ListTokensRequest, context: object) -> pb.ListTokensResponse:
        account = await self._accounts.active(request.player)
        return pb.ListTokensResponse(tokens=[issued.token for issued in account.tokens.values()])

    async def RevokeToken(self, request: pb.RevokeTokenRequest, context: object) -> pb.RevokeTokenResponse:
        await self._accounts.change(request.player, lambda account: tokens.revoke(account, request.id))
        return pb.RevokeTokenResponse()

    async def SetBan(self, request: pb.SetBanRequest, context: object) -> pb.SetBanResponse:
        self._require_operator(request.operator_secret)
        ban = BanSet(banned=request.banned, reason=request.reason and checked_line(request.reason))
        while True:
            named = await self._usernames.find(request.target)
            account = named or await self._accounts.current(request.target)
            with suppress(VersionConflict):
                if not account.deleted and account.ban != ban:
                    await self._accounts.append(
                        account, [AccountEvent(ban_set=ban)], notify=ACCOUNT_CHANGE_CONSUMERS
                    )
                    await self._changes.process_now(account.id)
                return pb.SetBanResponse(player=account.id, name=account.name)

    async def _merge(self, token: str, account: str) -> None:
        if token and (guest := await merge_guest(self._accounts, token, account)):
            await self._changes.process_now(guest)

    def _require_operator(self, secret: str) -> None:
        if not self._operator_secret:
            raise Forbidden(
                "no_operator", "This server has no ROUNDHOUSE_OPERATOR_SECRET, so nobody can ban."
            )
        if not secrets.compare_digest(tokens.digest(secret), tokens.digest(self._operator_secret)):
            raise Forbidden("not_operator", "That is not the operator's secret.")
