"""Which addresses and URLs a webhook may have. Nothing is looked up or connected to."""

import time
from email.utils import formatdate
from ipaddress import ip_address, ip_network

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_notices.service.webhooks.guard import AddressGuard, parse_url
from roundhouse_notices.service.webhooks.posting import retry_after

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.100
    192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    100::1 2001::1 2001:db8::1 2002:7f00:1:: 3fff::1 fc00::1 fd00::1 fe80::1 fec0::1 ff02::1 ff0e::1
""".split()  # noqa: SIM905
PUBLIC = ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"]


def test_only_public_addresses_are_permitted():
    assert [each for each in NOT_PUBLIC + PUBLIC if AddressGuard().permits(ip_address(each))] == PUBLIC


def test_the_operator_allows_just_the_networks_that_they_name():
    guard = AddressGuard([ip_network("10.0.0.0/24")])

    permitted = [each for each in NOT_PUBLIC if guard.permits(ip_address(each))]

    assert permitted == ["10.0.0.1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1"]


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
        parse_url(url)


def test_retry_after_is_seconds_or_a_date():
    assert retry_after(formatdate(time.time() + 100, usegmt=True)) == pytest.approx(100, abs=5)
    assert [retry_after(each) for each in ("7", "1.5", "-3", "nan", "soon", "")] == [7, 1.5, 0, 0, 0, 0]
