"""Players, each a stream of their own."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from roundhouse_eventstore.keys import Stream, account_stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import new_id
from roundhouse_eventstore.streams.store import Behind, Store, Stored
from roundhouse_kernel.codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.names import checked_name
from roundhouse_lobby.service.players import tokens
from roundhouse_lobby.service.players.account import Account, bad_token
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestRegistered, WordsLeft

KEPT_ACCOUNTS = 10_000
READ_AT_ONCE = 8


class Accounts:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._accounts = FoldCache(store, _fold, KEPT_ACCOUNTS)

    async def register_guest(self, name: str) -> tuple[Account, str]:
        """The account and its token."""
        player, name = new_id(), checked_name(name)
        token, issued = tokens.issue(player, "guest")
        await self.append(
            Account(player), [AccountEvent(guest_registered=GuestRegistered(name=name)), issued]
        )
        return Account(player, name=name), token

    async def authenticate(self, token: str) -> Account:
        account = await self.read(token.partition(".")[0])
        if not tokens.proves(token, account):
            raise bad_token()
        account.require_active()
        return account

    async def read(self, player: str) -> Account:
        """Nameless if there is no such player."""
        return await self._accounts.get(account_stream(player)) or Account(player)

    async def get(self, player: str) -> Account:
        """Anybody who ever was a player, so that their games can be shown."""
        account = await self.read(player)
        if not account.name:
            raise Refusal("unknown_player", "There is no player {id}.", id=repr(shown(player)))
        return account

    async def active(self, player: str) -> Account:
        """Refuses a player who is banned or deleted."""
        account = await self.get(player)
        account.require_active()
        return account

    async def names(self, players: Collection[str]) -> dict[str, str]:
        """By id, leaving out any that nobody has."""
        return {account.id: account.name for account in await self.read_all(players) if account.name}

    async def current(self, player: str) -> Account:
        """As `get`, but a guest who has signed in gives way to the account."""
        account = await self.get(player)
        return await self.get(account.merged_into) if account.merged_into else account

    async def merged_guests(self, account: Account, most: int | None = None) -> list[Account]:
        """The latest first."""
        guests = await self.read_all(account.guests[::-1][:most])
        return [guest for guest in guests if guest.merged_into == account.id]

    async def read_all(self, players: Collection[str]) -> list[Account]:
        ids = list(dict.fromkeys(players))
        found: list[Account] = []
        for start in range(0, len(ids), READ_AT_ONCE):
            found += await asyncio.gather(*map(self.read, ids[start : start + READ_AT_ONCE]))
        return found

    async def append(
        self, account: Account, events: Sequence[AccountEvent], wake: Collection[str] = ()
    ) -> None:
        """Raises Behind on an outdated account."""
        if events:
            await self.store.append(account_stream(account.id), events, after=account.head, wake=wake)

    async def change(self, player: str, decide: Callable[[Account], Sequence[AccountEvent]]) -> None:
        """Store what an active player's account leads to, deciding again after a lost race."""
        while True:
            account = await self.active(player)
            with suppress(Behind):
                return await self.append(account, decide(account))

    async def will_write(self, player: str, stream: Stream) -> None:
        """Call this between reading a stream's head and appending a player's words at that head.

        A deletion then either refuses this call or rewrites the stream, so no word outlives it.
        """
        noted = AccountEvent(words_left=WordsLeft(stream=str(stream)))
        await self.change(player, lambda account: [] if stream in account.wrote_to else [noted])


def _fold(stream: Stream, account: Account | None, entries: Sequence[Stored]) -> Account:
    account = account or Account(stream.id)
    for head, body in entries:
        account = account.after(AccountEvent.FromString(body), head)
    return account
