"""Keeps usernames unique.

A username and its account are in different partitions, so no single write covers both. A claim is therefore
valid only once the claimant's account has the name. A player who finds an unconfirmed claim appends to the
claimant's account, which fails any sign-up in flight, and takes the claim over. So a crash blocks no name.
"""

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.tokens import digest
from roundhouse_lobby.service.accounts import Accounts, StoredAccount
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, ClaimOvertaken, UsernameClaimed


class Usernames:
    def __init__(self, store: EventStore, accounts: Accounts) -> None:
        self._store = store
        self._accounts = accounts

    async def find(self, username: str) -> StoredAccount | None:
        _, claimant = await self._last_claim(username)
        return claimant if claimant and _has_username(claimant, username) and not claimant.deleted else None

    async def get(self, username: str) -> StoredAccount:
        account = await self.find(username)
        if account is None:
            raise Refusal("unknown_username", "Nobody has the username {name}.", name=repr(shown(username)))
        return account

    async def claim(self, username: str, account: StoredAccount) -> None:
        """Follow this with `SignedUp` at the same head, and start over if either conflicts."""
        head, claimant = await self._last_claim(username)
        if claimant and _has_username(claimant, username):
            raise Conflict("username_taken", "The username {name} is taken.", name=username)
        if claimant and claimant.id != account.id:
            await self._accounts.append(claimant, [AccountEvent(claim_overtaken=ClaimOvertaken())])
        await self._store.append(_stream(username), [UsernameClaimed(player=account.id)], after=head)

    async def release(self, account: StoredAccount) -> None:
        """Free the account's username. Idempotent, even after another player has taken the name."""
        head, claimant = await self._last_claim(account.username)
        if claimant and claimant.id == account.id:
            await self._store.rewrite(_stream(account.username), [], after=head)

    async def _last_claim(self, username: str) -> tuple[Head, StoredAccount | None]:
        claims = await self._store.read(_stream(username))
        if not claims:
            return EMPTY_HEAD, None
        return claims[-1].head, await self._accounts.read(UsernameClaimed.FromString(claims[-1].body).player)


def _has_username(account: StoredAccount, username: str) -> bool:
    return bool(account.username) and _canonical(account.username) == _canonical(username)


def _canonical(username: str) -> str:
    return username.strip().lower()


def _stream(username: str) -> Stream:
    """The stream id is a hash, so that an abandoned claim leaves no name in storage."""
    return Stream("username", digest(_canonical(username)).hex())
