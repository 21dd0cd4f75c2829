"""Random draws that anyone can verify once a game's seed is published."""

import hashlib
import hmac

SEED_BYTES = 32
SALT_LENGTH = 32


def draw(seed: bytes, purpose: str, below: int) -> int:
    """HMAC-SHA256 of the purpose under the seed, read big-endian, modulo `below`."""
    return int.from_bytes(hmac.digest(seed, purpose.encode(), "sha256")) % below


def rewind_salt(game: str, version: int) -> str:
    """The salt that makes the draws after the rewind at this version unique. No player can choose it.

    The game's id is included because a tournament's tables may share a seed.
    """
    return hashlib.sha256(f"{game} {version}".encode()).hexdigest()[:SALT_LENGTH]


def salted(seed: bytes, salt: str) -> bytes:
    """The seed of the draws after a rewind. It is as secret as the game's seed, and follows from it."""
    return hmac.digest(seed, f"rewind {salt}".encode(), "sha256")


def seed_hash(seed: bytes) -> str:
    """The commitment to its seed that a game publishes at its start."""
    return hashlib.sha256(seed).hexdigest()
