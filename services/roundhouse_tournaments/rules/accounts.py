"""Decides the events that record account changes: bans, deletions and guest merges."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Event, PlayerMerged
from roundhouse_tournaments.rules.state import Tournament


class AccountStatuses(NamedTuple):
    players: Collection[str]
    """The players who were looked up."""
    banned_or_deleted: Collection[str] = ()
    """Those of them who are banned or deleted."""
    merged_into: Mapping[str, str] = {}
    """Account ids by merged guest."""


def record_changes(tournament: Tournament, statuses: AccountStatuses) -> list[Event]:
    """Return events for the changes not yet recorded. A ban does not alter a finished tournament."""
    events = []
    for player in _involved(tournament, statuses.players):
        barred = player in statuses.banned_or_deleted
        if account := statuses.merged_into.get(player):
            events.append(Event(player_merged=PlayerMerged(guest=player, account=account)))
        elif barred != (player in tournament.disqualified) and not tournament.finished:
            events.append(Event(bar_set=BarSet(player=player, barred=barred)))
    return events


def _involved(tournament: Tournament, players: Iterable[str]) -> list[str]:
    roles = tournament.entrant_of, tournament.replaced, [tournament.created.organiser]
    return [player for player in players if any(player in role for role in roles)]
