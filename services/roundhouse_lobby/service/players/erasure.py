"""Erases a deleted player's name and text from storage."""

import logging
from contextlib import suppress

from google.protobuf.message import Message
from redis.exceptions import ResponseError

from roundhouse_eventstore.archive.games import GameLost
from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.keys import CHAT, Keys, Stream, account_stream
from roundhouse_eventstore.streams.store import (
    EMPTY_HEAD,
    EventStore,
    VersionConflict,
    translate_redis_errors,
)
from roundhouse_lobby.rules.account import DELETED_NAME
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGE_CONSUMERS, Accounts, StoredAccount
from roundhouse_lobby.service.players.usernames import Usernames
from roundhouse_proto.lobby.v1.account_pb2 import AccountDeleted, AccountEvent, ChatEntry, SeatsNamed

ERASURE = "erasure"
"""The inbox that completes an erasure after a crash."""
PURGE_SECONDS = 60
"""Purges are spaced out, because each one rewrites everything that Redis holds."""
IN_FLIGHT_SECONDS = 3600

# Clear the counter only if it is unchanged, so that a concurrent erasure gets the next purge.
_CLEAR = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"

logger = logging.getLogger(__name__)


def unpurged_key(keys: Keys) -> str:
    """Counts the erasures since Redis last rewrote its append-only file."""
    return keys.prefixed("unpurged")


class Erasure:
    def __init__(self, store: EventStore, accounts: Accounts, usernames: Usernames) -> None:
        self._store = store
        self._accounts = accounts
        self._usernames = usernames

    async def delete(self, account: StoredAccount) -> None:
        """Raises VersionConflict, before any change, if the account is out of date."""
        await self._accounts.append(account, [_deleted()], notify=[ERASURE, *ACCOUNT_CHANGE_CONSUMERS])
        await self.finish(account_stream(account.id))

    async def finish(self, stream: Stream) -> None:
        """Complete an erasure. Idempotent: the account is erased last, as it lists the other streams."""
        while True:
            with suppress(VersionConflict):
                await self._erase(await self._accounts.read(stream.id))
                break
        with translate_redis_errors():
            await self._store.redis.incr(unpurged_key(self._store.keys))
        await self._store.dismiss(stream, (await self._accounts.read(stream.id)).head.version, ERASURE)

    async def _erase(self, account: StoredAccount) -> None:
        if not account.deleted:
            return
        for guest in await self._accounts.merged_guests(account):
            await self.delete(guest)
        for stream in (Stream.parse(name.encode()) for name in account.text_streams):
            try:
                entries = await self._store.read(stream)
            except GameLost:
                if await self._store.losses.is_accepted(stream.game):
                    continue
                raise
            # Even an empty stream gets a new head, so that the player's in-flight write fails.
            bodies = [body for _, body in entries] or [b""]
            kept = [_redacted(account.id, stream, body) for body in bodies]
            await self._store.rewrite(stream, kept, after=entries[-1].head if entries else EMPTY_HEAD)
        await Feeds(self._store).erase(account.id)
        await self._usernames.release(account)
        with translate_redis_errors():
            # An empty value, unlike a missing key, makes an in-flight webhook or address update fail.
            await self._store.redis.set(self._store.keys.subscription(account.id), b"", ex=IN_FLIGHT_SECONDS)
        await self._store.rewrite(account_stream(account.id), [_deleted()], after=account.head)


async def purge(store: EventStore) -> None:
    """After an erasure, make every Redis node rewrite its append-only file, which still has the data."""
    with translate_redis_errors():
        if erasures := await store.redis.get(unpurged_key(store.keys)):
            try:
                for node in await store.redis.masters_and_replicas():
                    if (await node.info("persistence")).get("aof_enabled"):
                        await node.bgrewriteaof()
            except ResponseError as error:
                logger.warning("Erased data stays in Redis's append-only file for now: %s", error)
            else:
                await store.redis.eval(_CLEAR, 1, unpurged_key(store.keys), erasures)


def _redacted(player: str, stream: Stream, body: bytes) -> Message:
    """Players write text to two kinds of stream: chat and seat names."""
    if stream.kind == CHAT:
        line = ChatEntry.FromString(body)
        return ChatEntry() if line.player == player else line
    return SeatsNamed(names=[name and DELETED_NAME for name in SeatsNamed.FromString(body).names])


def _deleted() -> AccountEvent:
    return AccountEvent(account_deleted=AccountDeleted())
