"""Moved to `roundhouse_lobby.rules.tokens`."""

from roundhouse_lobby.rules.tokens import MOST_PERSONAL, MOST_SIGN_INS

__all__ = ["MOST_PERSONAL", "MOST_SIGN_INS"]
