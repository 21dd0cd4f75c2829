-- Adds one game's notices to a player's feed, skipping those that the feed already has.
-- KEYS: the feed, its cursor for the game, the erased players, the player's subscription, and the inbox and
-- due set of deliveries.
-- ARGV: the values named below, then a game version, an id and a body for each notice.
local name, player, format, channel, max_length, cursor_ttl, redelivery_ms = unpack(ARGV, 1, 7)
-- The notice of a restore has one more value: a version for the feed to skip to.
local skip_to = #ARGV % 3 == 2 and tonumber(table.remove(ARGV)) or 0

if redis.call('SISMEMBER', KEYS[3], player) == 1 then return end

local cursor = tonumber(redis.call('GET', KEYS[2]) or 0)
if tonumber(ARGV[#ARGV - 2]) <= cursor then return end

local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local version = last and tonumber(string.match(last[1], '%d+')) or 0
version = math.max(version, skip_to)
for i = 8, #ARGV, 3 do
  if tonumber(ARGV[i]) > cursor then
    version = version + 1
    redis.call('XADD', KEYS[1], 'MAXLEN', max_length, version .. '-0', 'format', format, 'id', ARGV[i + 1], 'body', ARGV[i + 2])
  end
end
redis.call('SET', KEYS[2], ARGV[#ARGV - 2], 'EX', cursor_ttl)

if redis.call('EXISTS', KEYS[4]) == 1 then
  local time = redis.call('TIME')
  redis.call('XADD', KEYS[5], '*', 'stream', name)
  redis.call('ZADD', KEYS[6], 'LT', time[1] * 1000 + math.floor(time[2] / 1000) + redelivery_ms, name)
end

redis.pcall('PUBLISH', channel, name)
