"""Runs a command, and returns its reply only once the required disks and replicas have caught up."""

from collections.abc import Sequence
from typing import Any

from redis import exceptions
from redis.commands.core import AsyncScript

from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.durability import Quorum
from roundhouse_runtime.redis.masters import key_of

WAIT_MS = 2250
"""Two such waits fit in the socket's timeout. A replica that syncs once a second may need 2 s to confirm."""
NUDGE_MS = 250

# WAIT returns at once on a connection that wrote nothing, as after a repeated command. This script writes and
# leaves nothing behind. The first DEL lets it run when Redis is out of memory.
_DUMMY_WRITE = "redis.call('DEL', KEYS[1]) redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


class TooFewReplicas(exceptions.RedisError):
    """The command has run on the master, but a failover may lose it."""


async def replicated(redis: RedisClient, quorum: Quorum, *command: Any) -> Any:
    """The command's keys must share a hash tag."""
    if not any(quorum):
        return await redis.execute_command(*command)
    key = key_of(command)
    # One pipeline keeps WAIT on the connection that wrote.
    pipeline: Any = (await redis.master_of(key)).pipeline(transaction=False)
    pipeline.execute_command(*command)
    pipeline.eval(_DUMMY_WRITE, 1, key + ":mark" if isinstance(key, str) else key + b":mark")
    # A replica acknowledges the first request before it has synced, and otherwise only once a second. Sending
    # WAIT before WAITAOF asks it twice, so a write takes a millisecond instead of a second.
    needs_wait = quorum.replicas > quorum.replicas_on_disk
    pipeline.wait(quorum.replicas, WAIT_MS if needs_wait else min(WAIT_MS, NUDGE_MS))
    if quorum.master_on_disk or quorum.replicas_on_disk:
        pipeline.waitaof(int(quorum.master_on_disk), quorum.replicas_on_disk, WAIT_MS)
    reply, _, received, *synced = replies = await pipeline.execute(raise_on_error=False)
    for error in replies:
        if isinstance(error, Exception):
            raise error
    on_master, on_replicas = synced[0] if synced else (0, 0)
    if on_master < quorum.master_on_disk:
        raise TooFewReplicas("the master has not synced its append-only file")
    if needs_wait and received < quorum.replicas:
        raise TooFewReplicas(f"{received} of {quorum.replicas} replicas answered")
    if on_replicas < quorum.replicas_on_disk:
        raise TooFewReplicas(f"{on_replicas} of {quorum.replicas_on_disk} replicas have it on disk")
    return reply


async def replicated_script(
    redis: RedisClient, quorum: Quorum, script: AsyncScript, keys: Sequence[str], values: Sequence[Any]
) -> Any:
    try:
        return await replicated(redis, quorum, "EVALSHA", script.sha, len(keys), *keys, *values)
    except exceptions.NoScriptError:
        # The script has not run. EVAL also loads it into this node for next time.
        return await replicated(redis, quorum, "EVAL", script.script, len(keys), *keys, *values)
