"""Who may know that a game exists."""

from roundhouse_eventstore.games.record import Record


def is_public(record: Record) -> bool:
    """A game that is public stays so."""
    return not record.created.private and not record.embargoed


def players_of(record: Record) -> frozenset[str]:
    """Those who are seated or invited, those whose seat a bot has taken over, and the creator."""
    return frozenset([record.created.creator, *(tenure.player for tenure in record.tenures)]) - {""}


def may_see(record: Record, player: str) -> bool:
    """`player` is empty for a stranger."""
    if is_public(record):
        return True
    return bool(player) and (player == record.created.organiser or player in players_of(record))
