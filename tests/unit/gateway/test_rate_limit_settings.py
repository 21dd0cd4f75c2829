"""The settings of the rate limiter, the address that it counts, and its refusals."""

import ast
from ipaddress import ip_network
from pathlib import Path

import pytest

from roundhouse_eventstore.quotas import limit_factor
from roundhouse_gateway.throttle.addresses import client_address, parse_proxies
from roundhouse_gateway.throttle.limiter import RateLimiter
from roundhouse_runtime.settings import Settings, SettingsError
from tests.support.paths import ROOT

UNUSED_REDIS = "redis://127.0.0.1"


def test_every_refusal_for_rate_names_the_wait_that_becomes_its_retry_after():
    sources = [file for folder in ("gateway", "services", "libs") for file in (ROOT / folder).rglob("*.py")]
    refusals = [
        node
        for text in map(Path.read_text, sources)
        if "TooOften(" in text
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("TooOften")
    ]

    assert refusals
    assert [
        ast.unparse(node) for node in refusals if "seconds" not in {word.arg for word in node.keywords}
    ] == []


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "counted"),
    [
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1"),
        ("10.0.0.1:5000", ["192.0.2.9, 192.0.2.2", "10.0.0.2"], "192.0.2.2"),
        ("[::ffff:10.0.0.1]:5000", ["192.0.2.2:80"], "192.0.2.2"),
        ("10.0.0.1", ["192.0.2.9, nonsense"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("2001:db8::7", [], "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_may_name_the_caller(peer, forwarded_for, counted):
    assert client_address(peer, forwarded_for, [ip_network("10.0.0.0/8")]) == counted


def test_limits_hold_and_no_proxy_is_trusted_by_default():
    defaults = Settings(redis_url=UNUSED_REDIS)

    assert (limit_factor(defaults.rate_limit), parse_proxies(defaults.trusted_proxies)) == (1, [])


@pytest.mark.parametrize("name", ["ROUNDHOUSE_RATE_LIMIT", "ROUNDHOUSE_TRUSTED_PROXIES"])
@pytest.mark.parametrize("value", ["nan", "0", "lots"])
def test_a_senseless_setting_is_refused_by_name(name, value):
    with pytest.raises(SettingsError, match=name):
        RateLimiter(None, Settings.from_environment({"ROUNDHOUSE_REDIS_URL": UNUSED_REDIS, name: value}))
