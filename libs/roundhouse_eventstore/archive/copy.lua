-- A game's streams as of one moment, or nothing if Redis does not hold the game.
-- KEYS: the entries and the receipts of each stream, the game's own first.
if redis.call('EXISTS', KEYS[1]) == 0 then return {} end
local streams = {}
for i = 1, #KEYS, 2 do
  streams[#streams + 1] = {redis.call('XRANGE', KEYS[i], '-', '+'), redis.call('HGETALL', KEYS[i + 1])}
end
return streams
