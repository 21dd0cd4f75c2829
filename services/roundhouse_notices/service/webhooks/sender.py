"""Posts a feed to a webhook, one notice at a time. The cursor advances only after a delivery."""

import secrets
import time
from functools import partial

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.messages import Words
from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_notices.rules.times import DAY, rfc3339
from roundhouse_notices.rules.webhook_requests import WebhookEvent, body, signature_headers
from roundhouse_notices.service.delivery.schedule import Delivery, DeliveryQueue, NextAttempt
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.webhooks.chats import permanent_failure, posting_url
from roundhouse_notices.service.webhooks.posting import PostResult, WebhookClient
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_proto.notices.v1.subscriptions_pb2 import Hook, Subscriptions

WEBHOOK = "webhook"


def hook_in(subscriptions: Subscriptions, id: str) -> Hook | None:
    return next((hook for hook in subscriptions.hooks if hook.shown.id == id), None)


def queue_of(hook: Hook) -> DeliveryQueue:
    """Choose the queue by the last post's speed alone: a quick error holds no slot, but a slow 200 does."""
    if not hook.HasField("prompt"):
        return DeliveryQueue.UNTRIED
    return DeliveryQueue.FAST if hook.prompt else DeliveryQueue.SLOW


class WebhookSender:
    def __init__(
        self, store: EventStore, client: WebhookClient, options: DeliveryOptions, backoff: DeliveryBackoff
    ) -> None:
        self._subscriptions = SubscriptionStore(store)
        self._feeds = Feeds(store)
        self._client = client
        self._options = options
        self._backoff = backoff

    async def step(self, delivery: Delivery) -> NextAttempt | None:
        hook = hook_in(await self._subscriptions.read(delivery.player), delivery.id)
        if hook is None or hook.shown.state == api.WEBHOOK_STATE_SWITCHED_OFF:
            return None
        if hook.not_before > time.time():
            return NextAttempt(queue_of(hook), hook.not_before)
        notices = await self._feeds.read(delivery.player, hook.served, 1)
        if not notices:
            return None
        [notice] = notices
        event = WebhookEvent.of(notice, self._options.link(notice.game))
        outcome = await self._post(hook, f"{delivery.id}-{notice.version}", event)
        await self._subscriptions.change(
            delivery.player, partial(self._record, hook, notice.version, outcome)
        )
        return NextAttempt(DeliveryQueue.FAST if outcome.fast else DeliveryQueue.SLOW)

    async def test(self, player: str, hook: Hook) -> api.WebhookAttempt:
        outcome = await self._post(hook, f"test-{secrets.token_hex(12)}", WebhookEvent.test(time.time()))
        await self._subscriptions.change(
            player, lambda now: _record_test(hook_in(now, hook.shown.id) or Hook(), outcome)
        )
        return _attempt(outcome)

    async def _post(self, hook: Hook, message_id: str, event: WebhookEvent) -> PostResult:
        content = body(hook.shown.format, event)
        url = posting_url(hook.url, hook.shown.format)
        return await self._client.post(
            url, signature_headers(hook.key, message_id, time.time(), content), content
        )

    def _record(self, posted: Hook, version: int, outcome: PostResult, subscriptions: Subscriptions) -> None:
        hook = hook_in(subscriptions, posted.shown.id)
        if hook is None or (hook.key, hook.served) != (posted.key, posted.served):
            return
        hook.shown.last_attempt.CopyFrom(_attempt(outcome))
        if outcome.problem:
            self._fail(hook, outcome)
        else:
            _record_success(hook, outcome)
            hook.served = version
            hook.shown.delivered += 1

    def _fail(self, hook: Hook, outcome: PostResult) -> None:
        now, shown = time.time(), hook.shown
        hook.failing_since = hook.failing_since or now
        hook.prompt = outcome.fast
        shown.failures += 1
        if because := permanent_failure(hook.url, shown.format, outcome.status):
            _switch_off(shown, because)
        elif now - hook.failing_since >= self._backoff.give_up_after:
            since = rfc3339(hook.failing_since)
            _switch_off(
                shown, Words("webhook.failing", "Every attempt since {since} has failed.", since=since)
            )
            shown.switched_off_because += f" {outcome.problem}"
        else:
            hook.not_before = now + self._backoff.wait(shown.failures, outcome.retry_after)
            shown.state, shown.next_attempt_at = api.WEBHOOK_STATE_FAILING, rfc3339(hook.not_before)


def _record_test(hook: Hook, outcome: PostResult) -> None:
    if not outcome.problem:
        _record_success(hook, outcome)
    elif because := permanent_failure(hook.url, hook.shown.format, outcome.status):
        _switch_off(hook.shown, because)
    elif outcome.retry_after:
        hook.not_before = max(hook.not_before, time.time() + min(outcome.retry_after, DAY))


def _switch_off(shown: api.Webhook, because: Words) -> None:
    shown.state = api.WEBHOOK_STATE_SWITCHED_OFF
    shown.next_attempt_at, shown.switched_off_because = "", because.english()
    shown.switched_off_phrase.CopyFrom(because.phrase())


def _record_success(hook: Hook, outcome: PostResult) -> None:
    hook.prompt = outcome.fast
    hook.failing_since = 0
    hook.not_before = outcome.retry_after and time.time() + min(outcome.retry_after, DAY)
    hook.shown.state, hook.shown.failures = api.WEBHOOK_STATE_ACTIVE, 0
    hook.shown.next_attempt_at = hook.shown.switched_off_because = ""
    hook.shown.ClearField("switched_off_phrase")


def _attempt(outcome: PostResult) -> api.WebhookAttempt:
    return api.WebhookAttempt(
        at=rfc3339(time.time()), delivered=not outcome.problem, status=outcome.status, problem=outcome.problem
    )
