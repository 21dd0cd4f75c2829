"""Builds the list of groups, with how even each one's schedule is."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.pairing import Lineup, TableSize, evenness, pair_groups
from roundhouse_tournaments.pairing.offloading import offloaded
from roundhouse_tournaments.rules.divisions import playable_fields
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
    if is_forecast(tournament, viewer) and (fields := playable_fields(tournament)):
        regulations = tournament.regulations
        return offloaded(_forecast, fields, regulations.group_size, regulations.rounds, tournament.size)
    rounds = tournament.draft.rounds if tournament.draft and viewer == tournament.created.organiser else []
    return _by_group(
        (t.group, t.division, tuple(t.entrants)) for each in rounds for t in each.tables if t.group
    )


def described(schedule: Schedule, forecast: bool) -> pb.Group:
    """A forecast names nobody, because the lot is yet to be drawn."""
    members = sorted({id for table in schedule.tables for id in table}, key=lambda id: (len(id), id))
    return pb.Group(
        number=schedule.group,
        division=schedule.division,
        entrants=() if forecast else members,
        **evenness(schedule.tables)._asdict(),
    )


def _forecast(fields: dict[str, list[str]], group_size: int, rounds: int, size: TableSize) -> list[Schedule]:
    """Complete in itself, because a reader may get one that was begun before the divisions changed."""
    divisions, drawn = list(fields), pair_groups(list(fields.values()), group_size, rounds, size, seed=0)
    return [
        Schedule(number, divisions[group.field], list(chain.from_iterable(group.rounds)))
        for number, group in enumerate(drawn, 1)
    ]


def _by_group(tables: Iterable[tuple[int, str, Lineup]]) -> list[Schedule]:
    found: dict[int, Schedule] = {}
    for group, division, lineup in tables:
        found.setdefault(group, Schedule(group, division, [])).tables.append(lineup)
    return sorted(found.values())
