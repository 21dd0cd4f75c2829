"""Tickets: short-lived substitutes for a token, which are safe to put in a URL."""

import hashlib
import secrets
from typing import Any

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import Unauthenticated

TICKET_SECONDS = 60


class Tickets:
    """Stores tickets in Redis, so that any gateway accepts them.

    Redis holds a hash of the ticket, and the token masked with the ticket, so it reveals neither.
    """

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def issue(self, token: str) -> str:
        ticket = secrets.token_urlsafe(32)
        with translate_redis_errors():
            await self._store.redis.set(self._key(ticket), _mask(token.encode(), ticket), ex=TICKET_SECONDS)
        return ticket

    async def redeem(self, ticket: str) -> str:
        """The token behind a ticket, which may have been revoked since."""
        with translate_redis_errors():
            masked: Any = await self._store.redis.get(self._key(ticket))
        if masked is None:
            raise Unauthenticated(
                "bad_ticket", "This ticket is unknown or has expired. POST /v1/tickets gives a new one."
            )
        return _mask(masked, ticket).decode()

    def _key(self, ticket: str) -> str:
        return self._store.keys.prefixed(f"ticket:{hashlib.sha256(ticket.encode()).hexdigest()}")


def _mask(data: bytes, ticket: str) -> bytes:
    """Masks or unmasks. A ticket is random and masks only one token, so the pad is never reused."""
    pad = hashlib.shake_256(ticket.encode()).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=True))
