"""More silent webhooks than there are slots, beside healthy ones."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_notices.service import wiring
from roundhouse_notices.service.delivery.queues import SLOTS, DeliveryQueue
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.webhooks import posting
from roundhouse_notices.service.webhooks.sender import lane_of
from roundhouse_notices.service.webhooks.servicer import MOST_WEBHOOKS
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from tests.integration.notices.test_webhook_delivery import HASTY, OPTIONS, create, shown
from tests.support.notices.outlets import Office, Target, silence, until

pytestmark = pytest.mark.anyio

CROWD = [f"guest{number}" for number in range(sum(SLOTS.values()) // MOST_WEBHOOKS + 1)]


@pytest.fixture
async def office(redis_url):
    office = Office(redis_url)
    yield office
    await office.store.close()


@pytest.fixture
def time_limit(monkeypatch):
    """Sets that of a post, for the services that start from then on."""

    def time_limit(seconds):
        monkeypatch.setattr(wiring, "Poster", partial(posting.Poster, seconds=seconds))

    time_limit(600)
    return time_limit


@asynccontextmanager
async def silent_target():
    """It holds every connection, without a thread for each."""
    held = []
    server = await asyncio.start_server(lambda _, writer: held.append(writer), "127.0.0.1", backlog=1024)
    try:
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", held=held)
    finally:
        server.close()
        for writer in held:
            writer.close()


async def lane(office):
    return lane_of((await SubscriptionStore(office.store).read("anna")).hooks[0])


@pytest.mark.parametrize(
    "crowded",
    [pytest.param(DeliveryQueue.UNTRIED, marks=pytest.mark.long), DeliveryQueue.SLOW],
    ids=["untried", "slow"],
)
async def test_a_crowd_of_silent_webhooks_keeps_to_its_lane(office, time_limit, crowded):
    def found_slow(subscriptions):
        for hook in subscriptions.hooks:
            hook.prompt = False

    with Target(204, 500) as healthy, Target() as new:
        async with silent_target() as silent, office.running(OPTIONS, HASTY) as service:
            await create(service, healthy)
            await office.tell("anna")
            for guest in CROWD:
                for _ in range(MOST_WEBHOOKS):
                    await create(service, silent, guest)
                if crowded is DeliveryQueue.SLOW:
                    await SubscriptionStore(office.store).change(guest, found_slow)
            await until(office.is_idle)
            for guest in CROWD:
                await office.tell(guest)
            await until(lambda: len(silent.held) > SLOTS[crowded] - PARTITIONS)

            await office.tell("anna", 2)
            await until(lambda: healthy.versions == [1, 2, 2, 3])
            if crowded is DeliveryQueue.SLOW:
                await create(service, new, "ben")
                await office.tell("ben")
                await until(lambda: new.posts)

            assert len(silent.held) <= SLOTS[crowded]


async def test_a_webhook_is_slow_once_it_has_been_silent_and_prompt_once_it_answers_a_test(
    office, time_limit
):
    with Target(usual=silence) as target:
        time_limit(0.05)
        async with office.running(OPTIONS) as service:
            test = api.TestWebhookRequest(id=(await create(service, target)).webhook.id)
            assert await lane(office) is DeliveryQueue.UNTRIED
            await office.tell("anna")

            async def has_failed():
                return (await shown(service)).failures

            await until(has_failed)
        assert await lane(office) is DeliveryQueue.SLOW

        time_limit(600)
        target.usual = 204
        # It does not run, so nothing but the test is posted.
        await wiring.Deliveries(office.store, OPTIONS).webhooks.test("anna", test)
        assert await lane(office) is DeliveryQueue.PROMPT


async def test_a_late_answer_is_delivered_but_slow(office, time_limit, monkeypatch):
    monkeypatch.setattr(posting, "PROMPT_SHARE", 0)
    with Target() as target:
        async with office.running(OPTIONS) as service:
            await create(service, target)
            await office.tell("anna", 2)
            await until(office.is_idle)

    assert target.versions == [1, 2]
    assert await lane(office) is DeliveryQueue.SLOW
