-- Puts an archived game back into Redis, unless it has come back since the mark was read.
-- KEYS: those named below, then the entries and the receipts of each stream.
-- ARGV: the values named below, then for each stream how many entries and receipts it has, and their parts.
local due, marks, announced = unpack(KEYS, 1, 3)
local game, name, edition, version, stay = unpack(ARGV, 1, 5)

if redis.call('HGET', marks, game) ~= edition then return 0 end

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
redis.call('HDEL', marks, game)
-- It left only once its players had been told everything.
redis.call('HSET', announced, name, version)
redis.call('ZADD', due, redis.call('TIME')[1] * 1000 + stay, name)
return 1
