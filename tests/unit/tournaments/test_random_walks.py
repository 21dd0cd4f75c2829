"""No order of commands and events leaves a tournament unreadable, or unable to end."""

import pytest

from roundhouse_proto.api.v1.tournaments_pb2 import ListTablesRequest
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event
from roundhouse_tournaments.rules import groups, lines, ranking, seasons, views
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.regulations import completed
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.queries import _draft_tables
from tests.support.tournaments.walk import Walk

STEPS = 150


def every_view(tournament, viewer):
    ranked = ranking.ranking(tournament)
    drafted = range(len(tournament.draft.rounds) if tournament.draft else 0)
    requests = [ListTablesRequest(round=len(tournament.rounds) + 1 + each) for each in drafted]
    return [
        views.summary(tournament, viewer),
        views.summary(tournament, tournament.players[-1]),
        [(views.table(tournament, t), views.holders(tournament, t.game)) for t in tournament.tables.values()],
        [_draft_tables(tournament, request, viewer) for request in requests],
        [groups.described(schedule, False) for schedule in groups.schedules(tournament, viewer)],
        list(lines.lines(tournament, ranked, ranked.lines)),
        lines.extra_columns(tournament, ranked.lines),
        [views.audit_entry(tournament, record, "") for record in views.audit_trail(tournament, viewer)[-3:]],
    ]


def assert_legal_tables(tournament):
    for table in tournament.tables.values():
        assert (
            tournament.size.fewest <= len(set(table.entrants)) == len(table.entrants) <= tournament.size.most
        )
    for each in tournament.rounds if not tournament.group_of else ():
        seated = [id for table in each.tables for id in table.entrants]
        assert len(set(seated)) == len(seated)
    for id in tournament.group_of:
        groups_played = [table.group for table in tournament.tables.values() if id in table.entrants]
        assert groups_played == [tournament.group_of[id]] * tournament.regulations.rounds


def check_walk(format, seed):
    walk = Walk(format, seed)
    tournament = walk.tournament
    for _ in range(STEPS):
        if walk.step():
            every_view(tournament, walk.organiser)
    for _ in range(STEPS):
        assert tournament.finished or walk.play_on()
    assert tournament.finished and not (tournament.open_tables or tournament.draft)
    assert_legal_tables(tournament)

    refolded = Tournament("t")
    for stored in walk.stored:
        evolve(refolded, Event.FromString(stored))
    assert refolded == tournament
    assert every_view(refolded, walk.organiser) == every_view(tournament, walk.organiser)

    plan = seasons.plan(tournament, walk.organiser, "", "")
    created = Created(organiser=walk.organiser, regulations=completed(plan.regulations))
    seasons.carry_over(created, plan.field, AccountStatuses([]))


@pytest.mark.parametrize("format", pb.Format.keys()[1:])
@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 100), marks=pytest.mark.long)])
def test_any_sequence_of_steps_can_be_read_refolded_and_brought_to_an_end(format, seeds):
    for seed in seeds:
        check_walk(format, seed)
