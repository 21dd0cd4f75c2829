"""More silent webhooks than there are slots, beside healthy ones."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_notices.service import wiring
from roundhouse_notices.service.delivery.schedule import SLOTS, DeliveryQueue
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.webhooks import posting
from roundhouse_notices.service.webhooks.sender import queue_of
from roundhouse_notices.service.webhooks.servicer import MAX_WEBHOOKS
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from tests.support.notices.servers import Target, silence
from tests.support.notices.webhooks import NO_BACKOFF, OPTIONS, create, shown
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

CROWD = [f"guest{number}" for number in range(sum(SLOTS.values()) // MAX_WEBHOOKS + 1)]


@pytest.fixture
def time_limit(monkeypatch):
    """Sets that of a post, for the services that start from then on."""

    def time_limit(seconds):
        monkeypatch.setattr(wiring, "WebhookClient", partial(posting.WebhookClient, seconds=seconds))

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


async def queue(deployment):
    return queue_of((await SubscriptionStore(deployment.store).read("anna")).hooks[0])


@pytest.mark.parametrize(
    "crowded",
    [pytest.param(DeliveryQueue.UNTRIED, marks=pytest.mark.long), DeliveryQueue.SLOW],
    ids=["untried", "slow"],
)
async def test_a_crowd_of_silent_webhooks_keeps_to_its_queue(deployment, time_limit, crowded):
    def found_slow(subscriptions):
        for hook in subscriptions.hooks:
            hook.prompt = False

    with Target(204, 500) as healthy, Target() as new:
        async with silent_target() as silent, deployment.running(OPTIONS, NO_BACKOFF) as service:
            await create(service, healthy)
            await deployment.notify("anna")
            for guest in CROWD:
                for _ in range(MAX_WEBHOOKS):
                    await create(service, silent, guest)
                if crowded is DeliveryQueue.SLOW:
                    await SubscriptionStore(deployment.store).change(guest, found_slow)
            await until(deployment.is_idle)
            for guest in CROWD:
                await deployment.notify(guest)
            await until(lambda: len(silent.held) > SLOTS[crowded] - PARTITIONS)

            await deployment.notify("anna", 2)
            await until(lambda: healthy.versions == [1, 2, 2, 3])
            if crowded is DeliveryQueue.SLOW:
                await create(service, new, "ben")
                await deployment.notify("ben")
                await until(lambda: new.posts)

            assert len(silent.held) <= SLOTS[crowded]


async def test_a_webhook_is_slow_once_it_has_been_silent_and_fast_once_it_answers_a_test(
    deployment, time_limit
):
    with Target(usual=silence) as target:
        time_limit(0.05)
        async with deployment.running(OPTIONS) as service:
            test = api.TestWebhookRequest(id=(await create(service, target)).webhook.id)
            assert await queue(deployment) is DeliveryQueue.UNTRIED
            await deployment.notify("anna")

            async def has_failed():
                return (await shown(service)).failures

            await until(has_failed)
        assert await queue(deployment) is DeliveryQueue.SLOW

        time_limit(600)
        target.usual = 204
        # It does not run, so nothing but the test is posted.
        await wiring.Deliveries(deployment.store, OPTIONS).webhooks.test("anna", test)
        assert await queue(deployment) is DeliveryQueue.FAST


async def test_a_late_answer_is_delivered_but_slow(deployment, time_limit, monkeypatch):
    monkeypatch.setattr(posting, "FAST_SHARE", 0)
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            await create(service, target)
            await deployment.notify("anna", 2)
            await until(deployment.is_idle)

    assert target.versions == [1, 2]
    assert await queue(deployment) is DeliveryQueue.SLOW
