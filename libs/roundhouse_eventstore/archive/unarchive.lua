-- Moves an archived game back into Redis, unless its tombstone has changed since the caller read it.
-- KEYS: those named below, then the entries and the receipts of each stream.
-- ARGV: the values named below, then for each stream its numbers of entries and receipts, and their fields.
local due, tombstones, notified = unpack(KEYS, 1, 3)
local game, name, edition, version, stay_ms = unpack(ARGV, 1, 5)

if redis.call('HGET', tombstones, game) ~= edition then return 0 end

local at = 6
for i = 4, #KEYS, 2 do
  local entries, receipts = ARGV[at], ARGV[at + 1]
  at = at + 2
  for position = 1, entries do
    redis.call('XADD', KEYS[i], position .. '-0', 'format', ARGV[at], 'id', ARGV[at + 1], 'body', ARGV[at + 2])
    at = at + 3
  end
  for _ = 1, receipts do
    redis.call('HSET', KEYS[i + 1], ARGV[at], ARGV[at + 1])
    at = at + 2
  end
end
redis.call('HDEL', tombstones, game)
-- A game is archived only after all of its notices were sent.
redis.call('HSET', notified, name, version)
redis.call('ZADD', due, redis.call('TIME')[1] * 1000 + stay_ms, name)
return 1
