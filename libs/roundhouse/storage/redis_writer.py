"""Writes a backup's pages to Redis. Nothing is overwritten, as play may have followed an earlier attempt."""

from typing import Any

from roundhouse.local.errors import CannotRun
from roundhouse.storage.key_policies import kind_of
from roundhouse_eventstore.keys import GAME, PARTITIONS, Stream
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.backup.v1 import backup_pb2
from roundhouse_proto.backup.v1.backup_pb2 import KeyPage, StreamPage

# KEYS: a stream, its receipts and the tombstones. Returns 0 if the stream has diverged from the backup.
# ARGV: the game if this is its own stream, the number of entry values, four values for each entry, then two
# for each receipt.
_EXTEND = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local head, receipts = last and tonumber(string.match(last[1], '%d+')) or 0, 3 + ARGV[2]
for i = 3, receipts - 1, 4 do
  local position = ARGV[i] .. '-0'
  if tonumber(ARGV[i]) > head then
    redis.call('XADD', KEYS[1], position, 'format', ARGV[i + 1], 'id', ARGV[i + 2], 'body', ARGV[i + 3])
  else
    local held = redis.call('XRANGE', KEYS[1], position, position)[1]
    if held and held[2][4] ~= ARGV[i + 2] then return 0 end
  end
end
for i = receipts, #ARGV, 2 do redis.call('HSETNX', KEYS[2], ARGV[i], ARGV[i + 1]) end
if ARGV[1] ~= '' and receipts > 3 then redis.call('HDEL', KEYS[3], ARGV[1]) end
return 1
"""


async def put_stream(store: EventStore, page: StreamPage) -> None:
    stream = Stream.parse(page.name.encode())
    values: list[Any] = [stream.id if stream.kind == GAME else "", 4 * len(page.entries)]
    values += [part for each in page.entries for part in (each.version, each.format, each.id, each.body)]
    values += [part for each in page.receipts for part in (each.name, each.value)]
    if not await store.durably(store.redis.register_script(_EXTEND), store.keys.append_keys(stream), values):
        raise CannotRun(
            f"{page.name} was written to before the restore had ended, and now differs from the backup. "
            "It was left as it is. To give up that play, restore into an empty Redis."
        )


async def put_key(store: EventStore, page: KeyPage) -> None:
    key = store.keys.prefixed(page.name)
    pipeline: Any = store.redis.pipeline(transaction=False)
    # A running platform's own heartbeats are replaced, as they would hide the outage from the clocks.
    replace = kind_of(page.name) == "{pulse}"
    if page.shape == backup_pb2.SHAPE_STRING:
        pipeline.set(key, page.fields[0].value, nx=not replace, pxat=page.expires or None)
    elif replace and not page.continues:
        pipeline.delete(key)
    match page.shape:
        case backup_pb2.SHAPE_HASH:
            for each in page.fields:
                pipeline.hsetnx(key, each.name, each.value)
        case backup_pb2.SHAPE_SET:
            pipeline.sadd(key, *(each.name for each in page.fields))
        case backup_pb2.SHAPE_ZSET:
            pipeline.zadd(key, {each.name: each.score for each in page.fields}, nx=True)
    if page.expires and page.shape != backup_pb2.SHAPE_STRING:
        pipeline.pexpireat(key, page.expires)
    await pipeline.execute()


async def wait_for_replicas(store: EventStore) -> None:
    """Raises Unavailable unless the replicas have all that their masters hold."""
    nothing = store.redis.register_script("return 1")
    for key in (*map(store.keys.tombstones, range(PARTITIONS)), store.keys.uptime[0]):
        await store.durably(nothing, [key], [])
