"""Sign-up, sign-in and recovery. Appends go at the head that was checked, so a stale secret never works."""

from contextlib import suppress

from roundhouse_eventstore.quotas import Quota, Quotas
from roundhouse_eventstore.streams.receipts import new_id
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict, Forbidden, Unauthenticated
from roundhouse_kernel.messages import Words
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.rules.names import checked_username
from roundhouse_lobby.service.accounts import Accounts, StoredAccount
from roundhouse_lobby.service.players.passwords import Passwords, recovers
from roundhouse_lobby.service.players.usernames import Usernames
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, SignedUp
from roundhouse_proto.player.v1.player_pb2 import Credentials

SIGN_INS = Quota("sign_ins", 1000, Words("quota.sign_ins", "sign-ins"))
RECOVERIES = Quota("recoveries", 100, Words("quota.recoveries", "recoveries"))


class SignIn:
    def __init__(self, accounts: Accounts, usernames: Usernames, passwords: Passwords) -> None:
        self._quotas = Quotas(accounts.store)
        self._accounts = accounts
        self._usernames = usernames
        self._passwords = passwords

    async def sign_up(self, guest: str, username: str, password: str) -> Credentials:
        """Register an account. `guest` is the caller's id, or empty for a new player."""
        player, username = guest or new_id(), checked_username(username)
        code, password_set = await self._passwords.new(password)
        signed_up = AccountEvent(signed_up=SignedUp(username=username))
        while True:
            account = await self._accounts.read(player)
            account.require_active()
            if account.username:
                raise Conflict(
                    "already_signed_up", "You have an account already: {name}.", name=account.username
                )
            # The organiser who created a guest has seen its token, which must not open the account.
            revoked = tokens.revoke_all(account) if account.made_by else []
            with suppress(VersionConflict):
                await self._usernames.claim(username, account)
                token = await self._issue_token(account, signed_up, password_set, *revoked)
                return Credentials(id=player, name=username, token=token, recovery_code=code)

    async def sign_in(self, username: str, password: str) -> Credentials:
        while True:
            account = await self._usernames.find(username)
            if account is None or not await self._passwords.matches(password, account):
                raise Unauthenticated("bad_sign_in", "The username or the password is wrong.")
            account.require_active()
            await self._quotas.spend(SIGN_INS, account.id)
            with suppress(VersionConflict):
                token = await self._issue_token(account, *tokens.room_for_sign_in(account))
                return Credentials(id=account.id, name=account.name, token=token)

    async def change_password(self, player: str, password: str, new_password: str) -> Credentials:
        while True:
            account = await self.confirmed(player, password)
            if not account.username:
                raise Conflict("no_account", "A guest has no password. POST /v1/accounts opens an account.")
            with suppress(VersionConflict):
                return await self._reset_password(account, new_password)

    async def recover(self, username: str, code: str, new_password: str) -> Credentials:
        """A recovery code has 120 random bits, so it needs no lockout, which an attacker could trigger."""
        while True:
            account = await self._usernames.find(username)
            if account is None or not recovers(code, account):
                raise Unauthenticated("bad_recovery_code", "The username or the recovery code is wrong.")
            account.require_active()
            await self._quotas.spend(RECOVERIES, account.id)
            await self._passwords.forget_guesses(account.id)
            with suppress(VersionConflict):
                return await self._reset_password(account, new_password)

    async def confirmed(self, player: str, password: str) -> StoredAccount:
        """Return the account if the password is right. A guest needs no password."""
        account = await self._accounts.active(player)
        if account.username and not await self._passwords.matches(password, account):
            raise Forbidden("wrong_password", "That is not your password.")
        return account

    async def _reset_password(self, account: StoredAccount, password: str) -> Credentials:
        code, password_set = await self._passwords.new(password)
        token = await self._issue_token(account, password_set, *tokens.revoke_all(account))
        return Credentials(id=account.id, name=account.name, token=token, recovery_code=code)

    async def _issue_token(self, account: StoredAccount, *events: AccountEvent) -> str:
        token, issued = tokens.issue(account.id, "sign-in")
        await self._accounts.append(account, [*events, issued])
        return token
