"""The notices service's wiring."""

from collections.abc import Awaitable, Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import grpc

from roundhouse_eventstore.feeds import DELIVERIES, Feeds
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.uptime import RESTORED
from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_notices.service.delivery.schedule import Delivery, DeliveryQueue, DeliverySchedule
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.fan_out import FanOut
from roundhouse_notices.service.mail.mailer import MAIL, Mailer
from roundhouse_notices.service.mail.servicer import MailServicer
from roundhouse_notices.service.restores import notify_restored
from roundhouse_notices.service.settings import read_options
from roundhouse_notices.service.webhooks.guard import AddressGuard
from roundhouse_notices.service.webhooks.posting import WebhookClient
from roundhouse_notices.service.webhooks.sender import WEBHOOK, WebhookSender, queue_of
from roundhouse_notices.service.webhooks.servicer import WebhookServicer
from roundhouse_proto.api.v1.mail_pb2_grpc import add_EmailServiceServicer_to_server
from roundhouse_proto.api.v1.webhooks_pb2_grpc import add_WebhookServiceServicer_to_server
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.tasks import run_together

# A feed that has grown in the meantime stays due.
_DISMISS = """
if #redis.call('XRANGE', KEYS[1], ARGV[2], '+', 'COUNT', 1) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end
"""


async def main(settings: Settings) -> None:
    async with EventStore.open(settings) as store, EventStore.open(settings) as delivery_store:
        deliveries = Deliveries(delivery_store, read_options(settings))
        log, feeds = GameLog(store), Feeds(store)
        inbox = Inbox(store, NOTICES, FanOut(log, feeds).notify)
        restores = Inbox(store, RESTORED, partial(notify_restored, log, feeds))
        await rpc.serve(settings, [deliveries.register], inbox.run(), restores.run_alarms(), deliveries.run())


class Deliveries:
    """Webhook and mail delivery. It needs its own store, because its inbox holds many connections."""

    def __init__(
        self, store: EventStore, options: DeliveryOptions, backoff: DeliveryBackoff | None = None
    ) -> None:
        guard, backoff = AddressGuard(options.networks), backoff or DeliveryBackoff()
        self._store, self._subscriptions, self._feeds = store, SubscriptionStore(store), Feeds(store)
        self._schedule = DeliverySchedule(store)
        sender = WebhookSender(store, WebhookClient(guard), options, backoff)
        self._steps = {WEBHOOK: sender.step, MAIL: Mailer(store, options, backoff).step}
        self.webhooks = WebhookServicer(store, self._schedule, sender, guard)
        self.mail = MailServicer(store, self._schedule, options)

    def register(self, server: grpc.aio.Server) -> None:
        """Serve the public API's calls, which the gateway forwards with the caller's id."""
        webhooks = _servicer(
            CreateWebhook=self.webhooks.create,
            ListWebhooks=self.webhooks.list,
            GetWebhook=self.webhooks.get,
            DeleteWebhook=self.webhooks.delete,
            TestWebhook=self.webhooks.test,
        )
        mail = _servicer(
            SetEmail=self.mail.set,
            ConfirmEmail=self.mail.confirm,
            GetEmail=self.mail.get,
            DeleteEmail=self.mail.delete,
            Unsubscribe=self.mail.unsubscribe,
        )
        add_WebhookServiceServicer_to_server(webhooks, server)
        add_EmailServiceServicer_to_server(mail, server)

    async def run(self) -> None:
        await run_together(
            Inbox(self._store, DELIVERIES, self._schedule_deliveries).run(), self._schedule.run(self._steps)
        )

    async def _schedule_deliveries(self, feed: Stream) -> None:
        """Schedule the player's deliveries. Sending happens elsewhere, as the inbox waits for this call."""
        player, keys = feed.id, self._store.keys
        version = await self._feeds.version(player)
        subscriptions = await self._subscriptions.read(player)
        for hook in subscriptions.hooks:
            await self._schedule.enqueue(Delivery(WEBHOOK, player, hook.shown.id), queue_of(hook))
        if subscriptions.mailbox.address:
            await self._schedule.enqueue(Delivery(MAIL, player), DeliveryQueue.MAIL)
        script_keys = keys.entries(feed), keys.due(feed.partition, DELIVERIES)
        with translate_redis_errors():
            await self._store.redis.eval(_DISMISS, 2, *script_keys, str(feed), f"{version + 1}-0")


def _servicer(**methods: Callable[[str, Any], Awaitable[Any]]) -> Any:
    def served(method: Callable[[str, Any], Awaitable[Any]]) -> Callable[[Any, Any], Awaitable[Any]]:
        return lambda request, context: method(rpc.caller_of(context), request)

    return SimpleNamespace(**{name: served(method) for name, method in methods.items()})
