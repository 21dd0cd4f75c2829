"""What the service serves and runs for webhooks and mail."""

from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any

import grpc

from roundhouse_events import rpc
from roundhouse_events.log.feeds import DELIVERIES, Feeds
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.store import Store, reaching_redis
from roundhouse_events.log.tasks import run_together
from roundhouse_notices.delivery.book import Book
from roundhouse_notices.delivery.errands import Errand, Errands
from roundhouse_notices.delivery.lanes import Lane
from roundhouse_notices.delivery.options import Options
from roundhouse_notices.delivery.pace import Backoff
from roundhouse_notices.mail.desk import MailDesk
from roundhouse_notices.mail.postman import MAIL, Postman
from roundhouse_notices.webhooks.courier import WEBHOOK, Courier, lane_of
from roundhouse_notices.webhooks.desk import WebhookDesk
from roundhouse_notices.webhooks.guard import Guard
from roundhouse_notices.webhooks.posting import Poster
from roundhouse_proto.api.v1.mail_pb2_grpc import add_EmailServiceServicer_to_server
from roundhouse_proto.api.v1.webhooks_pb2_grpc import add_WebhookServiceServicer_to_server

# A feed that has grown meanwhile stays due.
_DISMISS = """
if #redis.call('XRANGE', KEYS[1], ARGV[2], '+', 'COUNT', 1) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end
"""


class Deliveries:
    """Give it a store of its own, as its inbox holds many connections."""

    def __init__(self, store: Store, options: Options, backoff: Backoff | None = None) -> None:
        guard, backoff = Guard(options.networks), backoff or Backoff()
        self._store, self._book, self._feeds = store, Book(store), Feeds(store)
        self._errands = Errands(store)
        courier = Courier(self._book, self._feeds, Poster(guard), options, backoff)
        postman = Postman(self._book, self._feeds, GameLog(store), options, backoff)
        self._steps = {WEBHOOK: courier.step, MAIL: postman.step}
        self.webhooks = WebhookDesk(store, self._errands, courier, guard)
        self.mail = MailDesk(store, self._errands, options)

    def register(self, server: grpc.aio.Server) -> None:
        """The public API itself, with the caller's id from the gateway."""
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
        """Until cancelled."""
        await run_together(Inbox(self._store, DELIVERIES, self._wake).run(), self._errands.run(self._steps))

    async def _wake(self, feed: Stream) -> None:
        """It sends nothing itself, as the inbox waits for it."""
        player, keys = feed.id, self._store.keys
        version = await self._feeds.version(player)
        subscriptions = await self._book.read(player)
        for hook in subscriptions.hooks:
            await self._errands.wake(Errand(WEBHOOK, player, hook.shown.id), lane_of(hook))
        if subscriptions.mailbox.address:
            await self._errands.wake(Errand(MAIL, player), Lane.MAIL)
        touched = keys.entries(feed), keys.due(feed.partition, DELIVERIES)
        with reaching_redis():
            await self._store.redis.eval(_DISMISS, 2, *touched, str(feed), f"{version + 1}-0")


def _servicer(**methods: Callable[[str, Any], Awaitable[Any]]) -> Any:
    def served(method: Callable[[str, Any], Awaitable[Any]]) -> Callable[[Any, Any], Awaitable[Any]]:
        return lambda request, context: method(rpc.caller_of(context), request)

    return SimpleNamespace(**{name: served(method) for name, method in methods.items()})
