"""Deciding what to record of news about players' accounts: bans, deletions and guests who signed in."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Event, PlayerMerged
from roundhouse_tournaments.rules.state import Tournament


class AccountNews(NamedTuple):
    players: Collection[str]
    """Those who were asked about."""
    barred: Collection[str] = ()
    """Those of them who are banned or deleted."""
    merged_into: Mapping[str, str] = {}
    """For a guest who has signed in, the account."""


def hear(tournament: Tournament, news: AccountNews) -> list[Event]:
    """What is known already is dropped. A ban does not alter a tournament that is over."""
    events = []
    for player in _involved(tournament, news.players):
        barred = player in news.barred
        if account := news.merged_into.get(player):
            events.append(Event(player_merged=PlayerMerged(guest=player, account=account)))
        elif barred != (player in tournament.barred) and not tournament.finished:
            events.append(Event(bar_set=BarSet(player=player, barred=barred)))
    return events


def _involved(tournament: Tournament, players: Iterable[str]) -> list[str]:
    roles = tournament.entrant_of, tournament.replaced, [tournament.created.organiser]
    return [player for player in players if any(player in role for role in roles)]
