"""Writing a long history as JSON without holding up live calls."""

import hashlib
from collections.abc import Iterable

from cachetools import TTLCache
from google.protobuf.message import Message

from roundhouse_kernel import codec
from roundhouse_proto.api.v1.games_pb2 import ListEventsResponse
from roundhouse_proto.api.v1.scores_pb2 import ListScoresResponse
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob

SHORT = 16
"""A list of up to this many items is written at once."""
KEPT_BYTES = 8 * 2**20
KEPT_SECONDS = 10

_LISTS: dict[type[Message], str] = {ListEventsResponse: "events", ListScoresResponse: "rounds"}
"""The answers that grow with a game, each with its long field, which is its first."""
_written: TTLCache[tuple[str, bytes], bytes] = TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=len)
_writing = KeyedLock()


async def encode(message: Message) -> bytes:
    """The same bytes as `codec.encode`. A long answer is written once for all who get it at the same time."""
    name = _LISTS.get(type(message))
    if name is None or len(items := getattr(message, name)) <= SHORT:
        return codec.encode(message)
    key = name, hashlib.blake2b(message.SerializeToString()).digest()
    async with _writing(key):
        if (written := _written.get(key)) is None:
            written = await _in_slices(message, name, items)
            if len(written) <= KEPT_BYTES:
                _written[key] = written
    return written


async def _in_slices(message: Message, name: str, items: Iterable[Message]) -> bytes:
    job = SlicedJob()
    await job.wait_turn()
    written = [codec.encode(item) async for item in job.each(items)]
    rest = type(message)(**{field.name: value for field, value in message.ListFields() if field.name != name})
    return codec.encode(rest).replace(b"[]", b"[%b]" % b",".join(written), 1)
