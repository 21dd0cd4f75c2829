"""Builds the list of groups, with how even each one's schedule is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import RoundPaired
from roundhouse_tournaments.pairing import Lineup, evenness
from roundhouse_tournaments.rules.divisions import playable_fields
from roundhouse_tournaments.rules.draws import draw
from roundhouse_tournaments.rules.state import Tournament


class Schedule(NamedTuple):
    group: int
    division: str
    tables: list[Lineup]


def is_forecast(tournament: Tournament, viewer: str) -> bool:
    has_groups = tournament.regulations.format == pb.FORMAT_GROUPS
    return has_groups and not tournament.started and viewer == tournament.created.organiser


def schedules(tournament: Tournament, viewer: str) -> list[Schedule]:
    if tournament.group_of:
        divisions = tournament.group_divisions
        return _by_group((t.group, divisions[t.group], t.entrants) for t in tournament.tables.values())
    rounds: Sequence[RoundPaired] = ()
    if is_forecast(tournament, viewer) and playable_fields(tournament):
        rounds = draw(tournament)
    elif tournament.draft and viewer == tournament.created.organiser:
        rounds = tournament.draft.rounds
    return _by_group(
        (t.group, t.division, tuple(t.entrants)) for each in rounds for t in each.tables if t.group
    )


def described(schedule: Schedule, forecast: bool) -> pb.Group:
    """A forecast names nobody, or the organiser could steer the lot by the order of entry."""
    members = sorted({id for table in schedule.tables for id in table}, key=lambda id: (len(id), id))
    return pb.Group(
        number=schedule.group,
        division=schedule.division,
        entrants=() if forecast else members,
        **evenness(schedule.tables)._asdict(),
    )


def _by_group(tables: Iterable[tuple[int, str, Lineup]]) -> list[Schedule]:
    found: dict[int, Schedule] = {}
    for group, division, lineup in tables:
        found.setdefault(group, Schedule(group, division, [])).tables.append(lineup)
    return sorted(found.values())
