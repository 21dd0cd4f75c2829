"""The order in which a real bots worker serves games."""

import asyncio

import pytest

from roundhouse_bots.service.deferred_turns import MAX_GAMES_PER_OWNER
from roundhouse_bots.service.human_activity import HumanActivity
from roundhouse_bots.service.worker import THREADS
from roundhouse_eventstore.servicers.titles import TitleServicer
from roundhouse_runtime.tasks import stop
from tests.support.bots import bots_worker
from tests.support.eventstore.helpers import created
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

MANY = 3 * THREADS


async def create(services, game, *seats, organiser=""):
    first = await services.title("SetUp", players=len(seats), seed=b"s" * 32)
    table = created(*seats)
    table.organiser = table.tournament = organiser
    await services.log.create(game, table, [first.batch])


@pytest.fixture
def released(monkeypatch):
    """Until this is set the crowd's bots are not shown their games, so each holds whatever it has taken."""
    released, show = asyncio.Event(), TitleServicer.GetView
    released.held = set()

    async def shown_later(titles, request, context):
        if request.game.startswith(("league", "hoard")):
            released.held.add(request.game)
            await released.wait()
        return await show(titles, request, context)

    monkeypatch.setattr(TitleServicer, "GetView", shown_later)
    return released


async def test_one_guests_many_games_leave_room_for_everybody_elses(released, services, monkeypatch):
    async def moved(*games):
        return all([(await services.log.record(game)).version > 1 for game in games])

    async def crowd_is_in():
        return len(released.held) >= MAX_GAMES_PER_OWNER

    monkeypatch.setattr("tests.support.runtime.relay.LAST", 1)
    crowd = [f"{kind}{number}" for kind in ("league", "hoard") for number in range(MANY)]
    for game in crowd[:MANY]:
        await create(services, game, "bot:random", "bot:random", organiser="greedy")
    for game in crowd[MANY:]:
        await create(services, game, "bot:random", "greedy")
    with bots_worker(services.settings):
        await until(crowd_is_in)
        await create(services, "live", "bot:random", "anna")
        await create(services, "simulated", "bot:random", "bot:random", organiser="ben")
        await until(lambda: moved("live", "simulated"))
        assert len(released.held) < len(crowd)

        released.set()
        await until(lambda: moved(*crowd))


async def test_only_a_table_with_other_people_counts_as_live_play(services):
    activity, anna = HumanActivity(services.log), frozenset(["anna"])
    never = activity.idle_seconds()
    await create(services, "bots", "bot:random", "bot:random")
    activity.record_change(await services.log.record("bots"))
    assert activity.idle_seconds() == never

    games = (f"g{number}" for number in range(10_000))

    async def heard():
        await create(services, next(games), "anna", "bot:random")
        return activity.idle_seconds() < never

    await until(heard)
    assert activity.idle_seconds(excluding=anna) == never
    await stop(activity._listener, *activity._lookups.values())
