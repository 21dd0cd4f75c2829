"""Builds the plain-text mails. No player-supplied text goes into a header."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from roundhouse_notices.rules.options import DeliveryOptions
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_RESTORED, Notice
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox

# A folded List-Unsubscribe header would become encoded words, which mail clients do not read as a link.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


def confirmation(options: DeliveryOptions, player: str, mailbox: Mailbox) -> EmailMessage:
    """Anyone can have this mail sent to any address, so it holds no text that they chose."""
    text = (
        f"Your code is {mailbox.code}. It lasts for an hour.\n\n"
        f"Enter it where you asked for turn notices from {options.public_url}.\n"
        "If you did not ask, do nothing: this address will be forgotten."
    )
    return _message(options, player, mailbox, "Confirm your address for turn notices", text, None)


def turn(options: DeliveryOptions, player: str, mailbox: Mailbox, notice: Notice) -> EmailMessage:
    """A resent mail has the same Message-ID, which many mail clients use to drop duplicates."""
    news = "Restored from a backup:" if notice.kind == NOTICE_KIND_RESTORED else "Your turn in"
    subject = f"{news} {notice.title} (game {notice.game[:6]})"
    text = f"{notice.text}\n\n{options.link(notice.game)}"
    # A feed's versions repeat after a restore, so the Message-ID includes the time.
    name = f"{player}.{notice.version}.{''.join(filter(str.isdigit, notice.time)) or 0}"
    return _message(options, player, mailbox, subject, text, name)


def _message(
    options: DeliveryOptions, player: str, mailbox: Mailbox, subject: str, text: str, name: str | None
) -> EmailMessage:
    assert options.smtp
    sender = options.smtp.sender
    stop = f"{options.public_url}/unsubscribe/{player}.{mailbox.key}"
    mail = EmailMessage(_POLICY)
    mail["From"] = sender
    mail["To"] = mailbox.address
    mail["Subject"] = subject
    mail["Date"] = formatdate(usegmt=True)
    mail["Message-ID"] = f"<{name}@{sender.domain}>" if name else make_msgid(domain=sender.domain)
    mail["Auto-Submitted"] = "auto-generated"
    mail["List-Unsubscribe"] = f"<{stop}>"
    mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    mail.set_content(f"{text}\n\nTo stop these mails: {stop}\n")
    return mail
