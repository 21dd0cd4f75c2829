"""A correction that format 1 stored in the tournament alone."""

import pytest

from roundhouse.storage.locate import store_settings
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.tournaments.v1 import events_pb2
from roundhouse_tournaments.service.log import TournamentLog
from tests.support.gateway.visitor import Visitor
from tests.support.results.views import agreed_views
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually


@pytest.mark.anyio
async def test_it_reaches_the_game_and_can_be_taken_back(platform):
    event = Event(Visitor(platform.url, "Organiser"), rated=True).with_players(2).start()
    [table] = event.tables()
    event.play(table)
    event.command("end_and_score", game=table["game"])
    event.finished()
    before = agreed_views(event)
    result = [{"seat": 0, "place": 2, "score": 5}, {"seat": 1, "place": 1, "score": 900}]
    old = events_pb2.Event(commanded={"correct_result": {"game": table["game"], "result": result}})

    with store_settings(platform.data) as settings:
        store = EventStore.open(settings)
        await TournamentLog(store).change(event.id, lambda state: [old])
        await store.close()

    eventually(lambda: event.game(table)["standings"] == result)
    assert agreed_views(event)["winners"] == [table["entrants"][1]]
    event.command("correct_result", game=table["game"], result=before["tables"][0]["result"])
    assert agreed_views(event) == before
