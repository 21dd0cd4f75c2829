-- Adds one game's notices to a player's feed, passing over those that it has had.
-- KEYS: the feed, the game's last version in it, the erased players, the player's outlets, and the inbox and
-- due set of deliveries. ARGV: the values named below, then a game's version, an id and a body for each notice.
local name, player, format, channel, kept, remembered, grace = unpack(ARGV, 1, 7)
-- The notice of a restore has one more value: a version for the feed to skip to.
local skip_to = #ARGV % 3 == 2 and tonumber(table.remove(ARGV)) or 0

if redis.call('SISMEMBER', KEYS[3], player) == 1 then return end

local told = tonumber(redis.call('GET', KEYS[2]) or 0)
if tonumber(ARGV[#ARGV - 2]) <= told then return end

local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local version = last and tonumber(string.match(last[1], '%d+')) or 0
version = math.max(version, skip_to)
for i = 8, #ARGV, 3 do
  if tonumber(ARGV[i]) > told then
    version = version + 1
    redis.call('XADD', KEYS[1], 'MAXLEN', kept, version .. '-0', 'format', format, 'id', ARGV[i + 1], 'body', ARGV[i + 2])
  end
end
redis.call('SET', KEYS[2], ARGV[#ARGV - 2], 'EX', remembered)

if redis.call('EXISTS', KEYS[4]) == 1 then
  local time = redis.call('TIME')
  redis.call('XADD', KEYS[5], '*', 'stream', name)
  redis.call('ZADD', KEYS[6], 'LT', time[1] * 1000 + math.floor(time[2] / 1000) + grace, name)
end

redis.pcall('PUBLISH', channel, name)
