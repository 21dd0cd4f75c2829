"""The operator's SMTP server. What it says may quote an address, so only its codes are logged."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage

import aiosmtplib

from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.smtp_replies import blames_recipient, status_in

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
SECONDS = 10.0
"""To connect and log in, and as long again to hand a mail over."""

logger = logging.getLogger(__name__)


class NotSent(Unavailable):
    """The mail has certainly not gone, through no fault of its address."""


class Rejected(Refusal):
    """The server will never take this mail for this address."""


@dataclass(frozen=True)
class Smtp:
    scheme: str
    host: str
    port: int
    sender: Address
    username: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    async def send(self, mail: EmailMessage, recipient: str) -> None:
        """Raises Rejected or Unavailable."""
        client = aiosmtplib.SMTP(
            hostname=self.host,
            port=self.port,
            username=self.username or None,
            password=self.password or None,
            local_hostname=self.sender.domain,
            use_tls=self.scheme == "smtps",
            start_tls=self.scheme == "smtp+starttls",
        )
        kind: type[Unavailable] = NotSent
        try:
            async with asyncio.timeout(SECONDS):
                await client.connect()
            kind = Unavailable
            async with asyncio.timeout(SECONDS):
                # `send_message` would fold the headers anew, and so break the unsubscribe link.
                await client.sendmail(self.sender.addr_spec, [recipient], mail.as_bytes())
            with suppress(aiosmtplib.SMTPException, OSError):
                await client.quit(timeout=1)
        except (aiosmtplib.SMTPException, OSError) as error:
            cause = error.recipients[0] if isinstance(error, aiosmtplib.SMTPRecipientsRefused) else error
            code, text = getattr(cause, "code", 0), getattr(cause, "message", "")
            logger.warning(
                "The SMTP server took no mail: %s, code %d %s", type(cause).__name__, code, status_in(text)
            )
            # A refused login or sender, or a spent quota, is the operator's to mend, so the mail waits.
            at_recipient = isinstance(cause, aiosmtplib.SMTPRecipientRefused)
            of_this_mail = at_recipient or isinstance(cause, aiosmtplib.SMTPDataError)
            if of_this_mail and blames_recipient(code, text, at_recipient):
                raise Rejected(
                    "email_rejected", "The mail server refuses this mail to that address."
                ) from None
            if kind is Unavailable and code >= 500:
                raise NotSent(
                    "mail_sender_refused",
                    "The mail server is refusing mail from this site, whatever the address. Try again later.",
                ) from None
            raise _outage(kind) from None
        finally:
            client.close()


def _outage(kind: type[Unavailable]) -> Unavailable:
    if kind is NotSent:
        return NotSent("mail_unreachable", "The server cannot reach its mail server. Try again.")
    return Unavailable("mail_not_taken", "The mail server did not take the mail. Try again.")
