"""Posting as Discord and Slack ask, to a target on loopback that answers as they do."""

import pytest

from roundhouse_notices.service.webhooks.guard import AddressGuard
from roundhouse_notices.service.webhooks.posting import WebhookClient
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from tests.support.notices.servers import LOOPBACK, Target
from tests.support.notices.webhooks import NO_BACKOFF, OPTIONS, create, shown
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

JSON, DISCORD, SLACK = api.WEBHOOK_FORMAT_JSON, api.WEBHOOK_FORMAT_DISCORD, api.WEBHOOK_FORMAT_SLACK


def limited(body):
    head = b"HTTP/1.1 429 Too Many Requests\r\ntransfer-encoding: chunked\r\n\r\n"
    return lambda target, connection: connection.write(head + b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body))


@pytest.mark.parametrize(
    ("form", "status", "reason"),
    [
        (DISCORD, 404, "deleted"),
        (DISCORD, 401, "token"),
        (DISCORD, 410, "no more"),
        (SLACK, 400, "plain message"),
        (SLACK, 403, "revoked"),
        (SLACK, 404, "deleted"),
        (SLACK, 410, "archived"),
    ],
)
async def test_a_webhook_that_the_chat_has_withdrawn_gets_one_post(deployment, form, status, reason):
    with Target(status) as target:
        async with deployment.running(OPTIONS, NO_BACKOFF) as service:
            await create(service, target, format=form)
            await deployment.notify("anna", 3)
            await until(deployment.is_idle)
            hook = await shown(service)

    assert (len(target.posts), hook.state) == (1, api.WEBHOOK_STATE_SWITCHED_OFF)
    assert reason in hook.switched_off_because
    assert hook.switched_off_phrase.key.startswith("webhook.")


async def test_a_test_that_finds_the_webhook_deleted_switches_it_off(deployment):
    with Target(404) as target:
        async with deployment.running(OPTIONS, NO_BACKOFF) as service:
            made = await create(service, target, format=DISCORD)
            await service.webhooks.test("anna", api.TestWebhookRequest(id=made.webhook.id))
            await deployment.notify("anna")
            await until(deployment.is_idle)

            assert "deleted" in (await shown(service)).switched_off_because
    assert [post.path for post in target.posts] == ["/hook?wait=true"]


@pytest.mark.parametrize(
    ("answer", "posts"),
    [
        (limited(b'{"retry_after": 0.7, "global": false}'), 3),
        ((200, {"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "0.7"}), 2),
    ],
)
async def test_discords_rate_limit_is_waited_out(deployment, answer, posts):
    with Target(answer) as target:
        async with deployment.running(OPTIONS, NO_BACKOFF) as service:
            await create(service, target, format=DISCORD)
            await deployment.notify("anna", 2)
            await until(deployment.is_idle)

    assert [post.path for post in target.posts] == ["/hook?wait=true"] * posts
    assert target.posts[1].time - target.posts[0].time >= 0.7


@pytest.mark.parametrize(
    "body", [b"slow down", b"[]", b'{"retry_after": null}', b"[" * 9000, b" " * 99000], ids=len
)
async def test_a_429_with_any_other_body_is_an_ordinary_failure(body):
    with Target(limited(body)) as target:
        outcome = await WebhookClient(AddressGuard(LOOPBACK)).post(target.url, {}, b"{}")

    assert (outcome.status, outcome.retry_after) == (429, 0)
