"""One message of a live stream, in each transport's encoding."""

from functools import cached_property
from typing import Any

from google.protobuf.message import Message
from websockets.frames import Frame, Opcode

from roundhouse_kernel import json_codec


class SharedItem:
    """A stream's message. Each encoding is computed once, however many listeners receive it."""

    def __init__(self, response: Message, *, has_next: bool = False) -> None:
        self.response = response
        self.has_next = has_next
        """Another item follows immediately, so both can go in one write."""

    @classmethod
    def of(cls, item: "SharedItem | Message") -> "SharedItem":
        """Wraps a bare message, which a handler may yield if its listeners share nothing."""
        return item if isinstance(item, SharedItem) else cls(item)

    @cached_property
    def body(self) -> Any:
        """The response's only field."""
        return getattr(self.response, self.response.DESCRIPTOR.fields[0].name)

    @cached_property
    def binary(self) -> bytes:
        return self.response.SerializeToString()

    @cached_property
    def text(self) -> str:
        """The body as JSON."""
        return json_codec.encode(self.body).decode()

    @cached_property
    def event(self) -> bytes:
        """The server-sent event. A listener resumes from its id."""
        event_id = self.body.version if hasattr(self.body, "version") else self.body.number
        return f"id: {event_id}\ndata: {self.text}\n\n".encode()

    @cached_property
    def chunk(self) -> bytes:
        """The server-sent event as a chunk of an HTTP body."""
        return b"%x\r\n%b\r\n" % (len(self.event), self.event)

    @cached_property
    def frame(self) -> bytes:
        """The WebSocket frame."""
        return Frame(Opcode.TEXT, self.text.encode()).serialize(mask=False)
