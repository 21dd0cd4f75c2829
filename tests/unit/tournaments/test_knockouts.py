"""Semifinals, the final, and the qualifiers who stand by for them."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.log.v1.log_pb2 import SEAT_CHANGE_SUBSTITUTED
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_tournaments.rules import entries, ranking, reports, views
from tests.support.tournaments.rules import apply, command, play, settle, started


def play_round(tournament):
    for table in list(tournament.open_tables.values()):
        play(tournament, table)
    settle(tournament)


def after_heats(players=12, **regulations):
    tournament = started(players, format="FORMAT_HEATS", rounds=1, **regulations)
    if tournament.draft:
        command(tournament, start_round={})
        settle(tournament)
    play_round(tournament)
    return tournament, ranking.qualifiers(tournament)


def lineups(tournament):
    return [list(table.entrants) for table in tournament.rounds[-1].tables]


def test_semifinal_winners_and_then_the_best_seconds_play_the_final():
    titles = [{"title": title} for title in ("1830", "1889", "1882")]
    tournament, seeds = after_heats(semifinals=2, titles=titles)
    assert lineups(tournament) == [[seeds[n] for n in table] for table in ([0, 3, 4, 7], [1, 2, 5, 6])]
    command(tournament, end_and_score={"game": "t-2-2"})
    play(tournament, tournament.tables["t-2-1"])
    play(tournament, tournament.tables["t-2-2"])
    result = [{"seat": seat, "place": 4 - seat, "score": seat} for seat in range(4)]
    command(tournament, correct_result={"game": "t-2-2", "result": result})
    settle(tournament)

    assert lineups(tournament) == [[seeds[n] for n in (0, 6, 3, 5)]]
    play_round(tournament)
    assert tournament.finished and not tournament.cut_short
    assert ranking.qualifiers(tournament) == [seeds[n] for n in (0, 6, 3, 5, 2, 4, 1, 7, 8, 9, 10, 11)]
    assert [each.tables[0].title for each in tournament.rounds] == ["1830", "1889", "1882"]


def test_a_field_that_fits_one_table_goes_straight_to_the_final_and_its_title():
    titles = [{"title": title} for title in ("1830", "1889", "1882")]
    tournament, _ = after_heats(4, semifinals=2, titles=titles)

    assert tournament.rounds[-1].final and tournament.rounds[-1].tables[0].title == "1882"
    assert views.summary(tournament, "").semifinals_skipped


@pytest.mark.parametrize("edited", [False, True])
def test_the_next_qualifier_replaces_a_finalist_who_leaves_the_draft(edited):
    tournament, seeds = after_heats(review_pairings=True)
    if edited:
        command(tournament, swap={"one": {"entrant": seeds[3]}, "other": {"entrant": seeds[9]}})

    command(tournament, remove={"entrant": seeds[1]})
    settle(tournament)

    final = [0, 3, 2, 9] if edited else [0, 2, 3, 4]
    assert list(tournament.draft.rounds[0].tables[0].entrants) == [seeds[n] for n in final]


@pytest.mark.parametrize("call_reserves", [False, True])
def test_a_finalist_who_drops_out_of_the_game_gives_way_to_a_reserve_if_the_regulations_say_so(call_reserves):
    tournament, seeds = after_heats(call_reserves=call_reserves)

    apply(tournament, entries.withdraw(tournament, tournament.entrants[seeds[0]].player))

    [item] = tournament.outbox["t-2-1"]
    assert item.request.changes[0].holder.player == (tournament.entrants[seeds[4]].player * call_reserves)
    assert lineups(tournament)[0][0] == seeds[4 * call_reserves]


def test_the_organiser_calls_a_reserve_who_then_ranks_as_a_finalist():
    tournament, seeds = after_heats()
    for entrant, reserve in (seeds[5], ""), (seeds[0], seeds[1]):
        with pytest.raises(Refusal):
            command(tournament, call_reserve={"entrant": entrant, "reserve": reserve})

    command(tournament, call_reserve={"entrant": seeds[0]})
    play_round(tournament)

    assert ranking.qualifiers(tournament)[:4] == [seeds[n] for n in (4, 1, 2, 3)]
    assert tournament.entrants[seeds[0]].withdrawn


def end_final(tournament, **winner):
    """The game reports its first seat, which wins, as given."""
    others = [tournament.entrants[id].player for id in tournament.tables["t-2-1"].entrants[1:]]
    seats = [SeatResult(**winner), *(SeatResult(seat=n, player=each) for n, each in enumerate(others, 1))]
    result = Result(seats=[{"seat": seat, "place": seat + 1} for seat in range(4)])
    apply(tournament, reports.record_result(tournament, "t-2-1", seats, result))


@pytest.mark.parametrize("last_to_arrive", [0, 4, 5])
def test_a_reserve_who_comes_after_the_games_end_does_not_get_its_result(last_to_arrive):
    tournament, seeds = after_heats()
    command(tournament, call_reserve={"entrant": seeds[0]})
    command(tournament, call_reserve={"entrant": seeds[4]})

    end_final(tournament, player=tournament.entrants[seeds[last_to_arrive]].player)

    assert ranking.standings(tournament)[0].entrant == seeds[last_to_arrive]


def test_a_bot_who_is_a_players_reserve_gets_the_result_although_the_game_names_the_player():
    tournament, seeds = after_heats()
    command(tournament, substitute={"entrant": seeds[4], "bot": "standard"})
    command(tournament, call_reserve={"entrant": seeds[0]})

    leaver = tournament.entrants[seeds[0]].player
    end_final(tournament, player=leaver, bot="standard", change=SEAT_CHANGE_SUBSTITUTED)

    assert ranking.standings(tournament)[0].entrant == seeds[4]
    assert views.holders(tournament, "t-2-1")[0].bot == "standard"


def test_an_entrant_who_gave_up_a_seat_is_no_reserve_in_that_round():
    tournament, seeds = after_heats()
    command(tournament, call_reserve={"entrant": seeds[0]})
    command(tournament, substitute={"entrant": seeds[0], "player": "newcomer"})

    command(tournament, call_reserve={"entrant": seeds[1]})

    assert lineups(tournament) == [[seeds[n] for n in (4, 5, 2, 3)]]


def test_an_edited_draft_of_the_final_is_marked_outdated_when_a_qualifier_comes_back():
    tournament, seeds = after_heats(review_pairings=True)
    command(tournament, swap={"one": {"entrant": seeds[1]}, "other": {"entrant": seeds[2]}})
    command(tournament, remove={"entrant": seeds[0]})
    settle(tournament)
    assert not views.summary(tournament, "").draft.outdated

    command(tournament, substitute={"entrant": seeds[0], "player": "newcomer"})
    settle(tournament)

    assert views.summary(tournament, "").draft.outdated
