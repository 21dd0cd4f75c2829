"""A table's time counts only while it can be played. The times are given."""

import pytest

from roundhouse_kernel.time_spans import Span
from roundhouse_proto.lobby.v1.director_pb2 import AdjudicateRequest
from roundhouse_proto.tournaments.v1.news_pb2 import HAPPENING_DEADLINE_PASSED, HAPPENING_PUT_OFF
from roundhouse_tournaments.rules import deadlines, progress, views
from roundhouse_tournaments.rules.deadlines import TimeUsed
from roundhouse_tournaments.service.table_time import time_used
from tests.support.results.games import Game
from tests.support.tournaments.rules import apply, command, started


@pytest.mark.parametrize(
    ("stop", "go_on"), [({"paused": {}}, {"resumed": {}}), ({"game_parked": {}}, {"game_unparked": {}})]
)
@pytest.mark.anyio
async def test_a_table_uses_no_time_while_it_is_paused_or_parked(stop, go_on):
    game = Game("a", "b").at(10).add(stop)
    assert await time_used(game.entries, [], [], 50) == TimeUsed(10, stopped_for=40)

    assert await time_used(game.at(60).add(go_on).entries, [Span(50, 70)], [], 100) == TimeUsed(40)


@pytest.mark.anyio
async def test_an_outage_of_the_bots_costs_only_the_time_in_which_a_bot_was_to_move():
    game = Game("a", "bot").at(30).moves().at(80).moves()

    assert await time_used(game.entries, [], [Span(20, 80)], 100) == TimeUsed(50)
    assert await time_used(Game("a", "b").at(30).moves().entries, [], [Span(20, 80)], 100) == TimeUsed(100)


def judged(tournament, now, *used):
    """The tables that are to be scored."""
    apply(
        tournament,
        deadlines.check_tables(tournament, dict(zip(tournament.tables, used, strict=True)), now),
        now,
    )
    ending = (each for queue in tournament.outbox.values() for each in queue)
    return [each.game for each in ending if isinstance(each.request, AdjudicateRequest)]


def test_a_table_that_was_held_up_gets_its_time_and_the_others_end():
    tournament = started(8, round_seconds=100)

    assert judged(tournament, 100, TimeUsed(99.5), TimeUsed(70)) == ["t-1-1"]
    assert progress.next_alarm(tournament) == 130
    assert views.table(tournament, tournament.tables["t-1-2"]).put_off_to == "1970-01-01T00:02:10+00:00"
    assert judged(tournament, 130, TimeUsed(130), TimeUsed(100)) == ["t-1-1", "t-1-2"]
    assert progress.next_alarm(tournament) is None
    assert [bulletin.kind for bulletin, _ in tournament.bulletins].count(HAPPENING_DEADLINE_PASSED) == 1


def test_a_table_that_still_cannot_play_is_put_off_by_a_grace_period():
    tournament = started(4, round_seconds=100)

    assert judged(tournament, 5000, TimeUsed(98, stopped_for=4902)) == []
    assert progress.next_alarm(tournament) == 5900
    assert tournament.bulletins[-1][0].kind == HAPPENING_PUT_OFF


def test_time_that_the_organiser_adds_is_owed_to_every_table():
    tournament = started(4, round_seconds=100)
    command(tournament, 50, add_time={"seconds": 60})

    assert judged(tournament, 160, TimeUsed(120)) == []
    assert progress.next_alarm(tournament) == 200
