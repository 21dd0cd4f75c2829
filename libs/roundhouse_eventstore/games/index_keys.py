"""The keys under which the lobby's lists index a game. None depends on the turn, so a move changes none."""

from roundhouse_eventstore.games.access import is_public, players_of
from roundhouse_eventstore.games.record import GameRecord

LISTS = "lists"
"""The inbox that is notified when a game's index keys change."""
OPEN = "open"
WATCH = "watch"


def games_of(player: str) -> str:
    return f"of:{player}"


def may_list_finished(index_key: str) -> bool:
    """Whether finished games may be listed under this index key."""
    return index_key.startswith(games_of(""))


def in_play_for(player: str) -> str:
    return f"playing:{player}"


def index_keys(record: GameRecord) -> set[str]:
    if record.cancelled:
        return set()
    found = {games_of(player) for player in players_of(record)}
    in_play = record.started and not record.finished
    if in_play:
        found.update(in_play_for(seat.player) for seat in record.seats if seat.player)
    if is_public(record) and in_play:
        found.add(WATCH)
    if is_public(record) and any(seat.open and not seat.link for seat in record.seats):
        found.add(OPEN)
    return found
