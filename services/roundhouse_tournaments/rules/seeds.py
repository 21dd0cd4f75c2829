"""Seeds from a tournament's secret. One that is revealed tells nothing of the others."""

import hmac

from roundhouse_tournaments.rules.state import Tournament


def seed(tournament: Tournament, purpose: str, round_number: int) -> bytes:
    return hmac.digest(tournament.created.secret, f"{purpose} {round_number}".encode(), "sha256")
