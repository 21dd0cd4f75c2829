"""Making the next season from a finished tournament."""

import pytest

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created
from roundhouse_tournaments.rules import seasons
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.rules.entries import Candidate
from tests.support.tournaments.rules import started


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("League 2026", "League 2027"),
        ("Season 9", "Season 10"),
        ("Season 08 of the League", "Season 09 of the League"),
        ("League 2026/27", "League 2027/28"),
        ("League 2026-2027", "League 2027-2028"),
        ("2026 League of 1830", "2027 League of 1830"),
        ("1889 League", "1889 League 2"),
        ("18xx Open", "18xx Open 2"),
        ("x" * 100, "x" * 98 + " 2"),
        ("x" * 98 + " 9", "x" * 98 + " 2"),
    ],
)
def test_the_name_counts_on(name, following):
    assert seasons.next_name(name) == following


def carried(players, accounts, **regulations):
    created = Created(organiser="organiser", regulations=pb.Regulations(**regulations))
    events = seasons.carry_over(created, [Candidate(player) for player in players], accounts)
    return [entrant.player for event in events for entrant in event.entered.entrants]


def test_a_guest_is_carried_over_as_their_account_once_and_unless_it_is_banned():
    merged = {"guest": "anna", "double": "ben", "hidden": "banned"}
    accounts = AccountStatuses((), {"banned"}, merged)

    assert carried(["guest", "ben", "double", "hidden"], accounts) == ["anna", "ben"]


def test_the_organiser_is_not_carried_into_a_season_with_a_shared_set_up():
    assert carried(["organiser", "anna"], AccountStatuses(()), same_set_up=True) == ["anna"]
    assert carried(["organiser"], AccountStatuses(())) == ["organiser"]


def test_a_stored_league_loses_the_late_entry_that_is_now_refused():
    league = started(4, format=pb.FORMAT_LEAGUE)
    league.regulations.late_entry, league.finished = True, True
    league.created.earlier_seasons.append("first")

    plan = seasons.plan(league, "organiser", "", "")

    assert not plan.regulations.late_entry
    assert plan.earlier_seasons == ["t", "first"]


def test_a_draw_that_the_last_season_fixed_and_then_published_is_not_fixed_again():
    options = {"rail": {"bonus_share": "CPR", "what_if": False}}
    tournament = started(4, options=options, titles=[{"title": "1882", "options": options}])
    tournament.finished = True

    regulations = seasons.plan(tournament, "organiser", "", "").regulations

    for each in regulations.options, regulations.titles[0].options:
        assert [field.name for field, _ in each.rail.ListFields()] == ["what_if"]
