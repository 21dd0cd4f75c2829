"""Data upgrade: queues the players banned or deleted in format 1, which left their games untouched."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from roundhouse_eventstore.keys import ACCOUNT, PARTITIONS, Keys, account_stream
from roundhouse_eventstore.streams.store import Store, reaching_redis
from roundhouse_kernel.errors import Unavailable
from roundhouse_lobby.service.accounts import WOKEN_BY_DEPARTURE, Accounts

RETRY_SECONDS = 2


def done_key(keys: Keys) -> str:
    return keys.prefixed("barred_checked")


async def wake_barred_players(store: Store) -> None:
    """Run once per store and after each restore. The flag is set last, so an interrupted scan restarts."""
    while True:
        with suppress(Unavailable), reaching_redis():
            if not await store.redis.exists(done_key(store.keys)):
                for partition in range(PARTITIONS):
                    await _scan(store, partition)
                await store.redis.set(done_key(store.keys), 1)
            return
        await asyncio.sleep(RETRY_SECONDS)


async def _scan(store: Store, partition: int) -> None:
    accounts = Accounts(store)
    start = store.keys.entries_of_kind(partition, ACCOUNT)
    pattern = re.sub(r"[][*?\\]", r"\\\g<0>", start) + "*"
    cursor = 0
    while True:
        found: Any = await store.redis.scan(cursor, match=pattern, count=1000)
        cursor, keys = found
        players = await accounts.read_all([key.decode().removeprefix(start) for key in keys])
        if due := {str(account_stream(each.id)): 0 for each in players if each.barred}:
            for service in WOKEN_BY_DEPARTURE:
                await store.redis.zadd(store.keys.due(partition, service), due)
        if not cursor:
            return
