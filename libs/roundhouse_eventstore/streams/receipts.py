"""Idempotency keys."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal

MAX_KEY_LENGTH = 255
ID_LENGTH = 24


class Receipt(NamedTuple):
    """An idempotency key as it is stored with an append, so that a request is not carried out twice."""

    name: str
    """A hash of the key and its owner."""
    fingerprint: str
    """A hash of the request's name and fields, so renaming its message would break retries in an upgrade."""

    @classmethod
    def of(cls, owner: str, key: str, request: Message) -> "Receipt | None":
        """None when the caller gave no key."""
        if not key:
            return None
        if len(key) > MAX_KEY_LENGTH:
            raise Malformed(
                "idempotency_key_too_long",
                "An idempotency key has {most} characters at most.",
                most=MAX_KEY_LENGTH,
            )
        return cls(_hash((owner, key)), _hash((request.DESCRIPTOR.name, _canonical(request))))

    def version_in(self, stored: bytes) -> int:
        """The version that the first request made. Refuses a key that was used for a different request."""
        fingerprint, version = stored.decode().split()
        self.require_same(fingerprint)
        return int(version)

    def require_same(self, fingerprint: str) -> None:
        if fingerprint != self.fingerprint:
            raise Refusal("idempotency_key_reused", "That idempotency key was used for a different request.")


def proxy_move_receipt(key: str) -> Receipt | None:
    """The receipt of a move made on a seat's behalf. It covers only the key, as the safe move may change."""
    return Receipt.of("stand-in", key, Empty())


def new_id(receipt: Receipt | None = None) -> str:
    """An id for a new stream. A repeated request gets the same id, and so finds its own receipt."""
    return (_hash(receipt.name) if receipt else secrets.token_hex(ID_LENGTH))[:ID_LENGTH]


def _canonical(message: Message) -> list[object]:
    """The set fields by number. Serialised bytes are not hashed, as a release of protobuf may change them."""
    parts: list[object] = []
    for field, value in message.ListFields():
        if not field.is_repeated:
            parts += field.number, _value(value)
        elif isinstance(value, Mapping):
            parts += field.number, [(key, _value(value[key])) for key in sorted(value)]
        else:
            parts += field.number, list(map(_value, value))
    return parts


def _value(value: object) -> object:
    return _canonical(value) if isinstance(value, Message) else value


def _hash(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).hexdigest()
