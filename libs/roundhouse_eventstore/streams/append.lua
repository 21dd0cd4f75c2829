-- The only way a stream grows. Every check comes first, as a script that fails keeps its earlier writes.
-- KEYS: the stream, its receipts, the archive's marks, an inbox and a due set for each service to wake, due sets
-- to leave, the due set for the alarm if there is one, and the partition's count of appends.
-- ARGV: the values named below, the stream's game if it has one, then an id and a body for each entry.
-- Last comes the request that caused the append, for the logs of those who are woken.
local cause, appends = table.remove(ARGV), table.remove(KEYS)
local name, version, head_id, receipt, fingerprint, format, channel, waking, grace, alarm = unpack(ARGV, 1, 10)

local edition = redis.call('HGET', KEYS[3], ARGV[11])
if edition then return {'archived', tonumber(edition)} end

if receipt ~= '' then
  local earlier = redis.call('HGET', KEYS[2], receipt)
  if earlier then return {'repeat', earlier} end
end

version = tonumber(version)
if redis.call('XLEN', KEYS[1]) ~= version then return {'behind', 0} end
if version > 0 then
  local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1][2]
  if head[4] ~= head_id then return {'behind', 0} end
end

for i = 12, #ARGV, 2 do
  version = version + 1
  redis.call('XADD', KEYS[1], version .. '-0', 'format', format, 'id', ARGV[i], 'body', ARGV[i + 1])
end
if receipt ~= '' then redis.call('HSET', KEYS[2], receipt, fingerprint .. ' ' .. version) end

local last_woken = 3 + 2 * waking
for i = 4, last_woken, 2 do
  local time = redis.call('TIME')
  local due = time[1] * 1000 + math.floor(time[2] / 1000) + grace
  redis.call('XADD', KEYS[i], '*', 'stream', name, 'cause', cause)
  redis.call('ZADD', KEYS[i + 1], due, name)
end
for i = last_woken + 1, #KEYS do redis.call('ZREM', KEYS[i], name) end
if alarm ~= '' then redis.call('ZADD', KEYS[#KEYS], alarm, name) end

-- The entries are stored, so a notice that is refused must not fail the append.
redis.pcall('PUBLISH', channel, name)
return {'stored', {version, redis.call('INCR', appends)}}
