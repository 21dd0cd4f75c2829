-- Replaces a stream, to erase a player's words. Its receipts go too, as they hold hashes of those words.
-- KEYS: the stream and its receipts. ARGV: the values named below, then an id and a body for each entry.
local head_id, format = unpack(ARGV, 1, 2)

local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (last and last[2][4] or '') ~= head_id then return 0 end

redis.call('DEL', KEYS[1], KEYS[2])
for i = 3, #ARGV, 2 do
  redis.call('XADD', KEYS[1], (i - 1) / 2 .. '-0', 'format', format, 'id', ARGV[i], 'body', ARGV[i + 1])
end
return 1
