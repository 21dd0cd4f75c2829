"""Tournaments and recorded uptime, in a real Redis with given heartbeats."""

import time
from collections import defaultdict
from datetime import UTC, datetime

import grpc
import pytest

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.uptime import record_heartbeat
from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created
from roundhouse_tournaments.rules.regulations import completed
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.no_shows import find_no_shows
from roundhouse_tournaments.service.process_manager import ProcessManager
from roundhouse_tournaments.service.ratings.log import Ratings
from tests.support.eventstore.helpers import batch, created

pytestmark = pytest.mark.anyio

HOUR = 3600


async def starts(store, tmp_path, at):
    """Whether a tournament that is announced for then starts when it is woken."""
    log, text = TournamentLog(store), datetime.fromtimestamp(at, UTC).isoformat()
    given = completed(pb.Regulations(name="Open", title="1882", rounds=1, starts_at=text))
    id = await log.create(Created(organiser="organiser", regulations=given), None)
    # Starting asks nothing of another service. Only the check of accounts that follows it does.
    async with grpc.aio.insecure_channel(f"unix:{tmp_path}/unused") as channel:
        manager = ProcessManager(log, GameLog(store), defaultdict(lambda: channel), Ratings(store))
        with pytest.raises(Unavailable):
            await manager.handle(tournament_stream(id))
    return await log.read(id, lambda state: state.started)


async def test_nothing_starts_before_the_first_heartbeat(store, tmp_path):
    assert not await starts(store, tmp_path, time.time() - 1)
    await record_heartbeat(store, time.time())
    assert await starts(store, tmp_path, time.time() - HOUR)


async def test_nothing_starts_in_an_outage_that_ends_while_uptime_is_read(store, tmp_path):
    await record_heartbeat(store, now := time.time())
    await record_heartbeat(store, now + HOUR + 5)
    assert not await starts(store, tmp_path, now + HOUR)


@pytest.mark.parametrize(("age", "absent"), [(2 * HOUR, []), (5, [0])], ids=["older", "newer"])
async def test_only_a_tournament_older_than_an_outage_gives_no_shows_a_grace_period(store, age, absent):
    games = GameLog(store)
    await games.create("g", created("anna", "ben"), [batch(0)])
    began = (await games.entries("g"))[-1].time.ToMilliseconds() / 1000
    for moment in began - HOUR, *(began + second for second in range(-10, 7)):
        await record_heartbeat(store, moment)

    called = await find_no_shows(games, "g", 5, began + 5, began + 6, created_at=began - age)

    assert list(called.absent_seats) == absent
