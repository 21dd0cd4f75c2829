"""Groups and divisions, penalties, and what the organiser may change before the start."""

from collections import Counter
from contextvars import Context

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Event, PlayerMerged, Seats
from roundhouse_tournaments.pairing.offloading import RESULTS
from roundhouse_tournaments.rules import commands, divisions, entries, groups, lines, ranking, views
from roundhouse_tournaments.rules.regulations import completed, require_start_ahead, rfc3339
from tests.support.tournaments.rules import apply, command, play, registered, settle, started

GROUPS = {"format": "FORMAT_GROUPS", "rounds": 4}
THREE_DIVISIONS = ["10"] * 7 + ["Premier"] * 7 + ["2"] * 7


def standings(tournament):
    ranked = ranking.ranking(tournament)
    return list(lines.lines(tournament, ranked, ranked.lines))


def described(tournament, viewer="organiser"):
    return [groups.described(each, False) for each in groups.schedules(tournament, viewer)]


def finished_season(leaver=None):
    tournament = started(21, THREE_DIVISIONS, **GROUPS, divisions=["premier"], promote=2, relegate=2)
    if leaver:
        command(tournament, remove={"entrant": leaver})
    for table in list(tournament.open_tables.values()):
        play(tournament, table)
    for number in range(1, 22):  # The schedule is so even that all are level, until now.
        command(tournament, penalise={"entrant": f"e{number}", "points": number}, reason="Order")
    settle(tournament)
    return tournament


def refusal(tournament, **kind):
    with pytest.raises(Refusal) as refused:
        command(tournament, **kind)
    return refused.value.code


def test_each_division_plays_its_own_perfect_schedule_all_at_once():
    tournament = started(21, THREE_DIVISIONS, **GROUPS, divisions=["Premier"])

    assert [(each.division, each.perfect) for each in described(tournament)] == [
        ("Premier", True),
        ("2", True),
        ("10", True),
    ]
    assert len(tournament.rounds) == 4 and len(tournament.open_tables) == 21
    assert len(views.summary(tournament, "p1").own_tables) == 4


def test_ranks_winners_and_movements_are_by_group():
    tournament = finished_season()
    moves = {line.entrant: line.movement for line in standings(tournament) if line.movement}

    assert [line.rank for line in standings(tournament)] == [*range(1, 8)] * 3
    assert views.summary(tournament, "").winners == ["e8"]
    assert moves == dict.fromkeys(["e13", "e14", "e20", "e21"], pb.MOVEMENT_RELEGATED) | dict.fromkeys(
        ["e15", "e16", "e1", "e2"], pb.MOVEMENT_PROMOTED
    )


def test_an_entrant_who_left_is_not_promoted_and_saves_another_from_relegation():
    moves = ranking.movements(finished_season(leaver="e15"))

    middle = {id: move for id, move in moves.items() if int(id[1:]) >= 15}
    assert middle == {"e16": pb.MOVEMENT_PROMOTED, "e17": pb.MOVEMENT_PROMOTED, "e21": pb.MOVEMENT_RELEGATED}


def test_a_division_too_small_for_a_table_stops_a_start_by_hand_and_joins_another_at_a_timed_one():
    tournament = registered(8, ["A", "B", *"C" * 6], **GROUPS)
    command(tournament, set_division={"entrant": "e2", "division": " c "})
    assert refusal(tournament, start={}) == "division_too_small"

    apply(tournament, [Event(started=pb.Start())])
    settle(tournament)

    assert [(each.division, each.size) for each in described(tournament)] == [("C", 8)]
    assert refusal(tournament, set_division={"entrant": "e1"}) == "groups_seated"


def test_divisions_by_rating_put_the_best_on_top():
    tournament = registered(15, **GROUPS, divisions=["Gold", "Silver"])
    ratings = {f"e{number}": number for number in range(1, 16)}

    apply(tournament, commands.give(tournament, "organiser", pb.Command(divide_by_rating={}), None, ratings))

    assert divisions.fields(tournament) == {
        "Gold": [f"e{number}" for number in range(9, 16)],
        "Silver": [f"e{number}" for number in range(1, 9)],
    }
    assert refusal(tournament, divide_by_rating={"divisions": 8}) == "number_out_of_range"


def test_a_numbered_division_does_not_take_the_name_of_a_listed_one():
    tournament = registered(12, **GROUPS, divisions=["2"])

    command(tournament, divide_by_rating={"divisions": 3})

    assert list(divisions.fields(tournament)) == ["2", "3", "4"]


def test_a_forecast_that_was_begun_before_the_divisions_changed_can_still_be_read():
    tournament = registered(14, ["A", "B"] * 7, **GROUPS)
    results = {}

    def first_result(computation):
        if computation.function not in results:
            results[computation.function] = Context().run(computation.function, *computation.arguments)
        return results[computation.function]

    reader = Context()
    reader.run(RESULTS.set, first_result)
    before = reader.run(described, tournament)
    command(tournament, divide_by_rating={"divisions": 1})

    assert reader.run(described, tournament) == before and [each.division for each in before] == ["A", "B"]


def test_a_swap_between_groups_keeps_both_schedules_and_a_draft_is_the_organisers_alone():
    tournament = started(14, **GROUPS, review_pairings=True)
    one, other = (each.entrants[0] for each in described(tournament))

    command(tournament, swap={"one": {"entrant": one}, "other": {"entrant": other}})

    first, second = described(tournament)
    assert other in first.entrants and one in second.entrants and first.perfect and second.perfect
    assert described(tournament, viewer="p1") == []


def test_only_the_best_results_count_and_the_cross_table_shows_which():
    tournament = started(7, **GROUPS, scoring="SCORING_SHARE_OF_WINNER", best_results=2)
    for table in list(tournament.open_tables.values()):
        play(tournament, table)

    for line in standings(tournament):
        assert line.points == pytest.approx(100 + 100 * 8 / 9)
        assert Counter((each.place, each.counts) for each in line.results) == Counter(
            [(1, True), (2, True), (3, False), (4, False)]
        )


def test_a_penalty_needs_a_reason_and_can_be_given_back_but_not_exceeded():
    tournament = started(4)
    assert refusal(tournament, penalise={"entrant": "e1", "points": 1}) == "penalty_reason"

    command(tournament, penalise={"entrant": "e1", "points": 0.3}, reason="Late")
    command(tournament, penalise={"entrant": "e1", "points": -0.1}, reason="Appeal")

    assert (standings(tournament)[-1].entrant, standings(tournament)[-1].points) == ("e1", -0.2)
    for points in -0.3, 0, float("nan"), float("inf"):
        assert (
            refusal(tournament, penalise={"entrant": "e1", "points": points}, reason="?") == "penalty_points"
        )


def test_a_deleted_entrant_leaves_no_line_and_their_id_is_not_used_again():
    tournament = registered(3)

    command(tournament, delete={"entrant": "e3"})
    apply(tournament, entries.enter(tournament, "p3"))

    assert [line.entrant for line in standings(tournament)] == ["e1", "e2", "e4"]
    assert refusal(started(4), delete={"entrant": "e1"}) == "entrant_seated"


def test_a_merged_guests_second_entry_can_be_given_to_a_substitute():
    tournament = started(4)
    apply(tournament, [Event(player_merged=PlayerMerged(guest="p1", account="p2"))])

    command(tournament, substitute={"entrant": "e1", "player": "newcomer"})

    assert tournament.entrant_of == {"newcomer": "e1", "p2": "e2", "p3": "e3", "p4": "e4"}


def test_the_standings_follow_a_merge_that_changes_who_is_banned():
    tournament = started(4)
    apply(tournament, [Event(bar_set=BarSet(player="p1", barred=True))])
    assert standings(tournament)[-1].entrant == "e1"

    apply(tournament, [Event(player_merged=PlayerMerged(guest="p1", account="account"))])

    assert standings(tournament)[0].entrant == "e1"


def test_a_start_in_the_past_is_refused_unless_it_was_announced():
    regulations = pb.Regulations(starts_at=rfc3339(1000))

    require_start_ahead(regulations, now=1030)
    require_start_ahead(regulations, now=5000, announced=1000)
    for announced in None, 9000:
        with pytest.raises(Refusal, match="has passed"):
            require_start_ahead(regulations, now=5000, announced=announced)


def amend(tournament, **changes):
    regulations = completed(pb.Regulations(**{"name": "Open", "title": "1882", "rounds": 3} | changes))
    command(tournament, amend={"regulations": regulations}, seats=Seats(fewest=2, most=6))


def test_making_a_tournament_rated_asks_every_player_to_check_in_again():
    tournament = registered(4)

    amend(tournament, rated=True)
    assert tournament.regulations.rated and tournament.present() == []

    amend(tournament, rounds=5)
    assert tournament.regulations.rounds == 5 and len(tournament.present()) == 4
    with pytest.raises(Refusal, match="started already"):
        amend(started(4))


def test_options_that_fix_a_draw_stay_secret_wherever_they_are_given():
    secret = {"rail": {"bonus_share": "CPR"}}
    tournament = registered(4)
    amend(tournament, options=secret, titles=[{"title": "1882", "options": secret}])
    [record] = tournament.commands.values()

    for viewer, sees in ("p1", False), ("organiser", True):
        shown = views.summary(tournament, viewer), views.audit_entry(tournament, record, viewer)
        assert [str(each).count("bonus_share") for each in shown] == [2 * sees] * 2


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": "FORMAT_LEAGUE", "late_entry": True}, "late_entry_impossible"),
        (GROUPS | {"late_entry": True}, "late_entry_impossible"),
        (GROUPS | {"same_set_up": True}, "same_set_up_impossible"),
        (GROUPS | {"group_size": 3}, "number_out_of_range"),
        (GROUPS | {"promote": 4, "relegate": 4}, "number_out_of_range"),
        (GROUPS | {"divisions": ["A", "a"]}, "division_list"),
        (GROUPS | {"divisions": ["A" * 41]}, "division_name"),
        ({"group_size": 7}, "needs_format"),
        ({"semifinals": 2}, "needs_format"),
        ({"format": "FORMAT_HEATS", "semifinals": 5}, "number_out_of_range"),
        ({"best_results": 4}, "number_out_of_range"),
        ({"titles": [{"title": "1830"}] * 4}, "too_many_titles"),
    ],
)
def test_regulations_that_cannot_work_are_refused(change, code):
    with pytest.raises(Refusal) as refused:
        registered(4, **change)

    assert refused.value.code == code
