"""The account repository. Each player has one event stream."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import Stream, account_stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import new_id
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head, StreamEntry, VersionConflict
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.rules.account import Account, bad_token
from roundhouse_lobby.rules.names import checked_name
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestRegistered, WordsLeft

ACCOUNT_CACHE_SIZE = 10_000
READ_BATCH_SIZE = 8
ACCOUNT_CHANGES = "departures"
"""The lobby's inbox for updating the games of a banned, deleted or merged player."""
ACCOUNT_CHANGE_CONSUMERS = (ACCOUNT_CHANGES, TOURNAMENTS)


@dataclass(frozen=True)
class StoredAccount(Account):
    """An account, with the stream position that an append to it must follow."""

    head: Head = EMPTY_HEAD


class Accounts:
    def __init__(self, store: EventStore) -> None:
        self.store = store
        self._accounts = FoldCache(store, _fold, ACCOUNT_CACHE_SIZE)

    async def register_guest(self, name: str) -> tuple[StoredAccount, str]:
        """Return the new account and its token."""
        player, name = new_id(), checked_name(name)
        token, issued = tokens.issue(player, "guest")
        await self.append(
            StoredAccount(player), [AccountEvent(guest_registered=GuestRegistered(name=name)), issued]
        )
        return StoredAccount(player, name=name), token

    async def authenticate(self, token: str) -> StoredAccount:
        account = await self.read(token.partition(".")[0])
        if not tokens.is_valid(token, account):
            raise bad_token()
        account.require_active()
        return account

    async def read(self, player: str) -> StoredAccount:
        """Return the account, with an empty name if the player does not exist."""
        return await self._accounts.get(account_stream(player)) or StoredAccount(player)

    async def get(self, player: str) -> StoredAccount:
        """Refuse an unknown id. Banned and deleted players are returned, so that their games can be shown."""
        account = await self.read(player)
        if not account.name:
            raise Refusal("unknown_player", "There is no player {id}.", id=repr(shown(player)))
        return account

    async def active(self, player: str) -> StoredAccount:
        """Refuse a player who is banned or deleted."""
        account = await self.get(player)
        account.require_active()
        return account

    async def names(self, players: Collection[str]) -> dict[str, str]:
        """Return names by player id, leaving out unknown ids."""
        return {account.id: account.name for account in await self.read_all(players) if account.name}

    async def current(self, player: str) -> StoredAccount:
        """Like `get`, but a merged guest resolves to the account that they signed in to."""
        account = await self.get(player)
        return await self.get(account.merged_into) if account.merged_into else account

    async def merged_guests(self, account: StoredAccount, most: int | None = None) -> list[StoredAccount]:
        """Return the guests merged into the account, latest first."""
        guests = await self.read_all(account.guests[::-1][:most])
        return [guest for guest in guests if guest.merged_into == account.id]

    async def read_all(self, players: Collection[str]) -> list[StoredAccount]:
        ids = list(dict.fromkeys(players))
        found: list[StoredAccount] = []
        for start in range(0, len(ids), READ_BATCH_SIZE):
            found += await asyncio.gather(*map(self.read, ids[start : start + READ_BATCH_SIZE]))
        return found

    async def append(
        self, account: StoredAccount, events: Sequence[AccountEvent], notify: Collection[str] = ()
    ) -> None:
        """Raises VersionConflict if the account's stream has grown since it was read."""
        if events:
            await self.store.append(account_stream(account.id), events, after=account.head, notify=notify)

    async def change(self, player: str, decide: Callable[[Account], Sequence[AccountEvent]]) -> None:
        """Append the events that `decide` returns for an active account, retrying after a write conflict."""
        while True:
            account = await self.active(player)
            with suppress(VersionConflict):
                return await self.append(account, decide(account))

    async def record_write(self, player: str, stream: Stream) -> None:
        """Record that the player is about to write text to `stream`, so that erasure will visit it.

        Call this between reading the stream's head and appending at that head. A concurrent deletion then
        either refuses this call or rewrites the stream, so no text survives it.
        """
        noted = AccountEvent(words_left=WordsLeft(stream=str(stream)))
        await self.change(player, lambda account: [] if str(stream) in account.text_streams else [noted])


def _fold(stream: Stream, account: StoredAccount | None, entries: Sequence[StreamEntry]) -> StoredAccount:
    account = account or StoredAccount(stream.id)
    for head, body in entries:
        account = replace(account, head=head, **account.changes(AccountEvent.FromString(body)))
    return account
