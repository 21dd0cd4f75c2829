"""From a feed to a webhook's target, on a real Redis."""

import asyncio
import json
from contextlib import suppress
from functools import partial

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from roundhouse_kernel.errors import Conflict, NotFound, TooOften, Unauthenticated
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.backoff import Backoff
from roundhouse_notices.rules.options import Options
from roundhouse_notices.rules.times import DAY, HOUR
from roundhouse_notices.rules.webhook_bodies import News, body
from roundhouse_notices.service import wiring
from roundhouse_notices.service.delivery.queues import DeliveryQueue
from roundhouse_notices.service.delivery.schedule import Delivery, DeliverySchedule
from roundhouse_notices.service.webhooks.servicer import MOST_WEBHOOKS, TESTS
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_runtime.tasks import stop
from tests.support.notices.outlets import LOOPBACK, Office, Target, silence, until

pytestmark = pytest.mark.anyio

OPTIONS = Options(public_url="https://play.test", networks=LOOPBACK)
HASTY = Backoff(first=0)


@pytest.fixture
async def office(redis_url):
    office = Office(redis_url)
    yield office
    await office.store.close()


async def create(service, target, player="anna", **more):
    return await service.webhooks.create(player, api.CreateWebhookRequest(url=target.url, **more))


async def shown(service, player="anna"):
    return (await service.webhooks.list(player, api.ListWebhooksRequest())).webhooks[0]


async def reaches(service, state):
    async def there():
        return (await shown(service)).state == state

    await until(there)
    return await shown(service)


async def test_later_notices_arrive_signed_as_the_standards_own_library_expects(office):
    await office.tell("anna")
    with Target() as target:
        async with office.running(OPTIONS) as service:
            made = await create(service, target)
            await office.tell("ben")
            await office.tell("anna")
            await until(office.is_idle)

    [post] = target.posts
    message = Webhook(made.secret).verify(post.body, post.headers)
    assert (message["type"], message["url"]) == ("your_turn", "https://play.test/games/g")
    assert (message["data"]["version"], post.headers["webhook-id"]) == (2, f"{made.webhook.id}-2")
    with pytest.raises(WebhookVerificationError):
        Webhook(made.secret).verify(post.body + b" ", post.headers)


async def test_two_replicas_keep_the_order_and_retry_under_the_same_id(office):
    with Target(204, 500, 404) as target:
        async with office.running(OPTIONS, HASTY) as service, office.running(OPTIONS, HASTY):
            await create(service, target)
            await office.tell("anna", 30)
            await until(office.is_idle)
            hook = await shown(service)

    assert target.versions == [1, 2, 2, *range(2, 31)]
    assert len({post.headers["webhook-id"] for post in target.posts}) == 30
    assert (hook.state, hook.delivered, hook.failures) == (api.WEBHOOK_STATE_ACTIVE, 30, 0)


async def test_retry_after_is_kept_through_new_notices_and_a_restart(office):
    with Target((429, {"retry-after": "1"})) as target:
        async with office.running(OPTIONS, HASTY) as service:
            await create(service, target)
            await office.tell("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_FAILING)
            await office.tell("anna")
        async with office.running(OPTIONS, HASTY):
            await until(office.is_idle)

    assert (hook.failures, hook.last_attempt.status, bool(hook.next_attempt_at)) == (1, 429, True)
    assert target.versions == [1, 1, 2]
    assert target.posts[1].time - target.posts[0].time >= 1


def test_the_wait_doubles_up_to_an_hour_unless_the_target_asks_for_up_to_a_day():
    for failures, wait in (1, 1), (2, 2), (5, 16), (13, HOUR), (10_000, HOUR):
        assert wait <= Backoff().wait(failures) <= 1.2 * wait
    assert (Backoff().wait(1, 60), Backoff().wait(1, float("inf"))) == (60, DAY)


async def test_a_post_that_a_shutdown_cuts_short_is_made_again(office):
    with Target(silence) as target:
        async with office.running(OPTIONS) as service:
            await create(service, target)
            await office.tell("anna")
            await until(lambda: target.posts)
        async with office.running(OPTIONS):
            await until(office.is_idle)

    assert target.versions == [1, 1]


async def test_an_errand_goes_to_another_replica_when_its_lease_ends(office):
    served = []

    async def hang(errand):
        served.append("first")
        await asyncio.Future()

    async def finish(errand):
        served.append("second")

    first, second = (
        DeliverySchedule(office.store, tick=60, lease=0.2),
        DeliverySchedule(office.store, tick=0.05),
    )
    await first.wake(Delivery("job", "anna"), DeliveryQueue.PROMPT)
    tasks = [asyncio.create_task(first.run({"job": hang}))]
    await until(lambda: served)
    tasks.append(asyncio.create_task(second.run({"job": finish})))
    await until(office.is_idle)
    await stop(*tasks)

    assert served == ["first", "second"]
    assert await office.is_idle()


@pytest.mark.parametrize(("status", "reason"), [(500, "Every attempt since"), (410, "asks for no more")])
async def test_a_failing_webhook_is_switched_off_until_a_test_arrives(office, status, reason):
    with Target(usual=status) as target:
        async with office.running(OPTIONS, Backoff(first=0, patience=0.1)) as service:
            test = api.TestWebhookRequest(id=(await create(service, target)).webhook.id)
            await office.tell("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_SWITCHED_OFF)
            target.posts.clear()
            await office.tell("anna")
            failed = (await service.webhooks.test("anna", test)).attempt
            await until(office.is_idle)
            target.usual = 200
            arrived = (await service.webhooks.test("anna", test)).attempt
            await until(office.is_idle)

    assert reason in hook.switched_off_because
    assert (failed.delivered, failed.status, arrived.delivered) == (False, status, True)
    assert target.versions == [None, None, 1, 2]


async def test_silent_targets_delay_nobody_else(office, monkeypatch):
    monkeypatch.setattr(wiring, "Poster", partial(wiring.Poster, seconds=600))
    with Target(usual=silence) as silent, Target() as prompt:
        async with office.running(OPTIONS) as service:
            for player in ["anna", *map(str, range(80))]:
                await create(service, silent, player)
                await office.tell(player)
            await until(lambda: len(silent.posts) >= 81)
            await create(service, prompt)
            await office.tell("anna", 3)
            await until(lambda: len(prompt.posts) == 3)

            assert (await shown(service)).failures == 0, "the silent target's first post is still out"


async def test_the_guard_judges_every_delivery_anew(office):
    with Target() as target:
        async with office.running(OPTIONS) as service:
            await create(service, target)
        async with office.running(Options()) as service:
            await office.tell("anna")
            hook = await reaches(service, api.WEBHOOK_STATE_FAILING)

    assert "public address" in hook.last_attempt.problem
    assert target.posts == []


async def test_a_deleted_webhook_gets_nothing_and_leaves_nothing(office):
    with Target() as target:
        async with office.running(OPTIONS) as service:
            delete = api.DeleteWebhookRequest(id=(await create(service, target)).webhook.id)
            with pytest.raises(NotFound):
                await service.webhooks.delete("ben", delete)
            await service.webhooks.delete("anna", delete)
            await office.tell("anna")
            await until(office.is_idle)

    assert target.posts == []
    assert not await office.store.redis.exists(office.store.keys.outlets("anna"))


async def test_an_erased_player_cannot_slip_a_webhook_in(office):
    await office.store.redis.set(office.store.keys.outlets("anna"), b"")
    with Target() as target, pytest.raises(Unauthenticated):
        async with office.running(OPTIONS) as service:
            await create(service, target)


async def test_a_repeated_creation_makes_one_webhook(office):
    with Target() as target:
        async with office.running(OPTIONS) as service:
            first, again = [await create(service, target, idempotency_key="k") for _ in range(2)]
            with pytest.raises(Refusal, match="different request"):
                await create(service, target, idempotency_key="k", name="other")

    assert first == again


async def test_a_name_is_one_line_in_any_script(office):
    with Target() as target:
        async with office.running(OPTIONS) as service:
            for name in "Salon\u00a01", "می\u200cشود", "👩\u200d🚀", "x" * 60:
                assert (await create(service, target, name=name)).webhook.name == name
            for name in "a\nb", "a\u2028b", "a\u202eb", "x" * 61:
                with pytest.raises(Refusal, match="name is one line"):
                    await create(service, target, name=name)


async def test_a_players_webhooks_and_tests_are_limited(office):
    with Target() as target:
        async with office.running(OPTIONS) as service:
            made = await asyncio.gather(*(create(service, target) for _ in range(8)), return_exceptions=True)
            test = api.TestWebhookRequest(id=(await shown(service)).id)
            for _ in range(TESTS.most + 3):
                with suppress(TooOften):
                    await service.webhooks.test("anna", test)

    assert sum(isinstance(each, Conflict) for each in made) == 8 - MOST_WEBHOOKS
    assert len(target.posts) == TESTS.most


def test_text_stays_text_in_discord_and_slack():
    news = News("your_turn", "", "@everyone <!here> **a**\n[b](c) & `d`", "https://play.test/games/g", {})

    discord = json.loads(body(api.WEBHOOK_FORMAT_DISCORD, news))
    slack = json.loads(body(api.WEBHOOK_FORMAT_SLACK, news))

    assert discord == {
        "content": r"\@everyone \<!here\> \*\*a\*\* \[b\]\(c\) & \`d\`" + "\n<https://play.test/games/g>",
        "allowed_mentions": {"parse": []},
    }
    assert slack["text"] == "@everyone &lt;!here&gt; **a** [b](c) &amp; `d`\nhttps://play.test/games/g"
    assert slack["mrkdwn"] is False
