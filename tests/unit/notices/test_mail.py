"""Addresses, mail texts, SMTP replies and settings, with no server."""

import pytest

from roundhouse_notices.rules import mail_texts
from roundhouse_notices.rules.addresses import is_address
from roundhouse_notices.rules.smtp_replies import blames_recipient
from roundhouse_proto.api.v1.feed_pb2 import Notice
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox
from roundhouse_runtime.settings import SettingsError
from tests.support.notices.mail import ANNA, options


@pytest.mark.parametrize(
    ("reply", "at_rcpt", "at_data"),
    [
        ("550 5.1.1 <a@b.test>: Recipient address rejected: User unknown in relay recipient table", 1, 1),
        ("553 5.1.3 Bad recipient address syntax", 1, 1),
        ("556 5.1.10 Domain does not accept mail", 1, 1),
        ("550 No such user: sender@quota.test", 1, 0),
        ("450 4.1.1 Not yet verified", 0, 0),
        ("550 5.1.0 <turns@play.test>: Sender address rejected: User unknown", 0, 0),
        ("553 5.1.8 <turns@play.test>: Sender address rejected: Domain not found", 0, 0),
        ("554 5.7.1 <a@b.test>: Relay access denied", 0, 0),
        ("550 relay not permitted", 0, 0),
        ("550 Sender verify failed", 0, 0),
        ("550 Hourly limit reached", 0, 0),
        ("552 5.2.2 Mailbox full", 0, 0),
        ("530 Log in first", 0, 0),
        ("553 No", 0, 0),
    ],
)
def test_only_a_reply_about_the_address_drops_a_mail(reply, at_rcpt, at_data):
    code, text = int(reply[:3]), reply[4:]

    assert (blames_recipient(code, text, True), blames_recipient(code, text, False)) == (at_rcpt, at_data)


def test_an_address_is_one_bare_address():
    good = ["a@b.test", "o'neil+x@a.b-c.test"]
    bad = ["", "a", "a@b", "a@b.test, c@d.test", "A <a@b.test>", "a@b.test\nBcc: c@d.test", "a@b.test\n"]
    bad += ["a@[127.0.0.1]", "a@127.0.0.1", "a%c.test@b.test", "=?utf-8?q?a?=@b.test", "é@b.test"]
    bad += ["a..b@c.test", "a" * 65 + "@b.test", "a@" + "b." * 130 + "test"]

    assert [each for each in good + bad if is_address(each)] == good


def test_words_stay_out_of_the_headers_and_the_unsubscribe_link_stays_whole():
    sender = options(MAIL_FROM='"Zoë, the host" <turns@play.test>')
    notice = Notice(game="g", title="1882", text="Zoë\r\nBcc: c@mail.test")

    mail = mail_texts.turn(sender, "p" * 24, Mailbox(address=ANNA, key="k" * 32), notice)

    head = mail.as_bytes().decode("ascii").partition("\r\n\r\n")[0]
    assert "Bcc" not in head
    assert f"List-Unsubscribe: <https://play.test/unsubscribe/{'p' * 24}.{'k' * 32}>\r\n" in head
    assert [each.display_name for each in mail["From"].addresses] == ["Zoë, the host"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SMTP_URL", "imap://u:hunter2@mail.test"),
        ("SMTP_URL", "smtp+tls://u:hunter2@mail.test:587"),
        ("SMTP_URL", "smtp://u:hunter2/@mail.test"),
        ("MAIL_FROM", ""),
        ("MAIL_DELAY", "-1"),
        ("PUBLIC_URL", ""),
        ("PUBLIC_URL", "play.test"),
        ("WEBHOOK_NETWORKS", "yes"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(name, value):
    with pytest.raises(SettingsError, match=f"ROUNDHOUSE_{name}") as error:
        options(**{name: value})

    assert "hunter2" not in str(error.value)
