"""Rebuilds the due sets and the lists from the streams. Each step gives way to a concurrent append."""

import asyncio
from typing import Any

from roundhouse.storage.archived_games import with_list_positions
from roundhouse.storage.key_scan import DiskSet, paged, scan, stream_at
from roundhouse_eventstore.feeds import DELIVERIES
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.games.record import CLOCKS, PARKED, TOURNAMENTS
from roundhouse_eventstore.keys import ARCHIVE, PARTITIONS, PROGRAMMES, Stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import NotFound
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.index import GameIndex
from roundhouse_lobby.service.players.erasure import ERASURE
from roundhouse_market.service.programme_store import GameSeat, ProgrammeStore

CONCURRENCY = 16
NOW = 0.0

# KEYS: a stream, then due sets. ARGV: its name, its version, and for each set a time, or none to leave it.
_SET_DUE = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not last then return 1 end
if last[1] ~= ARGV[2] .. '-0' then return 0 end
local time = redis.call('TIME')
for i = 2, #KEYS do
  local due = ARGV[i + 1]
  if due == '' then redis.call('ZREM', KEYS[i], ARGV[1])
  else redis.call('ZADD', KEYS[i], due == '0' and time[1] * 1000 or due, ARGV[1]) end
end
return 1
"""
# KEYS: the list index, and each game's members of it. ARGV: members, to remove unless their game lists them.
_PRUNE = """
for _, member in ipairs(ARGV) do
  local game, listed = string.match(member, '^%S+ %d+%-(.+)$'), false
  for _, each in ipairs(cjson.decode(game and redis.call('HGET', KEYS[2], game) or '[]')) do
    listed = listed or each == member
  end
  if game and not listed then redis.call('ZREM', KEYS[1], member) end
end
"""


async def rebuild(store: EventStore) -> int:
    """Rebuilds all that derives from the streams in Redis, and returns their number."""
    log = GameLog(store)
    index, accounts = GameIndex(log), Accounts(store)

    async def rebuild_stream(stream: Stream) -> None:
        while True:
            version, due = await _due(log, accounts, stream)
            keys = [store.keys.due(stream.partition, service) for service in due]
            times = ["" if at is None else round(at * 1000) for at in due.values()]
            touched = store.keys.entries(stream), *keys
            if not due or await store.redis.eval(
                _SET_DUE, len(touched), *touched, str(stream), version, *times
            ):
                break
        if stream == game_stream(stream.id):
            await index.update(stream)

    with translate_redis_errors(), DiskSet() as names:
        async for name in scan(store, "{p*}:log:*"):
            names.add(name)
        for page in paged(names, CONCURRENCY):
            await asyncio.gather(*(rebuild_stream(stream_at(name)) for name in page))
        for partition in range(PARTITIONS):
            await _prune(store, partition)
        await store.losses.restore_tombstones()
        return len(names)


async def rebuild_archived(store: EventStore) -> int:
    """Rebuilds each archived game's tombstone and list positions, and returns the number of games."""
    count = 0
    if store.archive:
        async for game, edition in store.archive.editions():
            stored = await store.archive.get(game, edition)
            if (rebuilt := with_list_positions(game, stored.streams)).places != stored.places:
                edition = await store.archive.put(rebuilt, edition) or edition
            with translate_redis_errors():
                await store.transfers.put_tombstone(game, edition)
            count += 1
    return count


async def _due(log: GameLog, accounts: Accounts, stream: Stream) -> tuple[int, dict[str, float | None]]:
    """A version, and when each service should then look at the stream. An extra look is harmless."""
    store = log.store
    match stream.kind:
        case "game":
            return await _due_of_game(log, stream)
        case "tournament":
            return (await store.head(stream)).version, {TOURNAMENTS: NOW}
        case "programme":
            page = await ProgrammeStore(store).read(GameSeat.of(stream))
            return page.head.version, {PROGRAMMES: NOW if page.programme.running else None}
        case "account" if (account := await accounts.read(stream.id)).deleted and account.head.version > 1:
            return account.head.version, {ERASURE: NOW}
        case "feed" if await store.redis.exists(store.keys.subscription(stream.id)):
            return (await store.head(stream)).version, {DELIVERIES: NOW}
    return 0, {}


async def _due_of_game(log: GameLog, stream: Stream) -> tuple[int, dict[str, float | None]]:
    try:
        record = await log.record(stream.id)
    except NotFound:
        return 0, {}
    due: dict[str, float | None] = {CLOCKS: None, PARKED: None}
    due |= dict.fromkeys(record.waits_for, NOW)
    if record.over or (log.store.archive and await log.store.archive.edition(stream.id)):
        due[ARCHIVE] = NOW
    if record.alarm and record.alarm.service != ARCHIVE:
        due[record.alarm.service] = record.alarm.due
    notified: Any = await log.store.redis.hget(
        log.store.keys.notified_versions(stream.partition), str(stream)
    )
    if any(entry.tidings for entry in await log.entries(stream.id, int(notified or 0))):
        due[NOTICES] = NOW
    return record.version, due


async def _prune(store: EventStore, partition: int) -> None:
    keys = store.keys.list_index(partition), store.keys.list_members(partition)
    async for members in store.backend.scan_pages("zscan", keys[0]):
        await store.redis.eval(_PRUNE, 2, *keys, *(member for member, _ in members))
