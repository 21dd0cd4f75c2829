"""Mails the turns that are still waiting after the delay, and drops unconfirmed addresses."""

import time
from contextlib import suppress
from datetime import datetime

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_notices.rules import mail_texts
from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.mailboxes import forget_expired, oldest_pending
from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_notices.service.delivery.schedule import Delivery, DeliveryQueue, NextAttempt
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.mail.smtp import MailRejected, send_mail
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_RESTORED
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox, Subscriptions

MAIL = "mail"


class Mailer:
    def __init__(self, store: EventStore, options: DeliveryOptions, backoff: DeliveryBackoff) -> None:
        self._subscriptions = SubscriptionStore(store)
        self._feeds = Feeds(store)
        self._log = GameLog(store)
        self._options = options
        self._backoff = backoff

    async def step(self, delivery: Delivery) -> NextAttempt | None:
        player, smtp = delivery.player, self._options.smtp
        mailbox = await self._subscriptions.change(player, forget_expired)
        if mailbox.code:
            return NextAttempt(DeliveryQueue.MAIL, mailbox.code_expires)
        if not (mailbox.address and smtp):
            return None
        if mailbox.not_before > time.time():
            return NextAttempt(DeliveryQueue.MAIL, mailbox.not_before)
        notices = await self._feeds.read(player, mailbox.served)
        turn = oldest_pending(notices)
        if turn is None:
            return None
        due = datetime.fromisoformat(turn.time).timestamp() + self._options.mail_delay
        if due > time.time():
            await self._record(player, mailbox, turn.version - 1)
            return NextAttempt(DeliveryQueue.MAIL, due)
        try:
            if turn.kind == NOTICE_KIND_RESTORED or await self._is_to_act(player, turn.game):
                with suppress(MailRejected):
                    await send_mail(
                        smtp, mail_texts.turn(self._options, player, mailbox, turn), mailbox.address
                    )
        except Unavailable:
            await self._record(player, mailbox, mailbox.served, mailbox.failures + 1)
        else:
            await self._record(player, mailbox, turn.version)
        return NextAttempt(DeliveryQueue.MAIL)

    async def _is_to_act(self, player: str, game: str) -> bool:
        with suppress(NotFound):
            record = await self._log.record(game)
            return any(record.seats[seat].player == player for seat in record.to_act)
        return False

    async def _record(self, player: str, read: Mailbox, served: int, failures: int = 0) -> None:
        def edit(subscriptions: Subscriptions) -> None:
            mailbox = subscriptions.mailbox
            if mailbox.key == read.key:
                mailbox.served, mailbox.failures = max(served, mailbox.served), failures
                mailbox.not_before = time.time() + self._backoff.wait(failures) if failures else 0

        await self._subscriptions.change(player, edit)
