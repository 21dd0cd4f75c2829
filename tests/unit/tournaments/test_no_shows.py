import pytest

from roundhouse_proto.tournaments.v1.events_pb2 import ErrandRun, Event
from tests.support.tournaments.rules import apply, started


@pytest.mark.parametrize(
    ("answer", "checked_in"),
    [
        ({}, False),
        ({"refusal": {"code": "game_over"}}, False),
        ({"refusal": {"code": "player_has_moved"}}, True),
    ],
)
def test_a_no_show_must_check_in_again_unless_the_table_says_that_they_moved(answer, checked_in):
    tournament = started(4, no_show_seconds=60)
    (table,) = tournament.open_tables.values()
    apply(tournament, [Event(roll_called={"game": table.game, "absent_seats": [1], "again_at": 120})])
    (item,) = tournament.outbox[table.game]

    apply(tournament, [Event(errand_run=ErrandRun(game=table.game, key=item.key, **answer))])

    assert tournament.entrants[table.entrants[1]].checked_in is checked_in
    assert tournament.no_show_checks == {table.game: 120}
