"""The SMTP client. A server's reply may quote an address, so only its codes are logged."""

import asyncio
import logging
from contextlib import suppress
from email.message import EmailMessage

import aiosmtplib

from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.options import SmtpServer
from roundhouse_notices.rules.smtp_replies import blames_recipient, status_in

TIMEOUT_SECONDS = 10.0
"""The time limit for connecting and logging in, and again for sending the mail."""

logger = logging.getLogger(__name__)


class MailNotSent(Unavailable):
    """The mail was certainly not sent, and its address is not at fault."""


class MailRejected(Refusal):
    """The server will never accept this mail for this address."""


async def send_mail(smtp: SmtpServer, mail: EmailMessage, recipient: str) -> None:
    """Raises MailRejected or Unavailable."""
    client = aiosmtplib.SMTP(
        hostname=smtp.host,
        port=smtp.port,
        username=smtp.username or None,
        password=smtp.password or None,
        local_hostname=smtp.sender.domain,
        use_tls=smtp.scheme == "smtps",
        start_tls=smtp.scheme == "smtp+starttls",
    )
    connected = False
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await client.connect()
        connected = True
        async with asyncio.timeout(TIMEOUT_SECONDS):
            # `send_message` would refold the headers, which breaks the unsubscribe link.
            await client.sendmail(smtp.sender.addr_spec, [recipient], mail.as_bytes())
        with suppress(aiosmtplib.SMTPException, OSError):
            await client.quit(timeout=1)
    except (aiosmtplib.SMTPException, OSError) as error:
        cause = error.recipients[0] if isinstance(error, aiosmtplib.SMTPRecipientsRefused) else error
        code, text = getattr(cause, "code", 0), getattr(cause, "message", "")
        logger.warning(
            "The SMTP server did not accept a mail: %s, code %d %s",
            type(cause).__name__,
            code,
            status_in(text),
        )
        # A refused login or sender, or a spent quota, is the operator's to fix, so the mail is retried.
        at_recipient = isinstance(cause, aiosmtplib.SMTPRecipientRefused)
        of_this_mail = at_recipient or isinstance(cause, aiosmtplib.SMTPDataError)
        if of_this_mail and blames_recipient(code, text, at_recipient):
            raise MailRejected(
                "email_rejected", "The mail server refuses this mail to that address."
            ) from None
        if not connected:
            raise MailNotSent(
                "mail_unreachable", "The server cannot reach its mail server. Try again."
            ) from None
        if code >= 500:
            raise MailNotSent(
                "mail_sender_refused",
                "The mail server is refusing mail from this site, whatever the address. Try again later.",
            ) from None
        raise Unavailable("mail_not_taken", "The mail server did not take the mail. Try again.") from None
    finally:
        client.close()
