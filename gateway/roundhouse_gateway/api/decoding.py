"""Parses a protobuf request, for HTTP and gRPC."""

from google.protobuf.message import DecodeError, Message

from roundhouse_kernel.errors import Malformed


def read_message(data: bytes, kind: type[Message]) -> Message:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise Malformed("not_protobuf", "The request is not a {type}.", type=kind.__name__) from None
