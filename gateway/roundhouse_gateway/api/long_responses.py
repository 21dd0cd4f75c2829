"""Encodes long histories as JSON in time slices, so that they do not delay live calls."""

import hashlib
from collections.abc import Iterable

from cachetools import TTLCache
from google.protobuf.message import Message

from roundhouse_kernel import json_codec
from roundhouse_proto.api.v1.games_pb2 import ListEventsResponse
from roundhouse_proto.api.v1.scores_pb2 import ListScoresResponse
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob

SHORT = 16
"""A list of up to this many items is handled without yielding."""
CACHE_BYTES = 8 * 2**20
CACHE_SECONDS = 10

_LONG_FIELDS: dict[type[Message], str] = {ListEventsResponse: "events", ListScoresResponse: "rounds"}
"""The responses that grow with a game, and the long field of each, which must be its first."""
_cache: TTLCache[tuple[str, bytes], bytes] = TTLCache(CACHE_BYTES, CACHE_SECONDS, getsizeof=len)
_locks = KeyedLock()


async def encode(message: Message) -> bytes:
    """Returns the same bytes as `json_codec.encode`. Concurrent readers of a long response share the work."""
    name = _LONG_FIELDS.get(type(message))
    if name is None or len(items := getattr(message, name)) <= SHORT:
        return json_codec.encode(message)
    key = name, hashlib.blake2b(message.SerializeToString()).digest()
    async with _locks(key):
        if (encoded := _cache.get(key)) is None:
            encoded = await _encode_in_slices(message, name, items)
            if len(encoded) <= CACHE_BYTES:
                _cache[key] = encoded
    return encoded


async def _encode_in_slices(message: Message, name: str, items: Iterable[Message]) -> bytes:
    job = SlicedJob()
    await job.wait_turn()
    encoded = [json_codec.encode(item) async for item in job.each(items)]
    rest = type(message)(**{field.name: value for field, value in message.ListFields() if field.name != name})
    return json_codec.encode(rest).replace(b"[]", b"[%b]" % b",".join(encoded), 1)
