-- Evicts, postpones or forgets a game for the archiver, provided that the game still matches its copy.
-- KEYS: those named below, each stream's entries and receipts, then due sets that must not have work.
-- ARGV: the values named below, each stream's last entry id, then the member to look for in each due set.
local due, tombstones, notified, list_index, list_members = unpack(KEYS, 1, 5)
local game, name, action, value, count = unpack(ARGV, 1, 5)
local last_stream = 5 + 2 * count

if redis.call('EXISTS', KEYS[6]) == 0 then
  redis.call('ZREM', due, name)
  return 0
end
for i = 1, count do
  local last = redis.call('XREVRANGE', KEYS[4 + 2 * i], '+', '-', 'COUNT', 1)[1]
  if (last and last[2][4] or '') ~= ARGV[5 + i] then
    redis.call('ZADD', due, 0, name)
    return 0
  end
end
if action == 'evict' then
  for i = 1, #KEYS - last_stream do
    if redis.call('ZSCORE', KEYS[last_stream + i], ARGV[5 + count + i]) then return 0 end
  end
end

-- A removal comes first, as a full Redis lets a script go on once it has written.
redis.call('ZREM', due, name)
if action == 'wait' then redis.call('ZADD', due, value, name) end
if action ~= 'evict' then return 0 end

redis.call('DEL', unpack(KEYS, 6, last_stream))
redis.call('HSET', tombstones, game, value)
redis.call('HDEL', notified, name)
local members = cjson.decode(redis.call('HGET', list_members, game) or '[0]')
for i = 2, #members do redis.call('ZREM', list_index, members[i]) end
redis.call('HDEL', list_members, game)
return 1
