"""Writing a long history as JSON without holding up live calls."""

from google.protobuf.message import Message

from roundhouse_events import codec
from roundhouse_events.pacing import Job
from roundhouse_proto.api.v1.games_pb2 import ListEventsResponse
from roundhouse_proto.api.v1.scores_pb2 import ListScoresResponse

SHORT = 16
"""A list of up to this many items is written at once."""

_LISTS: dict[type[Message], str] = {ListEventsResponse: "events", ListScoresResponse: "rounds"}
"""The answers that grow with a game, each with its long field, which is its first."""


async def encode(message: Message) -> bytes:
    """The same bytes as `codec.encode`."""
    name = _LISTS.get(type(message))
    if name is None or len(items := getattr(message, name)) <= SHORT:
        return codec.encode(message)
    job = Job()
    await job.wait_turn()
    written = [codec.encode(item) async for item in job.each(items)]
    rest = type(message)(**{field.name: value for field, value in message.ListFields() if field.name != name})
    return codec.encode(rest).replace(b"[]", b"[%b]" % b",".join(written), 1)
