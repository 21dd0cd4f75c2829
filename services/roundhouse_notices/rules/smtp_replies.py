"""Classifies SMTP rejections. The protocol step is not enough: Postfix, for one, rejects a sender at RCPT."""

import re

_STATUS = re.compile(r"\s*#?([45])\.(\d{1,3})\.(\d{1,3})\b")
"""An enhanced status code, of RFC 3463: class, subject and detail."""
_ADDRESS = re.compile(r"\S*@\S*")
_SENDER_FAULT = re.compile(
    r"\b(sender|sending|relay\w*|auth|\w*authenticat\w+|\w*authori[sz]\w+|starttls|client host|helo|ehlo"
    r"|quota|limits?|too many|spf|dkim|dmarc|\w*listed|blocked|spam|not verified)\b",
    re.IGNORECASE,
)
_NO_SUCH_MAILBOX = {(1, 1), (1, 2), (1, 3), (1, 6), (1, 10), (2, 1)}
_GENERAL = {(0, 0), (1, 0), (5, 0)}
_MAILBOX_CODES = {550, 551}


def blames_recipient(code: int, text: str, at_recipient: bool) -> bool:
    """Whether the address will never accept mail. False when in doubt, as a kept mail can be retried."""
    if code < 500:
        return False
    found = _STATUS.match(text)
    status = (int(found[2]), int(found[3])) if found else (0, 0)
    words = _ADDRESS.sub("", text)
    if status in _NO_SUCH_MAILBOX:
        # Some servers also use these codes for an unknown sender.
        return "sender address" not in words.lower()
    return at_recipient and status in _GENERAL and code in _MAILBOX_CODES and not _SENDER_FAULT.search(words)


def status_in(text: str) -> str:
    """Return the enhanced status code, which is safe to log, or "" if there is none."""
    return ".".join(found.groups()) if (found := _STATUS.match(text)) else ""
