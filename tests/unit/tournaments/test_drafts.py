"""Pairings under review, and the pause for disputes."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.time_spans import Span
from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Event, Seats
from roundhouse_tournaments.rules import entries, outages, progress, views
from tests.support.tournaments.rules import apply, command, play, settle, started


def drafted(tournament):
    return [list(table.entrants) for paired in tournament.draft.rounds for table in paired.tables]


def seated(tournament):
    return [list(table.entrants) for table in tournament.open_tables.values()]


def order(tournament, **kind):
    command(tournament, **kind)
    settle(tournament)


def swap(tournament, one, other, **where):
    order(tournament, swap={"one": {"entrant": one, **where}, "other": {"entrant": other, **where}})


def play_round(tournament):
    for table in list(tournament.open_tables.values()):
        play(tournament, table)
    settle(tournament)


def refusal(tournament, **kind):
    with pytest.raises(Refusal) as refused:
        command(tournament, **kind)
    return refused.value.code


def reverse_result(tournament, game):
    result = [{"seat": seat, "place": 4 - seat, "score": seat} for seat in range(4)]
    order(tournament, correct_result={"game": game, "result": result})


def test_a_reviewed_round_starts_only_on_command_and_as_it_would_have_been_paired():
    tournament = started(8, review_pairings=True)
    assert not tournament.tables and drafted(tournament) == seated(started(8))

    order(tournament, start_round={"draft_version": views.summary(tournament, "").draft.version})

    assert seated(tournament) == seated(started(8)) and tournament.draft is None


def test_swaps_moves_and_titles_reach_the_tables():
    tournament = started(8, review_pairings=True)
    (a, b, c, d), (e, f, g, h) = drafted(tournament)

    swap(tournament, a, f)
    swap(tournament, c, d)
    order(tournament, reseat={"seat": {"entrant": h}, "to_table": 1})
    order(tournament, set_title={"table": 2, "choice": {"title": "1889"}}, seats=Seats(fewest=2, most=6))
    command(tournament, start_round={})
    apply(tournament, progress.react(tournament, 0))

    assert seated(tournament) == [[f, b, d, c, h], [e, a, g]]
    assert [queue[0].request.title for queue in tournament.outbox.values()] == ["1882", "1889"]


def test_a_change_that_cannot_be_played_is_refused():
    tournament = started(8, review_pairings=True)
    first, second = drafted(tournament)
    seen = tournament.draft.version
    for entrant in second[:2]:
        order(tournament, reseat={"seat": {"entrant": entrant}, "to_table": 1})

    assert refusal(tournament, reseat={"seat": {"entrant": second[2]}, "to_table": 1}) == "table_size"
    assert refusal(tournament, reseat={"seat": {"entrant": first[0]}, "to_table": 1}) == "seated_twice"
    assert refusal(tournament, reseat={"seat": {"entrant": first[0]}, "to_table": 3}) == "table_not_drafted"
    narrow = {"set_title": {"table": 1, "choice": {"title": "small"}}, "seats": Seats(fewest=2, most=5)}
    assert refusal(tournament, **narrow) == "table_size"
    assert refusal(tournament, start_round={"draft_version": seen}) == "draft_changed"
    assert refusal(started(8), redraw={}) == "no_draft"


def test_a_redraw_gives_other_tables_and_forgets_the_changes():
    tournament = started(16, review_pairings=True)
    before = drafted(tournament)
    swap(tournament, before[0][0], before[1][0])

    order(tournament, redraw={})

    assert drafted(tournament) != before and not tournament.draft.edited


def test_a_correction_redraws_a_draft_unless_the_organiser_has_edited_it():
    plain, edited = (started(16, review_pairings=True) for _ in range(2))
    for tournament in plain, edited:
        order(tournament, start_round={})
        play_round(tournament)
    swap(edited, *drafted(edited)[0][:2])
    kept, last = drafted(edited), plain.tables["t-1-1"].entrants[3]

    for tournament in plain, edited:
        reverse_result(tournament, "t-1-1")

    assert last not in kept[0] and last in drafted(plain)[0] and not views.summary(plain, "").draft.outdated
    assert drafted(edited) == kept and views.summary(edited, "").draft.outdated


def test_an_edited_draft_is_mended_when_entrants_leave_and_come():
    tournament = started(8, review_pairings=True)
    (a, b, c, d), (e, f, g, h) = drafted(tournament)
    swap(tournament, a, e)

    order(tournament, delete={"entrant": b})
    assert drafted(tournament) == [[e, c, d], [a, f, g, h]]

    apply(tournament, entries.add(tournament, [entries.Candidate("forgotten")]))
    settle(tournament)
    assert drafted(tournament) == [[e, c, d, "e9"], [a, f, g, h]]

    for entrant in e, c, d:
        order(tournament, remove={"entrant": entrant})
    assert [sorted(table) for table in drafted(tournament)] == [sorted([a, f, g, h, "e9"])]


def test_a_draft_follows_the_field_during_a_pause_and_starts_after_it():
    tournament = started(8, review_pairings=True)
    order(tournament, pause={})
    order(tournament, remove={"entrant": "e1"})
    order(tournament, start_round={})
    assert not tournament.tables

    order(tournament, resume={})

    assert sorted(map(len, seated(tournament))) == [3, 4]


def test_the_next_round_and_the_end_wait_for_disputes():
    tournament = started(16, rounds=2, dispute_seconds=600)
    play_round(tournament)
    last = tournament.tables["t-1-1"].entrants[3]
    reverse_result(tournament, "t-1-1")
    settle(tournament, now=599)
    assert len(tournament.rounds) == 1 and progress.next_alarm(tournament) == 600

    settle(tournament, now=600)
    assert last in seated(tournament)[0]

    play_round(tournament)
    assert not tournament.finished
    order(tournament, end_disputes={})
    assert tournament.finished and refusal(started(4), end_disputes={}) == "no_disputes"


def test_the_pause_for_disputes_loses_no_time_to_an_outage_or_a_pause():
    tournament = started(4, dispute_seconds=600)
    play_round(tournament)

    apply(tournament, outages.postpone(tournament, [Span(100, 150)], 150))
    command(tournament, 200, pause={})
    command(tournament, 300, resume={})
    command(tournament, 300, add_time={"seconds": 5})

    assert tournament.disputes_until == 600 + 50 + 100 + 5


def test_a_tournament_whose_organiser_is_gone_waits_for_nobody():
    tournament = started(4, rounds=1, review_pairings=True, dispute_seconds=600)

    apply(tournament, [Event(bar_set=BarSet(player="organiser", barred=True))])
    settle(tournament)
    play_round(tournament)

    assert tournament.finished and not tournament.cut_short


def test_a_wait_for_disputes_that_begins_in_a_pause_is_no_longer_for_it():
    tournament = started(4, dispute_seconds=600)
    command(tournament, 100, pause={})
    play(tournament, tournament.tables["t-1-1"], time=5000)

    command(tournament, 9000, resume={})

    assert tournament.disputes_until == 9600


@pytest.mark.parametrize(("rounds", "cut_short"), [(1, False), (2, True)])
def test_ending_the_event_during_disputes_cuts_it_short_only_if_rounds_are_left(rounds, cut_short):
    tournament = started(4, rounds=rounds, dispute_seconds=600)
    play_round(tournament)

    order(tournament, end_and_score={})

    assert tournament.finished and tournament.cut_short == cut_short


def test_a_draft_with_too_few_entrants_waits_for_more():
    tournament = started(2, review_pairings=True)

    order(tournament, delete={"entrant": "e2"})
    assert not tournament.finished and refusal(tournament, start_round={}) == "too_few_entrants"

    apply(tournament, entries.add(tournament, [entries.Candidate("the right one")]))
    settle(tournament)
    order(tournament, start_round={})
    assert [sorted(table) for table in seated(tournament)] == [["e1", "e3"]]


def test_entrants_read_of_changes_to_a_draft_only_once_its_round_opens():
    tournament = started(8, review_pairings=True)

    def trail(viewer):
        return [record.command.WhichOneof("kind") for record in views.audit_trail(tournament, viewer)]

    swap(tournament, "e1", "e2")
    order(tournament, reseat={"seat": {"entrant": drafted(tournament)[0][0]}, "to_table": 2})
    order(tournament, set_title={"choice": {"title": "1889"}})
    assert trail("p1") == ["start"] and trail("organiser") == ["start", "swap", "reseat", "set_title"]

    order(tournament, start_round={})
    play_round(tournament)
    swap(tournament, "e1", "e2")
    assert trail("p1") == ["start", "swap", "reseat", "set_title", "start_round"]
