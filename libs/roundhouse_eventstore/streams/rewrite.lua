-- Replaces a stream, to erase a player's text. The receipts go too, as they hold hashes of that text.
-- KEYS: the stream, its receipts, the tombstones and the archiver's due set.
-- ARGV: the values named below, then an id and a body for each entry.
local head_id, format, game = unpack(ARGV, 1, 3)

local edition = redis.call('HGET', KEYS[3], game)
if edition then return {'archived', tonumber(edition)} end

local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (last and last[2][4] or '') ~= head_id then return {'behind', 0} end

redis.call('DEL', KEYS[1], KEYS[2])
for i = 4, #ARGV, 2 do
  redis.call('XADD', KEYS[1], (i - 2) / 2 .. '-0', 'format', format, 'id', ARGV[i], 'body', ARGV[i + 1])
end
-- The archiver replaces any copy that still has the text.
if game ~= '' then redis.call('ZADD', KEYS[4], 0, 'game:' .. game) end
return {'stored', 0}
