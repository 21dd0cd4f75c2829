"""A tournament on a platform whose processes are killed at random."""

import asyncio
import random
from collections import Counter

import httpx
import pytest

from roundhouse.local.folder import DataFolder
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.tournaments.v1 import events_pb2
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.state import Tournament
from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform
from tests.support.tournaments.events import QUICK, Event
from tests.support.waiting import eventually

OTHERS = ["lobby", "civilization", "bots", "gateway"]


async def stored(store, tournament):
    """The tournament's events, and the entries of every game in storage."""
    events = [
        events_pb2.Event.FromString(body) for _, body in await store.read(tournament_stream(tournament))
    ]
    keys = store.redis.scan_iter(f"{store.keys.prefix}:*:log:game:*")
    ids = [key.decode().rpartition(":")[2] async for key in keys]
    games = {game: await GameLog(store).entries(game) for game in ids}
    await store.close()
    return events, games


def version_seen(event):
    try:
        return event.summary()["version"]
    except httpx.HTTPError:
        return 0


@pytest.mark.timeout(1200)
@pytest.mark.parametrize(("entrants", "rounds"), [(8, 2), pytest.param(64, 3, marks=pytest.mark.long)])
def test_no_table_or_result_is_lost_or_doubled_by_crashes(tmp_path, redis_url, entrants, rounds):
    chance, tables = random.Random(5), entrants // 4 * rounds
    with Platform(tmp_path, ROUNDHOUSE_REDIS_URL=redis_url) as platform:
        event = Event(Visitor(platform.url, "Organiser"), **QUICK, rounds=rounds, same_set_up=True)
        begun = event.with_bots(entrants).summary()["version"]
        event.start()
        # A table makes three events: its creation, its result and the end of its embargo.
        for version in [begun, *sorted(chance.sample(range(begun + 1, begun + 3 * tables), 2 + tables // 6))]:
            eventually(lambda version=version: version_seen(event) >= version, 300)
            platform.kill("tournaments")
            platform.kill(chance.choice(OTHERS))
            eventually(platform.is_ready)
        assert not event.finished(600)["cut_short"]
        live = event.standings()
        shown = [table for number in range(1, rounds + 1) for table in event.tables(number)]
        assert all(event.game(table)["standings"] == table["result"] for table in shown)
        events, games = asyncio.run(
            stored(EventStore(redis_url, DataFolder(tmp_path).key_prefix()), event.id)
        )

    once_each = Counter(table["game"] for table in shown)
    assert len(once_each) == tables
    assert once_each == Counter(
        game
        for game, entries in games.items()
        for entry in entries
        for platform_event in entry.platform_events
        if platform_event.HasField("game_created")
    )
    assert once_each == Counter(each.result_heard.game for each in events if each.HasField("result_heard"))
    rebuilt = Tournament(event.id)
    for each in events:
        evolve(rebuilt, each)
    assert [(line["entrant"], line["rank"], line["points"], line["games"]) for line in live] == [
        (line.entrant, line.rank, float(line.points), rounds) for line in standings(rebuilt)
    ]
