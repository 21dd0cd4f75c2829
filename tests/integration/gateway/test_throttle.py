"""The rates, their settings and who is counted, with no gateway running."""

import ast
import asyncio
import uuid
from ipaddress import ip_network
from pathlib import Path

import pytest

from roundhouse.local.ports import HOST, reserved_port
from roundhouse_eventstore.streams.store import Store
from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.throttle.addresses import client_address
from roundhouse_gateway.throttle.buckets import Buckets, Rate
from roundhouse_gateway.throttle.gate import Gate
from roundhouse_gateway.throttle.policy import Policy
from roundhouse_kernel.errors import TooOften
from roundhouse_runtime.settings import SettingsError
from tests.support.paths import ROOT


def test_every_refusal_for_rate_names_the_wait_that_becomes_its_retry_after():
    root = ROOT
    sources = [file for folder in ("gateway", "services", "libs") for file in (root / folder).rglob("*.py")]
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


def test_the_default_rate_passes_a_burst_and_refuses_a_flood(redis_url):
    call = next(call.binding for call in public_calls() if call.binding.method.name == "GetGame")

    async def admitted(gate, tokens):
        for count, token in enumerate(tokens):
            try:
                await gate.admit(call, token, "192.0.2.1", [])
            except TooOften:
                return count
        return None

    async def flood(tokens):
        store = Store(redis_url, uuid.uuid4().hex)
        try:
            return await admitted(Gate(store, Policy.from_environment({})), tokens)
        finally:
            await store.close()

    assert asyncio.run(flood(["anna"] * 20_000)) >= 1000
    assert asyncio.run(flood([f"member {number}" for number in range(30)] * 1000)) >= 2000


def test_requests_pass_while_redis_is_down():
    async def spend_past_the_burst(port):
        store = Store(f"redis://{HOST}:{port}", "test")
        buckets = Buckets(store)
        passed = [await buckets.spend(Rate("token", 1, 1), "anna") for _ in range(5)]
        await store.close()
        return len(passed)

    with reserved_port() as unanswered:
        assert asyncio.run(spend_past_the_burst(unanswered)) == 5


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
    assert Policy.from_environment({}) == Policy(factor=1, proxies=())


@pytest.mark.parametrize("name", ["ROUNDHOUSE_RATE_LIMIT", "ROUNDHOUSE_TRUSTED_PROXIES"])
@pytest.mark.parametrize("value", ["nan", "0", "lots"])
def test_a_senseless_setting_is_refused_by_name(name, value):
    with pytest.raises(SettingsError, match=name):
        Policy.from_environment({name: value})
