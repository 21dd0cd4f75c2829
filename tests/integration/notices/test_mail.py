"""Addresses, codes and turn notices, on a real Redis and a real SMTP server."""

import ssl
import time

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from roundhouse_eventstore.games.log import GameLog
from roundhouse_kernel.errors import Conflict, TooOften, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules import mail_texts
from roundhouse_notices.rules.addresses import is_address
from roundhouse_notices.rules.backoff import Backoff
from roundhouse_notices.rules.smtp_replies import blames_recipient
from roundhouse_notices.rules.times import DAY, HOUR
from roundhouse_notices.service.mail import servicer
from roundhouse_notices.service.settings import read_options
from roundhouse_proto.api.v1 import mail_pb2 as api
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_INVITED, NOTICE_KIND_RESTORED, Notice
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat, Turn
from roundhouse_proto.notices.v1.subscriptions_pb2 import Mailbox
from roundhouse_runtime.settings import Settings, SettingsError
from tests.support.notices.outlets import Office, smtp_server, until

pytestmark = pytest.mark.anyio

ANNA = "anna@mail.test"


@pytest.fixture
async def office(redis_url):
    """Anna is to act in the games `mine` and `also`, and Ben in `his`."""
    office = Office(redis_url)
    created = GameCreated(title="1882", seats=[Seat(player="anna"), Seat(player="ben")])
    for game, seat in ("mine", 0), ("also", 0), ("his", 1):
        turn = Turn(step="auction", seats=[seat], services=["map"])
        await GameLog(office.store).create(game, created, [Batch(turn=turn)])
    yield office
    await office.store.close()


@pytest.fixture
def mails():
    with smtp_server() as taken:
        yield taken


def options(port=25, server="smtp://", **more):
    settings = {
        "SMTP_URL": f"{server}127.0.0.1:{port}",
        "MAIL_FROM": "Roundhouse <turns@play.test>",
        "PUBLIC_URL": "https://play.test/",
        "MAIL_DELAY": "0",
    }
    return read_options(
        Settings.parse({f"ROUNDHOUSE_{name}": value for name, value in (settings | more).items()})
    )


async def ask(service, address=ANNA, player="anna"):
    return (await service.mail.set(player, api.SetEmailRequest(address=address))).email


async def confirm(service, code):
    return (await service.mail.confirm("anna", api.ConfirmEmailRequest(code=code))).email


async def subscribe(service, mails):
    await ask(service)
    await confirm(service, mails.code())
    mails.clear()


async def address(service):
    return (await service.mail.get("anna", api.GetEmailRequest())).email.address


def games(mails):
    return [mail.get_content().partition("https://play.test/games/")[2].split()[0] for mail in mails]


async def test_only_turns_after_the_confirmation_are_mailed(office, mails):
    async with office.running(options(mails.port)) as service:
        assert not (await ask(service)).confirmed
        await office.tell("anna", game="also")
        assert (await confirm(service, mails.code())).confirmed
        await office.tell("anna", game="also", kind=NOTICE_KIND_INVITED)
        await office.tell("anna", game="mine")
        await until(office.is_idle)

    assert games(mails[1:]) == ["mine"]
    assert mails.recipients == [ANNA, ANNA]
    assert (mails[1]["From"], mails[1]["To"]) == ("Roundhouse <turns@play.test>", ANNA)


async def test_a_restore_is_mailed_whoever_is_to_act(office, mails):
    async with office.running(options(mails.port)) as service:
        await subscribe(service, mails)
        await office.tell("anna", game="his", kind=NOTICE_KIND_RESTORED)
        await until(office.is_idle)

    assert [mail["Subject"] for mail in mails] == ["Restored from a backup: 1882 (game his)"]


async def test_a_turn_is_mailed_only_if_it_is_still_waiting_after_the_delay(office, mails):
    async with office.running(options(mails.port)) as service:
        await subscribe(service, mails)
    await office.tell("anna", game="his")
    await office.tell("anna", 10, game="mine")
    told = time.time()
    await office.tell("anna", game="also")
    async with office.running(options(mails.port, MAIL_DELAY="1")):
        await until(lambda: len(mails) == 2)
        waited = time.time() - told
        await until(office.is_idle)

    assert games(mails) == ["mine", "also"]
    assert waited >= 1


@pytest.mark.parametrize("answers", ["refusals", "spurnings"])
async def test_a_passing_refusal_is_retried_a_lasting_one_is_not_and_neither_logs_the_address(
    office, mails, caplog, answers
):
    async with office.running(options(mails.port), Backoff(first=0)) as service:
        await subscribe(service, mails)
        getattr(mails, answers).extend(["550 5.1.1", 451, 451])
        await office.tell("anna", game="mine")
        await office.tell("anna", game="also")
        await until(office.is_idle)

    logged = " ".join(record.getMessage() for record in caplog.records if record.name != "mail.log")
    assert games(mails) == ["also"]
    assert "451" in logged
    assert ANNA not in logged


@pytest.mark.parametrize(
    ("answers", "reply"),
    [
        ("refusals", "530 5.7.0 Must issue a STARTTLS command first"),
        ("refusals", "553 5.7.1 <turns@play.test>: Sender address rejected: not owned by user"),
        ("spurnings", "550 5.4.5 Daily user sending quota exceeded"),
    ],
)
async def test_a_refusal_of_the_sender_keeps_the_mail_and_costs_no_code(office, mails, answers, reply):
    async with office.running(options(mails.port), Backoff(first=0)) as service:
        for _ in range(servicer.BY_READER.most):
            getattr(mails, answers).append(reply)
            with pytest.raises(Unavailable, match="whatever the address"):
                await ask(service)
        await subscribe(service, mails)
        getattr(mails, answers).extend([reply] * 2)
        await office.tell("anna", game="mine")
        await until(office.is_idle)

    assert games(mails) == ["mine"]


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


async def test_a_code_has_five_tries(office, mails):
    async with office.running(options(mails.port)) as service:
        await ask(service)
        for left in reversed(range(5)):
            with pytest.raises(Refusal, match=f"Tries left: {left}"):
                await confirm(service, "é")
        with pytest.raises(Conflict):
            await confirm(service, mails.code())
        await ask(service)

        assert (await confirm(service, mails.code())).confirmed


async def test_an_address_is_forgotten_when_its_code_expires(office, mails, monkeypatch):
    monkeypatch.setattr(servicer, "CODE_SECONDS", 0)
    async with office.running(options(mails.port)) as service:
        await ask(service)
        await until(office.is_idle)

        assert not await office.store.redis.exists(office.store.keys.outlets("anna"))
        with pytest.raises(Conflict):
            await confirm(service, mails.code())


async def test_no_number_of_players_can_flood_a_stranger_and_one_player_reaches_few(office, mails):
    async with office.running(options(mails.port)) as service:
        for number, spelling in enumerate(["cleo@mail.test", "Cleo+1@MAIL.test", "c.leo@mail.test"]):
            await ask(service, spelling, f"guest{number}")
        with pytest.raises(TooOften):
            await ask(service, "cleo+2@mail.test")
        for number in range(5):
            await ask(service, f"n{number}@mail.test")
        with pytest.raises(TooOften):
            await ask(service)

    assert len(mails) == 8


async def test_fresh_guests_leave_a_share_of_the_codes_to_established_players(office, mails, monkeypatch):
    monkeypatch.setattr(servicer, "BY_ANYBODY", servicer.BY_ANYBODY._replace(most=3))
    monkeypatch.setattr(servicer, "RESERVE", servicer.RESERVE._replace(most=2))
    await office.tell("anna", seconds_ago=DAY + 1)
    await office.tell("anna")
    await office.tell("ben", seconds_ago=DAY - HOUR)
    async with office.running(options(mails.port)) as service:
        for guest in "abc":
            await ask(service, f"{guest}@mail.test", guest)
        for newcomer in "ben", *"defg":
            with pytest.raises(TooOften):
                await ask(service, ANNA, newcomer)
        for _ in range(2):
            await ask(service)
        with pytest.raises(TooOften):
            await ask(service, "other@mail.test")

        assert (await confirm(service, mails.code())).confirmed
    assert mails.recipients == ["a@mail.test", "b@mail.test", "c@mail.test", ANNA, ANNA]


async def test_guests_leave_that_share_whenever_their_hour_ends(office, mails, monkeypatch):
    monkeypatch.setattr(servicer, "BY_ANYBODY", servicer.BY_ANYBODY._replace(most=3))
    monkeypatch.setattr(servicer, "RESERVE", servicer.RESERVE._replace(most=2))
    await office.tell("anna", seconds_ago=DAY + 1)
    async with office.running(options(mails.port)) as service:
        for guests in "abc", "def":
            await office.store.redis.delete(office.store.keys.quota(servicer.BY_ANYBODY.name, "all"))
            for guest in guests:
                await ask(service, f"{guest}@mail.test", guest)
        for _ in range(2):
            await ask(service)
    assert mails.recipients[6:] == [ANNA, ANNA]


async def test_a_mail_that_fails_leaves_the_earlier_address(office, mails):
    async with office.running(options(mails.port)) as service:
        await subscribe(service, mails)
        mails.refusals.append(550)
        with pytest.raises(Refusal, match="refuses this mail"):
            await ask(service, "other@mail.test")

        assert (await ask(service)).confirmed
        assert mails == []


async def test_only_the_key_in_a_mail_unsubscribes(office, mails):
    async with office.running(options(mails.port)) as service:
        await ask(service)
        key = mails[0]["List-Unsubscribe"].removeprefix("<https://play.test/unsubscribe/").removesuffix(">")
        await confirm(service, mails.code())
        for wrong in "", "anna", "anna.", key[:-1], "anna.é":
            await service.mail.unsubscribe("", api.UnsubscribeRequest(key=wrong))
        assert await address(service) == ANNA
        await service.mail.unsubscribe("", api.UnsubscribeRequest(key=key))

        assert await address(service) == ""


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
async def test_tls_needs_a_trusted_certificate_and_carries_the_login(office, scheme, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    security = {"ssl_context": tls, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": tls}

    def log_in(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"u@x", b"p/w"), handled=False)

    with smtp_server(authenticator=log_in, auth_required=True, **security) as mails:
        async with office.running(options(mails.port, f"{scheme}://u%40x:p%2Fw@")) as service:
            with pytest.raises(Unavailable):
                await ask(service)
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
            await ask(service)

    assert mails.recipients == [ANNA]


async def test_starttls_never_falls_back_to_plain_text_and_the_failure_costs_no_code(office, mails):
    async with office.running(options(mails.port, "smtp+starttls://")) as service:
        for _ in range(servicer.BY_READER.most + 1):
            with pytest.raises(Unavailable):
                await ask(service)

    assert mails == []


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
