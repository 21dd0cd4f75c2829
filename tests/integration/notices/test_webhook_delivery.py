"""From a feed to a webhook's target, on a real Redis."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from roundhouse_kernel.errors import Conflict, NotFound, TooOften, Unauthenticated
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_notices.service import wiring
from roundhouse_notices.service.delivery.schedule import Delivery, DeliveryQueue, DeliverySchedule
from roundhouse_notices.service.webhooks.servicer import MAX_WEBHOOKS, TESTS
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_runtime.tasks import stop
from tests.support.notices.servers import Target, silence
from tests.support.notices.webhooks import NO_BACKOFF, OPTIONS, create, shown
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


async def reaches(service, state):
    async def there():
        return (await shown(service)).state == state

    await until(there)
    return await shown(service)


async def test_later_notices_arrive_signed_as_the_standards_own_library_expects(deployment):
    await deployment.notify("anna")
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            made = await create(service, target)
            await deployment.notify("ben")
            await deployment.notify("anna")
            await until(deployment.is_idle)

    [post] = target.posts
    message = Webhook(made.secret).verify(post.body, post.headers)
    assert (message["type"], message["url"]) == ("your_turn", "https://play.test/games/g")
    assert (message["data"]["version"], post.headers["webhook-id"]) == (2, f"{made.webhook.id}-2")
    with pytest.raises(WebhookVerificationError):
        Webhook(made.secret).verify(post.body + b" ", post.headers)


async def test_two_replicas_keep_the_order_and_retry_under_the_same_id(deployment):
    with Target(204, 500, 404) as target:
        async with (
            deployment.running(OPTIONS, NO_BACKOFF) as service,
            deployment.running(OPTIONS, NO_BACKOFF),
        ):
            await create(service, target)
            await deployment.notify("anna", 30)
            await until(deployment.is_idle)
            hook = await shown(service)

    assert target.versions == [1, 2, 2, *range(2, 31)]
    assert len({post.headers["webhook-id"] for post in target.posts}) == 30
    assert (hook.state, hook.delivered, hook.failures) == (api.WEBHOOK_STATE_ACTIVE, 30, 0)


async def test_retry_after_is_kept_through_new_notices_and_a_restart(deployment):
    with Target((429, {"retry-after": "1"})) as target:
        async with deployment.running(OPTIONS, NO_BACKOFF) as service:
            await create(service, target)
            await deployment.notify("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_FAILING)
            await deployment.notify("anna")
        async with deployment.running(OPTIONS, NO_BACKOFF):
            await until(deployment.is_idle)

    assert (hook.failures, hook.last_attempt.status, bool(hook.next_attempt_at)) == (1, 429, True)
    assert target.versions == [1, 1, 2]
    assert target.posts[1].time - target.posts[0].time >= 1


async def test_a_post_that_a_shutdown_cuts_short_is_made_again(deployment):
    with Target(silence) as target:
        async with deployment.running(OPTIONS) as service:
            await create(service, target)
            await deployment.notify("anna")
            await until(lambda: target.posts)
        async with deployment.running(OPTIONS):
            await until(deployment.is_idle)

    assert target.versions == [1, 1]


async def test_a_delivery_goes_to_another_replica_when_its_lease_ends(deployment):
    served = []

    async def hang(delivery):
        served.append("first")
        await asyncio.Future()

    async def finish(delivery):
        served.append("second")

    first, second = (
        DeliverySchedule(deployment.store, tick=60, lease=0.2),
        DeliverySchedule(deployment.store, tick=0.05),
    )
    await first.enqueue(Delivery("job", "anna"), DeliveryQueue.FAST)
    tasks = [asyncio.create_task(first.run({"job": hang}))]
    await until(lambda: served)
    tasks.append(asyncio.create_task(second.run({"job": finish})))
    await until(deployment.is_idle)
    await stop(*tasks)

    assert served == ["first", "second"]
    assert await deployment.is_idle()


@pytest.mark.parametrize(("status", "reason"), [(500, "Every attempt since"), (410, "asks for no more")])
async def test_a_failing_webhook_is_switched_off_until_a_test_arrives(deployment, status, reason):
    with Target(usual=status) as target:
        async with deployment.running(OPTIONS, DeliveryBackoff(first=0, give_up_after=0.1)) as service:
            test = api.TestWebhookRequest(id=(await create(service, target)).webhook.id)
            await deployment.notify("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_SWITCHED_OFF)
            target.posts.clear()
            await deployment.notify("anna")
            failed = (await service.webhooks.test("anna", test)).attempt
            await until(deployment.is_idle)
            target.usual = 200
            arrived = (await service.webhooks.test("anna", test)).attempt
            await until(deployment.is_idle)

    assert reason in hook.switched_off_because
    assert (failed.delivered, failed.status, arrived.delivered) == (False, status, True)
    assert target.versions == [None, None, 1, 2]


async def test_silent_targets_delay_nobody_else(deployment, monkeypatch):
    monkeypatch.setattr(wiring, "WebhookClient", partial(wiring.WebhookClient, seconds=600))
    with Target(usual=silence) as silent, Target() as prompt:
        async with deployment.running(OPTIONS) as service:
            for player in ["anna", *map(str, range(80))]:
                await create(service, silent, player)
                await deployment.notify(player)
            await until(lambda: len(silent.posts) >= 81)
            await create(service, prompt)
            await deployment.notify("anna", 3)
            await until(lambda: len(prompt.posts) == 3)

            assert (await shown(service)).failures == 0, "the silent target's first post is still out"


async def test_the_guard_judges_every_delivery_anew(deployment):
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            await create(service, target)
        async with deployment.running(DeliveryOptions()) as service:
            await deployment.notify("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_FAILING)

    assert "public address" in hook.last_attempt.problem
    assert target.posts == []


async def test_a_deleted_webhook_gets_nothing_and_leaves_nothing(deployment):
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            delete = api.DeleteWebhookRequest(id=(await create(service, target)).webhook.id)
            with pytest.raises(NotFound):
                await service.webhooks.delete("ben", delete)
            await service.webhooks.delete("anna", delete)
            await deployment.notify("anna")
            await until(deployment.is_idle)

    assert target.posts == []
    assert not await deployment.store.redis.exists(deployment.store.keys.subscription("anna"))


async def test_an_erased_player_cannot_slip_a_webhook_in(deployment):
    await deployment.store.redis.set(deployment.store.keys.subscription("anna"), b"")
    with Target() as target, pytest.raises(Unauthenticated):
        async with deployment.running(OPTIONS) as service:
            await create(service, target)


async def test_a_repeated_creation_makes_one_webhook(deployment):
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            first, again = [await create(service, target, idempotency_key="k") for _ in range(2)]
            with pytest.raises(Refusal, match="different request"):
                await create(service, target, idempotency_key="k", name="other")

    assert first == again


async def test_a_name_is_one_line_in_any_script(deployment):
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            for name in "Salon\u00a01", "می\u200cشود", "👩\u200d🚀", "x" * 60:
                assert (await create(service, target, name=name)).webhook.name == name
            for name in "a\nb", "a\u2028b", "a\u202eb", "x" * 61:
                with pytest.raises(Refusal, match="name is one line"):
                    await create(service, target, name=name)


async def test_a_players_webhooks_and_tests_are_limited(deployment):
    with Target() as target:
        async with deployment.running(OPTIONS) as service:
            made = await asyncio.gather(*(create(service, target) for _ in range(8)), return_exceptions=True)
            test = api.TestWebhookRequest(id=(await shown(service)).id)
            for _ in range(TESTS.most + 3):
                with suppress(TooOften):
                    await service.webhooks.test("anna", test)

    assert sum(isinstance(each, Conflict) for each in made) == 8 - MAX_WEBHOOKS
    assert len(target.posts) == TESTS.most
