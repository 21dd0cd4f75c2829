"""Protobuf in place of JSON, for those who ask."""

from collections.abc import Mapping
from typing import cast

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from roundhouse_events import codec
from roundhouse_gateway.binary import read_message
from roundhouse_gateway.http.negotiation import PROTOBUF, wants_protobuf


def as_document(data: bytes, kind: type[Message]) -> dict[str, object]:
    """Handlers get nothing that JSON could not have brought. Only required zeros are written out."""
    message = read_message(data, kind)
    document = codec.to_document(message)
    sent = {field.name for field, _ in message.ListFields()}
    for field in cast(Descriptor, kind.DESCRIPTOR).fields:
        if field.name not in sent and not codec.is_required(field):
            document.pop(field.name, None)
    return document


class MessageResponse(Response):
    """Is encoded only as it is sent, in the form that the request accepts."""

    def __init__(self, message: Message, status: int, headers: Mapping[str, str], json_type: str) -> None:
        super().__init__(None, status, headers, json_type)
        self._message = message

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if wants_protobuf(Headers(scope=scope)):
            # The order of a map's entries must not change the ETag.
            self.body = self._message.SerializeToString(deterministic=True)
            self.headers["Content-Type"] = PROTOBUF
        else:
            self.body = codec.encode(self._message)
        self.headers["Content-Length"] = str(len(self.body))
        await super().__call__(scope, receive, send)
