"""The secret in a game's invitation link, which is needed to join a link seat."""

import hmac

from roundhouse_eventstore.games.record import GameRecord

SECRET_BYTES = 16


def link_secret(record: GameRecord) -> str:
    """Empty unless the game was created with a link seat.

    The secret is derived from the seed, which is published only after the link has stopped working.
    """
    if not any(seat.link for seat in record.created.seats):
        return ""
    return hmac.digest(record.created.seed, b"\0link secret", "sha256")[:SECRET_BYTES].hex()


def is_link_of(record: GameRecord, secret: str) -> bool:
    return bool(secret) and hmac.compare_digest(secret.encode(), link_secret(record).encode())
