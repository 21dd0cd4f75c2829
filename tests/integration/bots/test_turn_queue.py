"""A real bots worker, with more games than threads. The autoscaler goes by the gauge that is read here."""

import asyncio

import pytest
from prometheus_client import REGISTRY

from roundhouse_bots.service.worker import THREADS
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.keys import BOTS
from roundhouse_eventstore.servicers.titles import TitleServicer
from roundhouse_gateway.monitoring.gauges import Gauges
from tests.support.bots import bots_worker

pytestmark = pytest.mark.anyio

WAITING = 20
GAMES = [f"g{number}" for number in range(THREADS + WAITING)]


@pytest.fixture
def gate(monkeypatch):
    """No bot is shown its game until this is set. `behind` has the games that were asked for."""
    gate, show = asyncio.Event(), TitleServicer.GetView
    gate.behind = set()

    async def shown_later(titles, request, context):
        gate.behind.add(request.game)
        await gate.wait()
        return await show(titles, request, context)

    monkeypatch.setattr(TitleServicer, "GetView", shown_later)
    return gate


async def test_the_depth_of_the_queue_is_the_number_of_games_that_wait_for_a_thread(gate, services):
    store = services.log.store
    gauges = Gauges(store, services.settings)

    async def depth():
        await gauges.refresh()
        return REGISTRY.get_sample_value("roundhouse_queue_depth", {"queue": BOTS})

    async def the_sweep_names(game):
        due = store.keys.due(game.partition, BOTS), str(game)
        before = await store.redis.zscore(*due)
        while await store.redis.zscore(*due) == before:
            await asyncio.sleep(0.05)

    async def fill(games):
        for game in games:
            await services.create("bot:random", f"player of {game}", game=game)

    with bots_worker(services.settings):
        async with asyncio.timeout(100):
            await fill(GAMES[:THREADS])
            while len(gate.behind) < THREADS:
                await asyncio.sleep(0.05)
            await fill(GAMES[THREADS:])
            while await depth() < WAITING:
                await asyncio.sleep(0.05)
            for _ in range(3):
                await the_sweep_names(game_stream(GAMES[-1]))
            # A game can be queued again in the moment when a thread takes it, or when its call times out.
            assert WAITING - THREADS <= await depth() <= WAITING + THREADS

            gate.set()
            for game in GAMES:
                while (await services.log.record(game)).version == 1:
                    await asyncio.sleep(0.05)
            while await depth():
                await asyncio.sleep(0.05)
