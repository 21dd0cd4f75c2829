"""An organiser's corrections, in one process."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.tournaments.v1.events_pb2 import Event, ResultHeard
from roundhouse_tournaments.rules import views
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.state import RateTable
from tests.support.tournaments.rules import apply, command, play, settle, started


def finished(absent=(), **regulations):
    tournament = started(4, rounds=1, **regulations)
    play(tournament, tournament.tables["t-1-1"], absent)
    settle(tournament)
    return tournament


def correction(places, scores=(9, 8, 7, 6), **more):
    result = [{"seat": seat, "place": places[seat], "score": scores[seat]} for seat in range(4)]
    return {"correct_result": {"game": "t-1-1", "result": result, **more}}


def correct(tournament, *arguments, **more):
    command(tournament, **correction(*arguments, **more))
    return points(tournament)


def points(tournament):
    by_entrant = {line.entrant: line.points for line in standings(tournament)}
    return [by_entrant[entrant] for entrant in tournament.tables["t-1-1"].entrants]


def shown(tournament):
    return views.table(tournament, tournament.tables["t-1-1"])


def refused(tournament, *arguments, **more):
    with pytest.raises(Refusal) as refusal:
        correct(tournament, *arguments, **more)
    return refusal.value.code


def test_swapping_a_no_shows_place_and_back_restores_the_forfeit():
    tournament = finished(absent=[3])
    before = shown(tournament)

    assert correct(tournament, [1, 2, 4, 3], ignore_scores=True) == [5, 3, 1, 2]
    assert (shown(tournament).outcome.corrected, shown(tournament).uncorrected) == (True, before.outcome)
    assert correct(tournament, [1, 2, 3, 4]) == [5, 3, 2, 0]
    assert shown(tournament) == before


def test_a_correction_sets_and_shows_who_forfeited():
    tournament = finished(absent=[3])

    assert correct(tournament, [4, 1, 2, 3], forfeited=[0], reinstated=[3]) == [0, 5, 3, 2]
    assert [seat.forfeited for seat in shown(tournament).outcome.seats] == [True, False, False, False]


def test_putting_no_shows_in_order_earns_them_nothing():
    assert correct(finished(absent=[2, 3]), [1, 2, 3, 4]) == [5, 3, 0, 0]


@pytest.mark.parametrize("places", [[1, 2, 2, 2], [1, 4, 4, 4]])
def test_awarding_an_abandoned_table_to_one_player_earns_the_others_nothing(places):
    assert correct(finished(absent=range(4)), places) == [5, 0, 0, 0]


@pytest.mark.parametrize("places", [[2, 1, 3, 4], [1, 1, 3, 4]])
def test_places_that_contradict_the_scores_are_refused_unless_meant(places):
    tournament = finished()

    assert refused(tournament, places) == "result_against_scores"
    assert correct(tournament, places, ignore_scores=True) != [5, 3, 2, 1]


def test_equal_scores_may_have_different_places():
    assert correct(finished(), [2, 1, 3, 4], [9, 9, 7, 6]) == [3, 5, 2, 1]


def test_a_winner_by_the_rules_with_the_lower_score_contradicts_nothing():
    tournament = finished()
    tournament.tables["t-1-1"].own_result.seats[0].score = 1

    assert correct(tournament, [1, 2, 4, 3], [1, 8, 6, 7]) == [5, 3, 1, 2]


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"forfeited": [0]}, "result_forfeit_ahead"),
        ({"forfeited": [4]}, "result_forfeits"),
        ({"forfeited": [3], "reinstated": [3]}, "result_forfeits"),
    ],
)
def test_forfeits_that_cannot_be_are_refused(more, code):
    assert refused(finished(), [1, 2, 3, 4], **more) == code


def test_forfeiting_every_seat_takes_the_game_out_of_the_ratings():
    tournament = finished(rated=True)

    assert correct(tournament, [1, 2, 3, 4], forfeited=range(4)) == [0, 0, 0, 0]

    [rating] = (each.request for each in tournament.outbox["t-1-1"] if isinstance(each.request, RateTable))
    assert rating.places == ()
    assert views.summary(tournament, "").winners == []


def test_corrections_stored_in_format_1_count_as_they_were_published():
    tournament = started(4, rounds=1)
    seats = [SeatResult(seat=at, place=at + 1, score=9 - at, given_up=at == 3) for at in range(4)]
    apply(tournament, [Event(result_heard=ResultHeard(game="t-1-1", seats=seats))])

    for places in [1, 2, 4, 3], [1, 2, 3, 4]:
        apply(tournament, [Event(commanded=correction(places))])

    assert points(tournament) == [5, 3, 2, 1]
    assert correct(tournament, [1, 2, 3, 4]) == [5, 3, 2, 0]
