"""Who may know that a game exists."""

from roundhouse_eventstore.games.record import GameRecord


def is_public(record: GameRecord) -> bool:
    """A game that is public stays so."""
    return not record.created.private and not record.embargoed


def players_of(record: GameRecord) -> frozenset[str]:
    """The players who are seated, invited or replaced by a bot, and the creator."""
    return frozenset([record.created.creator, *(history.player for history in record.seat_histories)]) - {""}


def may_see(record: GameRecord, player: str) -> bool:
    """`player` is empty for an anonymous caller."""
    if is_public(record):
        return True
    return bool(player) and (player == record.created.organiser or player in players_of(record))
