"""Where the lobby's index keeps a game. No shelf depends on whose turn it is, so a move costs it nothing."""

from roundhouse_eventstore.games.access import is_public, players_of
from roundhouse_eventstore.games.record import Record

LISTS = "lists"
"""The service that is woken when a game's shelves change."""
OPEN = "open"
WATCH = "watch"


def games_of(player: str) -> str:
    return f"of:{player}"


def outlasts_play(shelf: str) -> bool:
    """Whether it may hold a game that is over."""
    return shelf.startswith(games_of(""))


def in_play_for(player: str) -> str:
    return f"playing:{player}"


def index_keys(record: Record) -> set[str]:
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
