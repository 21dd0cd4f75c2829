-- Appends to a stream. All checks come first, because a script that fails keeps its earlier writes.
-- KEYS: the stream, its receipts, the tombstones, an inbox and a due set for each service to notify, the due
-- sets to leave, the alarm's due set if there is one, and the partition's append count.
-- ARGV: the values named below, the stream's game if it has one, an id and a body for each entry, and last
-- the request that caused the append, for the logs of the notified services.
local cause, appends = table.remove(ARGV), table.remove(KEYS)
local name, version, head_id, receipt, fingerprint, format, channel, services, redelivery_ms, alarm = unpack(ARGV, 1, 10)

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

local last_service_key = 3 + 2 * services
for i = 4, last_service_key, 2 do
  local time = redis.call('TIME')
  local due = time[1] * 1000 + math.floor(time[2] / 1000) + redelivery_ms
  redis.call('XADD', KEYS[i], '*', 'stream', name, 'cause', cause)
  redis.call('ZADD', KEYS[i + 1], due, name)
end
for i = last_service_key + 1, #KEYS do redis.call('ZREM', KEYS[i], name) end
if alarm ~= '' then redis.call('ZADD', KEYS[#KEYS], alarm, name) end

-- The entries are already stored, so a refused PUBLISH must not fail the append.
redis.pcall('PUBLISH', channel, name)
return {'stored', {version, redis.call('INCR', appends)}}
