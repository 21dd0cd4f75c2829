"""Idempotency keys."""

import hashlib
import json
import secrets
from typing import NamedTuple

from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from roundhouse_events.errors import Malformed
from roundhouse_events.play.words import Refusal

LONGEST_KEY = 255
ID_LENGTH = 24


class Receipt(NamedTuple):
    """Stored with an append, so that the same request is not carried out twice."""

    name: str
    """A hash of the key and its owner."""
    fingerprint: str
    """A hash of what was asked."""

    @classmethod
    def of(cls, owner: str, key: str, request: Message) -> "Receipt | None":
        """None when the caller gave no key."""
        if not key:
            return None
        if len(key) > LONGEST_KEY:
            raise Malformed(
                "idempotency_key_too_long",
                "An idempotency key has {most} characters at most.",
                most=LONGEST_KEY,
            )
        # Protobuf's own bytes may change from one release to the next.
        return cls(_hash([owner, key]), _hash(MessageToDict(request)))

    def version_in(self, stored: bytes) -> int:
        """The version that the first request made, provided that it asked for the same."""
        fingerprint, version = stored.decode().split()
        if fingerprint != self.fingerprint:
            raise Refusal("idempotency_key_reused", "That idempotency key was used for a different request.")
        return int(version)


def stand_in_receipt(key: str) -> Receipt | None:
    """For a move made on a seat's behalf. The key alone tells a repeat, as the safe move changes."""
    return Receipt.of("stand-in", key, Empty())


def new_id(receipt: Receipt | None = None) -> str:
    """An id for a new stream. A repeated creation gets the same one, and so meets its own receipt."""
    return (_hash(receipt.name) if receipt else secrets.token_hex(ID_LENGTH))[:ID_LENGTH]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
