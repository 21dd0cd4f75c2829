"""Addresses, codes and turn notices, on a real Redis and a real SMTP server."""

import ssl
import time

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from roundhouse_eventstore.games.log import GameLog
from roundhouse_kernel.errors import Conflict, TooOften, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.times import DAY, HOUR
from roundhouse_notices.service.mail import servicer
from roundhouse_proto.api.v1 import mail_pb2 as api
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_INVITED, NOTICE_KIND_RESTORED
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat, Turn
from tests.support.notices.mail import ANNA, options
from tests.support.notices.servers import smtp_server
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


@pytest.fixture
async def deployment(deployment):
    """Anna is to act in the games `mine` and `also`, and Ben in `his`."""
    created = GameCreated(title="1882", seats=[Seat(player="anna"), Seat(player="ben")])
    for game, seat in ("mine", 0), ("also", 0), ("his", 1):
        turn = Turn(step="auction", seats=[seat], services=["map"])
        await GameLog(deployment.store).create(game, created, [Batch(turn=turn)])
    return deployment


@pytest.fixture
def mails():
    with smtp_server() as taken:
        yield taken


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


async def test_only_turns_after_the_confirmation_are_mailed(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        assert not (await ask(service)).confirmed
        await deployment.notify("anna", game="also")
        assert (await confirm(service, mails.code())).confirmed
        await deployment.notify("anna", game="also", kind=NOTICE_KIND_INVITED)
        await deployment.notify("anna", game="mine")
        await until(deployment.is_idle)

    assert games(mails[1:]) == ["mine"]
    assert mails.recipients == [ANNA, ANNA]
    assert (mails[1]["From"], mails[1]["To"]) == ("Roundhouse <turns@play.test>", ANNA)


async def test_a_restore_is_mailed_whoever_is_to_act(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        await subscribe(service, mails)
        await deployment.notify("anna", game="his", kind=NOTICE_KIND_RESTORED)
        await until(deployment.is_idle)

    assert [mail["Subject"] for mail in mails] == ["Restored from a backup: 1882 (game his)"]


async def test_a_turn_is_mailed_only_if_it_is_still_waiting_after_the_delay(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        await subscribe(service, mails)
    await deployment.notify("anna", game="his")
    await deployment.notify("anna", 10, game="mine")
    told = time.time()
    await deployment.notify("anna", game="also")
    async with deployment.running(options(mails.port, MAIL_DELAY="1")):
        await until(lambda: len(mails) == 2)
        waited = time.time() - told
        await until(deployment.is_idle)

    assert games(mails) == ["mine", "also"]
    assert waited >= 1


@pytest.mark.parametrize("answers", ["refusals", "data_refusals"])
async def test_a_passing_refusal_is_retried_a_lasting_one_is_not_and_neither_logs_the_address(
    deployment, mails, caplog, answers
):
    async with deployment.running(options(mails.port), DeliveryBackoff(first=0)) as service:
        await subscribe(service, mails)
        getattr(mails, answers).extend(["550 5.1.1", 451, 451])
        await deployment.notify("anna", game="mine")
        await deployment.notify("anna", game="also")
        await until(deployment.is_idle)

    logged = " ".join(record.getMessage() for record in caplog.records if record.name != "mail.log")
    assert games(mails) == ["also"]
    assert "451" in logged
    assert ANNA not in logged


@pytest.mark.parametrize(
    ("answers", "reply"),
    [
        ("refusals", "530 5.7.0 Must issue a STARTTLS command first"),
        ("refusals", "553 5.7.1 <turns@play.test>: Sender address rejected: not owned by user"),
        ("data_refusals", "550 5.4.5 Daily user sending quota exceeded"),
    ],
)
async def test_a_refusal_of_the_sender_keeps_the_mail_and_costs_no_code(deployment, mails, answers, reply):
    async with deployment.running(options(mails.port), DeliveryBackoff(first=0)) as service:
        for _ in range(servicer.BY_RECIPIENT.most):
            getattr(mails, answers).append(reply)
            with pytest.raises(Unavailable, match="whatever the address"):
                await ask(service)
        await subscribe(service, mails)
        getattr(mails, answers).extend([reply] * 2)
        await deployment.notify("anna", game="mine")
        await until(deployment.is_idle)

    assert games(mails) == ["mine"]


async def test_a_code_has_five_tries(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        await ask(service)
        for left in reversed(range(5)):
            with pytest.raises(Refusal, match=f"Tries left: {left}"):
                await confirm(service, "é")
        with pytest.raises(Conflict):
            await confirm(service, mails.code())
        await ask(service)

        assert (await confirm(service, mails.code())).confirmed


async def test_an_address_is_forgotten_when_its_code_expires(deployment, mails, monkeypatch):
    monkeypatch.setattr(servicer, "CODE_SECONDS", 0)
    async with deployment.running(options(mails.port)) as service:
        await ask(service)
        await until(deployment.is_idle)

        assert not await deployment.store.redis.exists(deployment.store.keys.subscription("anna"))
        with pytest.raises(Conflict):
            await confirm(service, mails.code())


async def test_no_number_of_players_can_flood_a_stranger_and_one_player_reaches_few(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        for number, spelling in enumerate(["cleo@mail.test", "Cleo+1@MAIL.test", "c.leo@mail.test"]):
            await ask(service, spelling, f"guest{number}")
        with pytest.raises(TooOften):
            await ask(service, "cleo+2@mail.test")
        for number in range(5):
            await ask(service, f"n{number}@mail.test")
        with pytest.raises(TooOften):
            await ask(service)

    assert len(mails) == 8


async def test_fresh_guests_leave_a_share_of_the_codes_to_established_players(deployment, mails, monkeypatch):
    monkeypatch.setattr(servicer, "BY_ANYBODY", servicer.BY_ANYBODY._replace(most=3))
    monkeypatch.setattr(servicer, "RESERVE", servicer.RESERVE._replace(most=2))
    await deployment.notify("anna", seconds_ago=DAY + 1)
    await deployment.notify("anna")
    await deployment.notify("ben", seconds_ago=DAY - HOUR)
    async with deployment.running(options(mails.port)) as service:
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


async def test_guests_leave_that_share_whenever_their_hour_ends(deployment, mails, monkeypatch):
    monkeypatch.setattr(servicer, "BY_ANYBODY", servicer.BY_ANYBODY._replace(most=3))
    monkeypatch.setattr(servicer, "RESERVE", servicer.RESERVE._replace(most=2))
    await deployment.notify("anna", seconds_ago=DAY + 1)
    async with deployment.running(options(mails.port)) as service:
        for guests in "abc", "def":
            await deployment.store.redis.delete(deployment.store.keys.quota(servicer.BY_ANYBODY.name, "all"))
            for guest in guests:
                await ask(service, f"{guest}@mail.test", guest)
        for _ in range(2):
            await ask(service)
    assert mails.recipients[6:] == [ANNA, ANNA]


async def test_a_mail_that_fails_leaves_the_earlier_address(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
        await subscribe(service, mails)
        mails.refusals.append(550)
        with pytest.raises(Refusal, match="refuses this mail"):
            await ask(service, "other@mail.test")

        assert (await ask(service)).confirmed
        assert mails == []


async def test_only_the_key_in_a_mail_unsubscribes(deployment, mails):
    async with deployment.running(options(mails.port)) as service:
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
async def test_tls_needs_a_trusted_certificate_and_carries_the_login(
    deployment, scheme, tmp_path, monkeypatch
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    security = {"ssl_context": tls, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": tls}

    def log_in(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"u@x", b"p/w"), handled=False)

    with smtp_server(authenticator=log_in, auth_required=True, **security) as mails:
        async with deployment.running(options(mails.port, f"{scheme}://u%40x:p%2Fw@")) as service:
            with pytest.raises(Unavailable):
                await ask(service)
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
            await ask(service)

    assert mails.recipients == [ANNA]


async def test_starttls_never_falls_back_to_plain_text_and_the_failure_costs_no_code(deployment, mails):
    async with deployment.running(options(mails.port, "smtp+starttls://")) as service:
        for _ in range(servicer.BY_RECIPIENT.most + 1):
            with pytest.raises(Unavailable):
                await ask(service)

    assert mails == []
