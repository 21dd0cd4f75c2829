"""A tournament's rules in one process, with the time given."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.rules import deadlines, entries, progress, views
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.regulations import completed
from roundhouse_tournaments.rules.state import RateTable
from tests.support.tournaments.rules import apply, command, play, settle, started


@pytest.mark.parametrize("format", [pb.FORMAT_SWISS, pb.FORMAT_HEATS])
@pytest.mark.parametrize("left", [0, 1, 2, 5])
def test_nobody_who_withdrew_is_seated(format, left):
    tournament = started(8, format=format, rounds=1 if format == pb.FORMAT_HEATS else 2)
    for table in tournament.rounds[0].tables:
        play(tournament, table)
    before = standings(tournament)

    for number in range(left + 1, 9):
        apply(tournament, entries.withdraw(tournament, f"p{number}"))
    settle(tournament)

    seated = {entrant for table in tournament.open_tables.values() for entrant in table.entrants}
    assert seated <= {f"e{number}" for number in range(1, left + 1)}
    assert tournament.finished == tournament.cut_short == (not seated) == (left < 2)
    assert standings(tournament) == before


def test_a_result_reported_twice_counts_once():
    tournament = started(8)
    table = tournament.rounds[0].tables[0]

    assert play(tournament, table)
    assert not play(tournament, table)
    assert sum(line.points for line in standings(tournament)) == 11


def test_a_pause_holds_the_deadline_and_puts_it_off():
    tournament = started(4, round_seconds=100)

    command(tournament, 40, pause={})
    assert deadlines.due_tables(tournament, 500) == []
    command(tournament, 540, resume={})

    assert progress.next_alarm(tournament) == 600
    assert deadlines.due_tables(tournament, 599) == []
    assert deadlines.due_tables(tournament, 600) == ["t-1-1"]


def test_each_round_shares_a_seed_of_its_own():
    tournament = started(8, same_set_up=True)
    for table in tournament.rounds[0].tables:
        play(tournament, table)
    apply(tournament, progress.react(tournament, 0))
    [first] = {tournament.outbox[t.game][0].request.shared_seed for t in tournament.rounds[1].tables}
    for table in tournament.rounds[1].tables:
        play(tournament, table)
    apply(tournament, progress.react(tournament, 0))

    [second] = {tournament.outbox[t.game][0].request.shared_seed for t in tournament.rounds[2].tables}

    assert first != second


def test_one_who_withdrew_may_come_back_but_not_one_who_was_removed():
    tournament = started(4, late_entry=True)
    apply(tournament, entries.withdraw(tournament, "p1"))
    command(tournament, remove={"entrant": "e2"})

    apply(tournament, entries.enter(tournament, "p1"))
    with pytest.raises(Refusal, match="removed"):
        entries.enter(tournament, "p2")
    assert tournament.present() == ["e1", "e3", "e4"]


@pytest.mark.parametrize("result", [[(0, 1)], [(0, 1), (0, 2)], [(0, 2), (1, 2)], [(0, 1), (1, 3)]])
def test_a_correction_gives_every_seat_a_possible_place(result):
    tournament = started(2)
    play(tournament, tournament.rounds[0].tables[0])

    with pytest.raises(Refusal) as refused:
        command(
            tournament,
            correct_result={"game": "t-1-1", "result": [{"seat": s, "place": p} for s, p in result]},
        )
    assert refused.value.code in ("result_seats", "result_places")


def test_fixed_draws_and_moves_made_for_players_stay_with_the_organiser():
    tournament = started(
        2, title="civilization", options={"civilization": {"round_limit": 3, "leaders": ["rome", "japan"]}}
    )
    command(tournament, move_for={"game": "t-1-1", "move": {"rail": {"pass_turn": {}}}})
    order = tournament.commands[tournament.version]

    for viewer, sees in ("organiser", True), ("p1", False):
        options = views.summary(tournament, viewer).regulations.options.civilization
        assert (options.round_limit, bool(options.leaders)) == (3, sees)
        assert views.audit_entry(tournament, order, viewer).command.move_for.HasField("move") == sees


def test_an_organiser_cannot_play_where_tables_share_a_set_up():
    shared, separate = (started(8, same_set_up=same, late_entry=True) for same in (True, False))

    assert entries.enter(separate, "organiser")
    with pytest.raises(Refusal, match="sees every table"):
        entries.enter(shared, "organiser")
    with pytest.raises(Refusal, match="sees every table"):
        entries.add(shared, [entries.Candidate("organiser")])
    with pytest.raises(Refusal, match="sees every table"):
        command(shared, substitute={"entrant": "e1", "player": "organiser"})


def test_a_table_under_embargo_is_rated_once_its_round_ends():
    tournament = started(8, same_set_up=True, rated=True)
    fast, slow = tournament.rounds[0].tables

    def to_be_rated():
        outbox = (item for queue in tournament.outbox.values() for item in queue)
        return sorted(item.game for item in outbox if isinstance(item.request, RateTable))

    play(tournament, fast)
    assert to_be_rated() == []
    play(tournament, slow)
    assert to_be_rated() == [fast.game, slow.game]


def test_the_audit_trail_withholds_a_corrected_result_under_embargo():
    tournament = started(4, table_size=2, same_set_up=True)
    fast, slow = tournament.rounds[0].tables
    play(tournament, fast)
    result = [{"seat": 0, "place": 2}, {"seat": 1, "place": 1}]
    command(tournament, correct_result={"game": fast.game, "result": result})
    order = tournament.commands[tournament.version]

    def seats_shown(viewer):
        return len(views.audit_entry(tournament, order, viewer).command.correct_result.result)

    assert (seats_shown("organiser"), seats_shown("p1")) == (2, 0)
    play(tournament, slow)
    assert seats_shown("p1") == 2


@pytest.mark.parametrize(
    "name", ["Coupe\u00a01882", "春\u3000杯", "می\u200cشود", "👩\u200d🚀 Cup", "x" * 100]
)
def test_a_name_may_be_in_any_script(name):
    assert completed(pb.Regulations(name=name, title="1882", rounds=1)).name == name


@pytest.mark.parametrize("name", ["", "\u00a0\u200d", "a\nb", "a\u2028b", "a\x1b[2J", "a\u202eb", "x" * 101])
def test_a_name_is_one_line_that_shows_something(name):
    with pytest.raises(Refusal, match="name is one line"):
        completed(pb.Regulations(name=name, title="1882", rounds=1))
