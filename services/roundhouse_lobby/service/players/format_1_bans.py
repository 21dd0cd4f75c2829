"""Data upgrade: queues the players banned or deleted in format 1, which left their games untouched."""

import asyncio
from contextlib import suppress

from roundhouse_eventstore.keys import ACCOUNT, PARTITIONS, Keys, account_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import Unavailable
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGE_CONSUMERS, Accounts
from roundhouse_lobby.service.stream_scan import scan_stream_ids

RETRY_SECONDS = 2


def done_key(keys: Keys) -> str:
    return keys.prefixed("barred_checked")


async def queue_banned_players(store: EventStore) -> None:
    """Run once per store and after each restore. The flag is set last, so an interrupted scan restarts."""
    while True:
        with suppress(Unavailable), translate_redis_errors():
            if not await store.redis.exists(done_key(store.keys)):
                for partition in range(PARTITIONS):
                    await _scan(store, partition)
                await store.redis.set(done_key(store.keys), 1)
            return
        await asyncio.sleep(RETRY_SECONDS)


async def _scan(store: EventStore, partition: int) -> None:
    accounts = Accounts(store)
    async for ids in scan_stream_ids(store, partition, ACCOUNT):
        players = await accounts.read_all(ids)
        if due := {str(account_stream(each.id)): 0 for each in players if each.banned_or_deleted}:
            for service in ACCOUNT_CHANGE_CONSUMERS:
                await store.redis.zadd(store.keys.due(partition, service), due)
