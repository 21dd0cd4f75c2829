"""Commands whose answer counts only once the replicas have all that the master had when it gave it."""

from collections.abc import Sequence
from typing import Any

from redis import exceptions
from redis.commands.core import AsyncScript

from roundhouse_events.connection.client import Client
from roundhouse_events.connection.masters import key_of

WAIT_MS = 2000
"""Below the socket's timeout."""

# WAIT passes at once on a connection that wrote nothing, as a repeat does. This writes, and leaves nothing.
# A full Redis lets a script go on if its first write is one that frees memory.
_MARK = "redis.call('DEL', KEYS[1]) redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


class TooFewReplicas(exceptions.RedisError):
    """The command has run on the master, and may or may not outlive it."""


async def replicated(redis: Client, replicas: int, *command: Any) -> Any:
    """The reply to a command on one key, or on several that share a hash tag."""
    if not replicas:
        return await redis.execute_command(*command)
    key = key_of(command)
    # All three go out in one write, so no reconnection can come between them.
    pipeline: Any = (await redis.master_of(key)).pipeline(transaction=False)
    pipeline.execute_command(*command)
    pipeline.eval(_MARK, 1, key + ":mark" if isinstance(key, str) else key + b":mark")
    pipeline.wait(replicas, WAIT_MS)
    reply, _, reached = replies = await pipeline.execute(raise_on_error=False)
    for error in replies:
        if isinstance(error, Exception):
            raise error
    if reached < replicas:
        raise TooFewReplicas(f"{reached} of {replicas} replicas answered")
    return reply


async def replicated_script(
    redis: Client, replicas: int, script: AsyncScript, keys: Sequence[str], values: Sequence[Any]
) -> Any:
    try:
        return await replicated(redis, replicas, "EVALSHA", script.sha, len(keys), *keys, *values)
    except exceptions.NoScriptError:
        # It has not run. This node is new to it, and keeps it from now on.
        return await replicated(redis, replicas, "EVAL", script.script, len(keys), *keys, *values)
