"""Draws that anyone can check once a game's seed is published."""

import hashlib
import hmac

SEED_BYTES = 32


def draw(seed: bytes, purpose: str, below: int) -> int:
    """HMAC-SHA256 of the purpose under the seed, read big-endian, modulo `below`."""
    return int.from_bytes(hmac.digest(seed, purpose.encode(), "sha256")) % below


def seed_hash(seed: bytes) -> str:
    """What a game publishes at its start."""
    return hashlib.sha256(seed).hexdigest()
