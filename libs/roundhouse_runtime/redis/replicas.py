"""Commands whose answer counts only once disks and replicas have all that the master had when it gave it."""

from collections.abc import Sequence
from typing import Any

from redis import exceptions
from redis.commands.core import AsyncScript

from roundhouse_runtime.redis.client import Client
from roundhouse_runtime.redis.durability import Quorum
from roundhouse_runtime.redis.masters import key_of

WAIT_MS = 2250
"""Twice this is below the socket's timeout. A replica that syncs once a second can take two to say so."""
PROMPT_MS = 250

# WAIT passes at once on a connection that wrote nothing, as a repeat does. This writes, and leaves nothing.
# A full Redis lets a script go on if its first write is one that frees memory.
_MARK = "redis.call('DEL', KEYS[1]) redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


class TooFewReplicas(exceptions.RedisError):
    """The command has run on the master, and may or may not outlive it."""


async def replicated(redis: Client, quorum: Quorum, *command: Any) -> Any:
    """The reply to a command on one key, or on several that share a hash tag."""
    if not any(quorum):
        return await redis.execute_command(*command)
    key = key_of(command)
    # All go out in one write, so no reconnection can come between them.
    pipeline: Any = (await redis.master_of(key)).pipeline(transaction=False)
    pipeline.execute_command(*command)
    pipeline.eval(_MARK, 1, key + ":mark" if isinstance(key, str) else key + b":mark")
    # A replica answers the first request before it has synced, and unasked only once a second. So WAIT comes
    # first even where WAITAOF decides, which makes a write take a millisecond instead of a second.
    decisive = quorum.replicas > quorum.replicas_on_disk
    pipeline.wait(quorum.replicas, WAIT_MS if decisive else min(WAIT_MS, PROMPT_MS))
    if quorum.master_on_disk or quorum.replicas_on_disk:
        pipeline.waitaof(int(quorum.master_on_disk), quorum.replicas_on_disk, WAIT_MS)
    reply, _, reached, *synced = replies = await pipeline.execute(raise_on_error=False)
    for error in replies:
        if isinstance(error, Exception):
            raise error
    on_master, on_replicas = synced[0] if synced else (0, 0)
    if on_master < quorum.master_on_disk:
        raise TooFewReplicas("the master has not synced its append-only file")
    if decisive and reached < quorum.replicas:
        raise TooFewReplicas(f"{reached} of {quorum.replicas} replicas answered")
    if on_replicas < quorum.replicas_on_disk:
        raise TooFewReplicas(f"{on_replicas} of {quorum.replicas_on_disk} replicas have it on disk")
    return reply


async def replicated_script(
    redis: Client, quorum: Quorum, script: AsyncScript, keys: Sequence[str], values: Sequence[Any]
) -> Any:
    try:
        return await replicated(redis, quorum, "EVALSHA", script.sha, len(keys), *keys, *values)
    except exceptions.NoScriptError:
        # It has not run. This node is new to it, and keeps it from now on.
        return await replicated(redis, quorum, "EVAL", script.script, len(keys), *keys, *values)
