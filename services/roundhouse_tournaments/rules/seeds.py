"""Derives seeds from a tournament's secret. Revealing one seed says nothing about the others."""

import hmac

from roundhouse_tournaments.rules.state import Tournament


def seed(tournament: Tournament, purpose: str, round_number: int) -> bytes:
    return hmac.digest(tournament.created.secret, f"{purpose} {round_number}".encode(), "sha256")
