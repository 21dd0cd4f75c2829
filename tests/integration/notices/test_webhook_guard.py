"""The check of addresses. No name is really looked up, and only this file's own servers are connected to."""

import ssl
import time
from email.utils import formatdate
from ipaddress import ip_address, ip_network

import pytest
import trustme

from roundhouse_kernel.messages import Refusal
from roundhouse_notices.service.webhooks.guard import Guard, parsed, spelled
from roundhouse_notices.service.webhooks.posting import Poster, retry_after
from tests.support.notices.outlets import LOOPBACK, Target, silence

pytestmark = pytest.mark.anyio

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.100
    192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    100::1 2001::1 2001:db8::1 2002:7f00:1:: 3fff::1 fc00::1 fd00::1 fe80::1 fec0::1 ff02::1 ff0e::1
""".split()  # noqa: SIM905
PUBLIC = ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"]


def names(*answers):
    """A name server that gives each of these answers once."""
    left = list(answers)

    async def look_up(name):
        return [ip_address(address) for address in left.pop(0).split()]

    return look_up


def test_only_public_addresses_are_permitted():
    assert [each for each in NOT_PUBLIC + PUBLIC if Guard().permits(ip_address(each))] == PUBLIC


def test_the_operator_allows_just_the_networks_that_they_name():
    guard = Guard([ip_network("10.0.0.0/24")])

    permitted = [each for each in NOT_PUBLIC if guard.permits(ip_address(each))]

    assert permitted == ["10.0.0.1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1"]


@pytest.mark.parametrize(
    "host", ["2130706433", "0x7f000001", "017700000001", "127.1", "0x7f.1", "127.0.0.1."]
)
async def test_an_odd_spelling_is_judged_as_the_address_that_it_spells(host):
    assert spelled(host) == ip_address("127.0.0.1")
    with pytest.raises(Refusal, match="public"):
        await Guard(look_up=names()).addresses(parsed(f"http://{host}/"))


@pytest.mark.parametrize("answer", ["10.0.0.1", "11.0.0.1 127.0.0.1", "2a00::1 ::1", ""])
async def test_a_name_is_refused_unless_all_of_its_addresses_are_public(answer):
    with pytest.raises(Refusal, match="public"):
        await Guard(look_up=names(answer)).addresses(parsed("https://hooks.test/"))


@pytest.mark.parametrize(
    "url",
    [
        *("", "hooks.test", "ftp://hooks.test", "file:///x", "http://", "http://a:b@hooks.test"),
        *("http://hooks.test:0", "http://hooks.test:65536", "http://hooks.test/\r\nx: y", "http://xn--/"),
        *("http://[::1", "http://[fe80::1%25eth0]/", "http://0177.0.0.1/", "http://hooks.test/" + "a" * 2000),
    ],
    ids=lambda url: url[:30],
)
def test_a_url_is_plain_http_or_https(url):
    with pytest.raises(Refusal, match="http or https"):
        parsed(url)


async def test_each_post_looks_the_name_up_once_and_goes_to_the_address_that_was_checked():
    poster = Poster(Guard(LOOPBACK, names("127.0.0.1", "")))
    with Target() as target:
        url = f"http://hooks.test:{target.port}/a?b=c"
        first, second = await poster.post(url, {}, b"{}"), await poster.post(url, {}, b"{}")

    assert (first.problem, "public" in second.problem) == ("", True)
    assert [(post.path, post.headers["host"]) for post in target.posts] == [
        ("/a?b=c", f"hooks.test:{target.port}")
    ]


async def test_a_refused_target_is_not_connected_to():
    with Target() as target:
        outcome = await Poster(Guard()).post(target.url, {}, b"{}")

    assert "public" in outcome.problem
    assert target.posts == []


async def test_a_certificate_must_be_for_the_urls_host(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("hooks.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    poster = Poster(Guard(LOOPBACK, names("127.0.0.1", "127.0.0.1")))
    with Target(tls=tls) as target:
        right = await poster.post(f"https://hooks.test:{target.port}/", {}, b"{}")
        wrong = await poster.post(f"https://other.test:{target.port}/", {}, b"{}")

    assert (right.status, len(target.posts)) == (204, 1)
    assert "certificate" in wrong.problem


async def test_neither_a_redirect_nor_a_proxy_leads_elsewhere(monkeypatch):
    with Target() as elsewhere, Target((307, {"location": elsewhere.url})) as target:
        for name in "http_proxy", "HTTP_PROXY", "ALL_PROXY":
            monkeypatch.setenv(name, f"http://127.0.0.1:{elsewhere.port}")
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        outcome = await Poster(Guard(LOOPBACK)).post(target.url, {}, b"{}")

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
        outcome = await Poster(Guard(LOOPBACK), 0.2 if answer is silence else 10).post(target.url, {}, b"{}")

    assert outcome.problem.startswith(problem)
    assert bool(outcome.problem) == bool(problem)


def test_retry_after_is_seconds_or_a_date():
    assert retry_after(formatdate(time.time() + 100, usegmt=True)) == pytest.approx(100, abs=5)
    assert [retry_after(each) for each in ("7", "1.5", "-3", "nan", "soon", "")] == [7, 1.5, 0, 0, 0, 0]
