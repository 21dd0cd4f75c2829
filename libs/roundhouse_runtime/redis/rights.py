"""The ACL rights that the platform needs. docs/operating.md gives a rule that grants them."""

from collections.abc import Sequence

from redis import exceptions
from redis.asyncio import Redis

# Each command has sample arguments. KEY stands for a key or a channel under the prefix.
_SHARED = """
DEL KEY, EVAL x 0, EVALSHA x 0, EXEC, EXISTS KEY, EXPIRE KEY 1, GET KEY, HDEL KEY x, HGET KEY x, HSET KEY x x,
LLEN KEY, MULTI, PING, PUBLISH KEY x, SADD KEY x, SCRIPT LOAD x, SET KEY x, SMEMBERS KEY, SREM KEY x,
SUBSCRIBE KEY, UNSUBSCRIBE, UNWATCH, WATCH KEY, ZADD KEY 1 x, ZREM KEY x, ZRANGEBYSCORE KEY 0 0, ZSCORE KEY x,
ZREMRANGEBYRANK KEY 0 0, ZREVRANK KEY x, TIME"""
_LOG = """
BGREWRITEAOF, DECR KEY, HEXISTS KEY x, HGETALL KEY, HINCRBY KEY x 1, HKEYS KEY, HLEN KEY, HMGET KEY x,
HSCAN KEY 0, HSETNX KEY x x, HVALS KEY, INCR KEY, INCRBY KEY 1, INFO, MGET KEY, PEXPIRE KEY 1,
PEXPIREAT KEY 1, PTTL KEY, ROLE, SCAN 0, SCRIPT EXISTS x, SISMEMBER KEY x, SSCAN KEY 0, TTL KEY,
TYPE KEY, WAIT 0 0, WAITAOF 0 0 0, XACK KEY x 0, XADD KEY * x x, XAUTOCLAIM KEY x x 0 0, XDEL KEY 0,
XGROUP CREATE KEY x 0, XGROUP DELCONSUMER KEY x x, XINFO CONSUMERS KEY x, XLEN KEY, XRANGE KEY - +,
XREADGROUP GROUP x x STREAMS KEY >, XREVRANGE KEY + -, ZCARD KEY, ZRANGE KEY 0 0,
ZREVRANGEBYLEX KEY + -, ZSCAN KEY 0, ZUNIONSTORE KEY 1 KEY,
ZRANGEBYLEX KEY - +, ZREMRANGEBYSCORE KEY 0 0"""
_BROKER = "BRPOP KEY 0, LPUSH KEY x, RPUSH KEY x, SETEX KEY 1 x, ZREVRANGEBYSCORE KEY 0 0"

LOG_COMMANDS = tuple(each.strip() for each in f"{_SHARED},{_LOG}".split(","))
BROKER_COMMANDS = tuple(each.strip() for each in f"{_SHARED},{_BROKER}".split(","))
_CONTAINERS = "SCRIPT", "XGROUP", "XINFO"
_ON_CHANNELS = "PUBLISH", "SUBSCRIBE"

# Returns the commands that this user may not run. Commands unknown to this Redis are skipped.
_DENIED = """
local denied = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(command, '%S+') do words[#words + 1] = word end
  local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if known and not allowed then denied[#denied + 1] = command end
end
return denied
"""


def acl_name(command: str) -> str:
    words = command.split()
    return "|".join(words[: 2 if words[0] in _CONTAINERS else 1]).lower()


async def missing_rights(node: Redis, prefix: str, commands: Sequence[str]) -> list[str]:
    """The rights that the user lacks, in ACL syntax. None of the commands is run."""
    key = f"{prefix}:{{p0}}:appends"
    asked = [command.replace(" KEY", f" {key}") for command in commands]
    try:
        denied = [each.decode() for each in await node.eval(_DENIED, 0, *asked)]
    except exceptions.NoPermissionError:
        return ["+eval"]
    on_channels = {each for each in asked if each.startswith(_ON_CHANNELS)}
    on_keys = {each for each in asked if f" {prefix}:" in each} - on_channels
    missing = []
    # Redis gives no reason for a denial. If it denies every key or channel, the pattern is the likely cause.
    for pattern, kind, note in (
        ("~", on_keys, "keys"),
        ("&", on_channels, "channels, +publish and +subscribe"),
    ):
        if kind <= set(denied):
            missing.append(f"{pattern}{prefix}:* ({note})")
            denied = [each for each in denied if each not in kind]
    return missing + sorted(f"+{acl_name(each)}" for each in denied)
