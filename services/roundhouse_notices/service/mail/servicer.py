"""Sets, confirms and removes a player's mail address."""

import secrets
import time
from contextlib import AsyncExitStack
from datetime import datetime

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import Conflict, TooOften
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules import mail_texts
from roundhouse_notices.rules.addresses import checked_address, recipient_hash
from roundhouse_notices.rules.mailboxes import MAX_CODE_TRIES, forget_expired, same_secret, try_code
from roundhouse_notices.rules.options import DeliveryOptions, SmtpServer
from roundhouse_notices.rules.times import DAY, HOUR, rfc3339
from roundhouse_notices.service.delivery.rate_limits import RateLimit
from roundhouse_notices.service.delivery.schedule import Delivery, DeliveryQueue, DeliverySchedule
from roundhouse_notices.service.delivery.subscriptions import SubscriptionStore
from roundhouse_notices.service.mail.mailer import MAIL
from roundhouse_notices.service.mail.smtp import MailNotSent, send_mail
from roundhouse_proto.api.v1 import mail_pb2 as api
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox, Subscriptions

CODE_SECONDS = HOUR
# Guests are free to create, so a per-player limit alone would not stop abuse.
BY_PLAYER = RateLimit("codes_by_player", most=5, seconds=DAY)
BY_RECIPIENT = RateLimit("codes_by_reader", most=3, seconds=DAY)
BY_ANYBODY = RateLimit("codes", most=300, seconds=HOUR)
# Extra codes for established players, whom an attacker cannot create on demand. This is a separate limit, as
# the window of a combined one could overlap two windows of the global limit.
RESERVE = RateLimit("reserved_codes", most=200, seconds=HOUR)
ESTABLISHED_SECONDS = DAY


class MailServicer:
    def __init__(self, store: EventStore, schedule: DeliverySchedule, options: DeliveryOptions) -> None:
        self._store = store
        self._subscriptions = SubscriptionStore(store)
        self._feeds = Feeds(store)
        self._schedule = schedule
        self._options = options

    async def set(self, player: str, request: api.SetEmailRequest) -> api.SetEmailResponse:
        """The code is mailed before it is stored, so that a failure leaves the earlier address in place."""
        smtp, address = self._smtp(), checked_address(request.address)
        old = forget_expired(await self._subscriptions.read(player))
        if old.address == address and not old.code:
            return api.SetEmailResponse(email=self._shown(old))
        new = Mailbox(
            address=address,
            key=old.key if old.address == address else secrets.token_hex(16),
            code=f"{secrets.randbelow(10**8):08}",
            code_expires=time.time() + CODE_SECONDS,
        )
        await self._send_code(smtp, player, new)
        await self._subscriptions.change(player, lambda subscriptions: subscriptions.mailbox.CopyFrom(new))
        await self._schedule.enqueue(Delivery(MAIL, player), DeliveryQueue.MAIL)
        return api.SetEmailResponse(email=self._shown(new))

    async def confirm(self, player: str, request: api.ConfirmEmailRequest) -> api.ConfirmEmailResponse:
        self._smtp()
        served = await self._feeds.version(player)
        mailbox = await self._subscriptions.change(player, lambda now: try_code(now, request.code, served))
        if mailbox.code:
            raise Refusal(
                "wrong_email_code",
                "That is not the code. Tries left: {left}.",
                left=MAX_CODE_TRIES - mailbox.wrong_codes,
            )
        await self._schedule.enqueue(Delivery(MAIL, player), DeliveryQueue.MAIL)
        return api.ConfirmEmailResponse(email=self._shown(mailbox))

    async def get(self, player: str, request: api.GetEmailRequest) -> api.GetEmailResponse:
        return api.GetEmailResponse(email=self._shown(forget_expired(await self._subscriptions.read(player))))

    async def delete(self, player: str, request: api.DeleteEmailRequest) -> api.DeleteEmailResponse:
        await self._subscriptions.change(player, lambda subscriptions: subscriptions.ClearField("mailbox"))
        return api.DeleteEmailResponse(email=self._shown(Mailbox()))

    async def unsubscribe(self, caller: str, request: api.UnsubscribeRequest) -> api.UnsubscribeResponse:
        player, _, key = request.key.partition(".")

        def edit(subscriptions: Subscriptions) -> None:
            if same_secret(key, subscriptions.mailbox.key):
                subscriptions.ClearField("mailbox")

        await self._subscriptions.change(player, edit)
        return api.UnsubscribeResponse()

    async def _send_code(self, smtp: SmtpServer, player: str, mailbox: Mailbox) -> None:
        """Every attempt counts towards the rate limits, unless the mail was certainly not sent."""
        refunds = AsyncExitStack()

        async def spend(limit: RateLimit, who: str) -> None:
            await limit.spend(self._store, who)
            refunds.push_async_callback(limit.refund, self._store, who)

        async with refunds:
            await spend(BY_PLAYER, player)
            await spend(BY_RECIPIENT, recipient_hash(mailbox.address))
            try:
                await spend(BY_ANYBODY, "all")
            except TooOften:
                if not await self._is_established(player):
                    raise
                await spend(RESERVE, "all")
            spent = refunds.pop_all()
        try:
            await send_mail(smtp, mail_texts.confirmation(self._options, player, mailbox), mailbox.address)
        except MailNotSent:
            await spent.aclose()
            raise

    async def _is_established(self, player: str) -> bool:
        """Whether the player's feed shows a game from at least a day ago."""
        return any(
            datetime.fromisoformat(oldest.time).timestamp() <= time.time() - ESTABLISHED_SECONDS
            for oldest in await self._feeds.read(player, count=1)
        )

    def _smtp(self) -> SmtpServer:
        if self._options.smtp is None:
            raise Conflict(
                "mail_not_offered", "This server sends no mail: its operator has set no SMTP server."
            )
        return self._options.smtp

    def _shown(self, mailbox: Mailbox) -> api.Email:
        return api.Email(
            offered=self._options.smtp is not None,
            address=mailbox.address,
            confirmed=bool(mailbox.address and not mailbox.code),
            code_expires_at=rfc3339(mailbox.code_expires) if mailbox.code else "",
            delay_seconds=self._options.mail_delay,
        )
