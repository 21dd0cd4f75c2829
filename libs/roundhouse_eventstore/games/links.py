"""The secret of a game's link, which its link seats ask of whoever joins."""

import hmac

from roundhouse_eventstore.games.record import Record

SECRET_BYTES = 16


def link_secret(record: Record) -> str:
    """Empty unless the game was created with a link seat.

    It is derived from the seed, which is published only when the link is of no more use.
    """
    if not any(seat.link for seat in record.created.seats):
        return ""
    return hmac.digest(record.created.seed, b"\0link secret", "sha256")[:SECRET_BYTES].hex()


def is_link_of(record: Record, secret: str) -> bool:
    return bool(secret) and hmac.compare_digest(secret.encode(), link_secret(record).encode())
