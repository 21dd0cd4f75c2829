"""Creates, lists, tests and deletes a player's webhooks."""

import secrets
import time

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import Conflict, NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import is_control
from roundhouse_notices.rules.times import rfc3339
from roundhouse_notices.rules.webhook_requests import KEY_BYTES, secret_of
from roundhouse_notices.service.delivery.rate_limits import RateLimit
from roundhouse_notices.service.delivery.schedule import Delivery, DeliverySchedule
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.webhooks.guard import AddressGuard, parse_url
from roundhouse_notices.service.webhooks.sender import WEBHOOK, WebhookSender, hook_in, queue_of
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_proto.notices.v1.subscriptions_pb2 import Hook, Subscriptions

MAX_WEBHOOKS = 5
MAX_NAME_LENGTH = 60
CREATIONS = RateLimit("webhooks", most=30, seconds=60)
TESTS = RateLimit("webhook_tests", most=10, seconds=60)


class WebhookServicer:
    def __init__(
        self, store: EventStore, schedule: DeliverySchedule, sender: WebhookSender, guard: AddressGuard
    ) -> None:
        self._store = store
        self._subscriptions = SubscriptionStore(store)
        self._feeds = Feeds(store)
        self._schedule = schedule
        self._sender = sender
        self._guard = guard

    async def create(self, player: str, request: api.CreateWebhookRequest) -> api.CreateWebhookResponse:
        receipt = Receipt.of(player, request.idempotency_key, request)
        new = _hook(request, receipt)
        await CREATIONS.spend(self._store, player)
        await self._guard.addresses(parse_url(new.url))
        new.served = await self._feeds.version(player)
        hook = await self._subscriptions.change(player, lambda now: _add(now, new, receipt))
        await self._schedule.enqueue(Delivery(WEBHOOK, player, hook.shown.id), queue_of(hook))
        return api.CreateWebhookResponse(webhook=hook.shown, secret=secret_of(hook.key))

    async def list(self, player: str, request: api.ListWebhooksRequest) -> api.ListWebhooksResponse:
        hooks = (await self._subscriptions.read(player)).hooks
        return api.ListWebhooksResponse(webhooks=[hook.shown for hook in hooks])

    async def get(self, player: str, request: api.GetWebhookRequest) -> api.GetWebhookResponse:
        return api.GetWebhookResponse(
            webhook=_owned(await self._subscriptions.read(player), request.id).shown
        )

    async def delete(self, player: str, request: api.DeleteWebhookRequest) -> api.DeleteWebhookResponse:
        await self._subscriptions.change(player, lambda now: now.hooks.remove(_owned(now, request.id)))
        return api.DeleteWebhookResponse()

    async def test(self, player: str, request: api.TestWebhookRequest) -> api.TestWebhookResponse:
        hook = _owned(await self._subscriptions.read(player), request.id)
        await TESTS.spend(self._store, player)
        attempt = await self._sender.test(player, hook)
        if tested := hook_in(await self._subscriptions.read(player), request.id):
            await self._schedule.enqueue(Delivery(WEBHOOK, player, request.id), queue_of(tested))
        return api.TestWebhookResponse(attempt=attempt)


def _hook(request: api.CreateWebhookRequest, receipt: Receipt | None) -> Hook:
    url = parse_url(request.url)
    if len(request.name) > MAX_NAME_LENGTH or any(map(is_control, request.name)):
        raise Refusal(
            "webhook_name", "A webhook's name is one line of up to {most} characters.", most=MAX_NAME_LENGTH
        )
    if request.format not in api.WebhookFormat.values():
        raise Refusal("webhook_format", "A webhook's format is json, discord or slack.")
    shown = api.Webhook(
        id=new_id(receipt),
        origin=f"{url.scheme}://{url.netloc.decode()}",
        format=request.format or api.WEBHOOK_FORMAT_JSON,
        name=request.name,
        created_at=rfc3339(time.time()),
        state=api.WEBHOOK_STATE_ACTIVE,
    )
    fingerprint = receipt.fingerprint if receipt else ""
    return Hook(shown=shown, url=request.url, key=secrets.token_bytes(KEY_BYTES), fingerprint=fingerprint)


def _add(subscriptions: Subscriptions, new: Hook, receipt: Receipt | None) -> Hook:
    if first := hook_in(subscriptions, new.shown.id):
        if receipt:
            receipt.require_same(first.fingerprint)
        return first
    if len(subscriptions.hooks) >= MAX_WEBHOOKS:
        raise Conflict(
            "too_many_webhooks", "A player may have {most} webhooks. Delete one first.", most=MAX_WEBHOOKS
        )
    subscriptions.hooks.append(new)
    return new


def _owned(subscriptions: Subscriptions, id: str) -> Hook:
    if hook := hook_in(subscriptions, id):
        return hook
    raise NotFound("unknown_webhook", "You have no such webhook.")
