"""Confirming a player's mail address, and choosing which notice to mail."""

import hmac
import time

from roundhouse_kernel.errors import Conflict
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_RESTORED, NOTICE_KIND_YOUR_TURN, Notice
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox, Subscriptions

MAX_CODE_TRIES = 5
_MAILED = NOTICE_KIND_YOUR_TURN, NOTICE_KIND_RESTORED


def forget_expired(subscriptions: Subscriptions) -> Mailbox:
    """Drop the mailbox if its code has expired. Return the mailbox, which may then be empty."""
    if subscriptions.mailbox.code and subscriptions.mailbox.code_expires <= time.time():
        subscriptions.ClearField("mailbox")
    return subscriptions.mailbox


def try_code(subscriptions: Subscriptions, code: str, served: int) -> Mailbox:
    """A wrong code returns rather than raises, so that the failed try is stored."""
    mailbox = forget_expired(subscriptions)
    if not mailbox.address or mailbox.wrong_codes >= MAX_CODE_TRIES:
        raise Conflict(
            "no_email_code", "No code is waiting: it expired or ran out of tries. Set the address again."
        )
    if mailbox.code and same_secret(code.strip(), mailbox.code):
        mailbox.CopyFrom(Mailbox(address=mailbox.address, key=mailbox.key, served=served))
    elif mailbox.code:
        mailbox.wrong_codes += 1
    return mailbox


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def oldest_pending(notices: list[Notice]) -> Notice | None:
    """Return the oldest notice still worth mailing. A later turn in a game supersedes earlier ones."""
    latest = {(notice.game, notice.kind): notice for notice in notices if notice.kind in _MAILED}
    return min(latest.values(), key=lambda notice: notice.version, default=None)
