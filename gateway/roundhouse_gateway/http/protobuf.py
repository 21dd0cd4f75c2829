"""Protobuf bodies, as an alternative to JSON."""

from collections.abc import Iterable
from typing import cast

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from roundhouse_gateway.api import long_responses
from roundhouse_gateway.api.decoding import read_message
from roundhouse_gateway.http.negotiation import PROTOBUF, wants_protobuf
from roundhouse_kernel import json_codec

RawHeaders = Iterable[tuple[bytes, bytes]]

_MESSAGES = {
    "http": ("http.response.start", "http.response.body"),
    "websocket": ("websocket.http.response.start", "websocket.http.response.body"),
}


def as_document(data: bytes, kind: type[Message]) -> dict[str, object]:
    """Converts a body to its JSON form, so that both get the same checks. Only required zeros are kept."""
    message = read_message(data, kind)
    document = json_codec.to_document(message)
    sent = {field.name for field, _ in message.ListFields()}
    for field in cast(Descriptor, kind.DESCRIPTOR).fields:
        if field.name not in sent and not json_codec.is_required(field):
            document.pop(field.name, None)
    return document


class MessageResponse(Response):
    """A response that is encoded when sent, as JSON or protobuf according to the request."""

    def __init__(self, message: Message, status: int, headers: RawHeaders, json_type: bytes) -> None:
        self.status_code = status
        self.raw_headers = list(headers)
        self._message = message
        self._json_type = json_type

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if wants_protobuf(scope):
            # The order of a map's entries must not change the ETag.
            body, kind = self._message.SerializeToString(deterministic=True), PROTOBUF.encode()
        else:
            body, kind = await long_responses.encode(self._message), self._json_type
        headers = [*self.raw_headers, (b"content-type", kind), (b"content-length", b"%d" % len(body))]
        start, rest = _MESSAGES[scope["type"]]
        await send({"type": start, "status": self.status_code, "headers": headers})
        await send({"type": rest, "body": body})
