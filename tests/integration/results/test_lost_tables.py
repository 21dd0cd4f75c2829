"""Correcting a table whose game the archive has lost."""

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform
from tests.support.results.views import settled
from tests.support.system import AT_ONCE, archived
from tests.support.tournaments.events import Event


@pytest.mark.long
def test_the_ratings_follow_and_the_tournament_still_finishes(tmp_path):
    with Platform(tmp_path, **AT_ONCE) as platform:
        event = Event(Visitor(platform.url, "Organiser"), rated=True, rounds=2).with_players(2).start()
        [table] = event.tables()
        event.play(table)
        event.command("end_and_score", game=table["game"])
        event.tables(2)
        archived(tmp_path, 1)
    (tmp_path / "archive.sqlite").unlink()

    with Platform(tmp_path, port=platform.port):
        result = [{"seat": 0, "place": 2, "score": 5}, {"seat": 1, "place": 1, "score": 900}]
        answer = event.command("correct_result", game=table["game"], result=result)
        settled(event)

        assert answer["refusal"] == "archive_incomplete"
        loser = event.players[table["entrants"][0]]
        assert loser.read(f"/v1/ratings/1882/{loser.id}")["games"][0]["place"] == 2
        event.command("end_and_score")
        event.finished()
