"""The check of addresses. No name is really looked up, and only this file's own servers are connected to."""

import ssl
from ipaddress import ip_address

import pytest
import trustme

from roundhouse_kernel.messages import Refusal
from roundhouse_notices.service.webhooks.guard import AddressGuard, ip_literal, parse_url
from roundhouse_notices.service.webhooks.posting import WebhookClient
from tests.support.notices.servers import LOOPBACK, Target, silence

pytestmark = pytest.mark.anyio


def names(*answers):
    """A name server that gives each of these answers once."""
    left = list(answers)

    async def look_up(name):
        return [ip_address(address) for address in left.pop(0).split()]

    return look_up


@pytest.mark.parametrize(
    "host", ["2130706433", "0x7f000001", "017700000001", "127.1", "0x7f.1", "127.0.0.1."]
)
async def test_an_odd_spelling_is_judged_as_the_address_that_it_spells(host):
    assert ip_literal(host) == ip_address("127.0.0.1")
    with pytest.raises(Refusal, match="public"):
        await AddressGuard(look_up=names()).addresses(parse_url(f"http://{host}/"))


@pytest.mark.parametrize("answer", ["10.0.0.1", "11.0.0.1 127.0.0.1", "2a00::1 ::1", ""])
async def test_a_name_is_refused_unless_all_of_its_addresses_are_public(answer):
    with pytest.raises(Refusal, match="public"):
        await AddressGuard(look_up=names(answer)).addresses(parse_url("https://hooks.test/"))


async def test_each_post_looks_the_name_up_once_and_goes_to_the_address_that_was_checked():
    client = WebhookClient(AddressGuard(LOOPBACK, names("127.0.0.1", "")))
    with Target() as target:
        url = f"http://hooks.test:{target.port}/a?b=c"
        first, second = await client.post(url, {}, b"{}"), await client.post(url, {}, b"{}")

    assert (first.problem, "public" in second.problem) == ("", True)
    assert [(post.path, post.headers["host"]) for post in target.posts] == [
        ("/a?b=c", f"hooks.test:{target.port}")
    ]


async def test_a_refused_target_is_not_connected_to():
    with Target() as target:
        outcome = await WebhookClient(AddressGuard()).post(target.url, {}, b"{}")

    assert "public" in outcome.problem
    assert target.posts == []


async def test_a_certificate_must_be_for_the_urls_host(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hooks.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    client = WebhookClient(AddressGuard(LOOPBACK, names("127.0.0.1", "127.0.0.1")))
    with Target(tls=tls) as target:
        right = await client.post(f"https://hooks.test:{target.port}/", {}, b"{}")
        wrong = await client.post(f"https://other.test:{target.port}/", {}, b"{}")

    assert (right.status, len(target.posts)) == (204, 1)
    assert "certificate" in wrong.problem


async def test_neither_a_redirect_nor_a_proxy_leads_elsewhere(monkeypatch):
    with Target() as elsewhere, Target((307, {"location": elsewhere.url})) as target:
        for name in "http_proxy", "HTTP_PROXY", "ALL_PROXY":
            monkeypatch.setenv(name, f"http://127.0.0.1:{elsewhere.port}")
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        outcome = await WebhookClient(AddressGuard(LOOPBACK)).post(target.url, {}, b"{}")

    assert outcome.problem == "The target answered 307. Redirects are not followed."
    assert elsewhere.posts == []


def endless(start, more):
    def answer(target, connection):
        connection.write(start)
        while not target.closing.is_set():
            connection.write(more * 100)

    return answer


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (endless(b"HTTP/1.1 200 OK\r\n\r\n", b"body"), ""),
        (endless(b"HTTP/1.1 200 OK\r\n", b"a: b\r\n"), "The target sent no HTTP"),
        (endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n"), "The target sent no HTTP"),
        (lambda target, connection: connection.write(b"220 hello\r\n\r\n"), "The target sent no HTTP"),
        (lambda target, connection: None, "The target sent no HTTP"),
        (silence, "The target did not answer"),
    ],
)
async def test_what_is_read_from_a_target_is_bounded(answer, problem):
    with Target(answer) as target:
        outcome = await WebhookClient(AddressGuard(LOOPBACK), 0.2 if answer is silence else 10).post(
            target.url, {}, b"{}"
        )

    assert outcome.problem.startswith(problem)
    assert bool(outcome.problem) == bool(problem)
