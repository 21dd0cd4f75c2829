"""Unique usernames.

A username and its account lie in different partitions, so no one write covers both. A claim is therefore
good only once the claimant's account bears the name. Whoever finds a claim that is not good appends to the
claimant's account, which makes a sign-up in flight fail, and takes the claim over. A crash blocks no name.
"""

import re

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EMPTY, Head, Store
from roundhouse_kernel.codec import shown
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.players.account import Account
from roundhouse_lobby.service.players.tokens import digest
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, ClaimOvertaken, UsernameClaimed

SHORTEST, LONGEST = 3, 20
"""Shorter than a player's id, so the two cannot be confused."""
_USERNAME = re.compile(rf"[A-Za-z0-9_-]{{{SHORTEST},{LONGEST}}}")


def checked_username(given: str) -> str:
    """ASCII only, so that no two look alike across scripts."""
    if not _USERNAME.fullmatch(username := given.strip()):
        raise Refusal(
            "bad_username",
            "A username has {least} to {most} of a-z, A-Z, 0-9, _ and -.",
            least=SHORTEST,
            most=LONGEST,
        )
    return username


class Usernames:
    def __init__(self, store: Store, accounts: Accounts) -> None:
        self._store = store
        self._accounts = accounts

    async def find(self, username: str) -> Account | None:
        _, claimant = await self._last_claim(username)
        return claimant if claimant and _bears(claimant, username) and not claimant.deleted else None

    async def get(self, username: str) -> Account:
        account = await self.find(username)
        if account is None:
            raise Refusal("unknown_username", "Nobody has the username {name}.", name=repr(shown(username)))
        return account

    async def claim(self, username: str, account: Account) -> None:
        """Follow it with `SignedUp` at this account's head. If either raises Behind, start again."""
        head, claimant = await self._last_claim(username)
        if claimant and _bears(claimant, username):
            raise Conflict("username_taken", "The username {name} is taken.", name=username)
        if claimant and claimant.id != account.id:
            await self._accounts.append(claimant, [AccountEvent(claim_overtaken=ClaimOvertaken())])
        await self._store.append(_stream(username), [UsernameClaimed(player=account.id)], after=head)

    async def release(self, account: Account) -> None:
        """Safe to repeat, even once somebody else has the name."""
        head, claimant = await self._last_claim(account.username)
        if claimant and claimant.id == account.id:
            await self._store.rewrite(_stream(account.username), [], after=head)

    async def _last_claim(self, username: str) -> tuple[Head, Account | None]:
        claims = await self._store.read(_stream(username))
        if not claims:
            return EMPTY, None
        return claims[-1].head, await self._accounts.read(UsernameClaimed.FromString(claims[-1].body).player)


def _bears(account: Account, username: str) -> bool:
    return bool(account.username) and _plain(account.username) == _plain(username)


def _plain(username: str) -> str:
    return username.strip().lower()


def _stream(username: str) -> Stream:
    """Hashed, so that a claim which came to nothing leaves no name behind."""
    return Stream("username", digest(_plain(username)).hex())
