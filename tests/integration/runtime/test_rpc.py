"""Calls between services: who may make them, where they go, and how a replica leaves."""

import asyncio
import os
import signal
import socket
import struct
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from itertools import repeat
from types import SimpleNamespace

import httpx
import pytest
import trustme

from roundhouse.local.ports import reserved_port
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime import rpc
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.settings import Settings, SettingsError, Tls
from tests.support.eventstore.helpers import PATIENCE
from tests.support.paths import ROOT
from tests.support.platform import environment
from tests.support.runtime.replica import echo
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

OLD, NEW = "the-old-service-secret", "the-new-service-secret"
SETTINGS = Settings(listen="127.0.0.1:0", service_secret=OLD)


def settings(**changes):
    return SETTINGS.model_copy(update=changes)


@asynccontextmanager
async def caller(target, **changes):
    channels = rpc.Channels(settings(map_address=target, **changes))

    async def who(gate=""):
        return (await rpc.call(channels["map"].unary_unary("/E/Who"), str(gate).encode(), PATIENCE)).decode()

    async def whos():
        with rpc.translate_rpc_errors():
            return [name async for name in channels["map"].stream_stream("/E/Whos")(iter([b"", b""]))]

    async def answered_by(*names):
        with suppress(Unavailable):
            return {await who() for _ in range(6)} == set(map(str, names))

    try:
        yield SimpleNamespace(who=who, whos=whos, answered_by=answered_by, channels=channels)
    finally:
        await channels.close()


@contextmanager
def replica(*arguments, **more):
    with reserved_port() as port, reserved_port() as probes:
        given = {
            "REDIS_URL": "redis://127.0.0.1",
            "LISTEN": f"127.0.0.1:{port}",
            "METRICS_LISTEN": f"127.0.0.1:{probes}",
            "SERVICE_SECRET": OLD,
            "DRAIN_SECONDS": "60",
        } | more
        ours = environment(**{f"ROUNDHOUSE_{name}": value for name, value in given.items()})
        command = [sys.executable, "-P", ROOT / "tests/support/runtime/replica.py", *arguments]

        def probe(path):
            with suppress(httpx.TransportError):
                return httpx.get(
                    f"http://127.0.0.1:{probes}{path}", trust_env=False, verify=False
                ).status_code

        with subprocess.Popen(command, env=ours, start_new_session=True) as process:
            process.address, process.probe = given["LISTEN"], probe
            try:
                yield process
            finally:
                process.kill()


@pytest.mark.parametrize("secret", [OLD, NEW, f"{NEW},never-known-to-the-service"])
async def test_either_secret_of_a_rotation_is_accepted(secret):
    async with (
        rpc.serving(settings(service_secret=f"{OLD},{NEW}"), [echo("a")]) as port,
        caller(f"127.0.0.1:{port}", service_secret=secret) as client,
    ):
        assert (await client.who(), await client.whos()) == ("a", [b"a", b"a"])


@pytest.mark.parametrize("secret", ["", NEW, OLD[:-1], f"{OLD}x"])
async def test_without_the_secret_only_health_checks_are_answered(secret, caplog, tmp_path):
    (gate := tmp_path / "gate").touch()
    async with (
        rpc.serving(SETTINGS, [echo("a")]) as port,
        caller(f"127.0.0.1:{port}", service_secret=secret) as client,
    ):
        assert await client.channels.is_serving("map", PATIENCE)
        for call in client.who(gate), client.whos():
            with pytest.raises(Unavailable):
                await call
    assert not gate.with_suffix(".begun").exists()
    assert "refused this part's ROUNDHOUSE_SERVICE_SECRET" in caplog.text


async def test_a_write_that_meets_the_end_of_a_stream_is_an_outage():
    async with (
        rpc.serving(SETTINGS, [echo("a")]) as port,
        caller(f"127.0.0.1:{port}", service_secret=NEW) as client,
    ):
        for _ in range(50):
            stream = client.channels["map"].stream_stream("/E/Whos")(repeat(b""))
            with pytest.raises(Unavailable), rpc.translate_rpc_errors():
                await stream.read()


@pytest.mark.parametrize("listen", ["0.0.0.0:0", "[::]:0", "map:0"])
async def test_a_service_will_not_listen_beyond_loopback_without_a_secret(listen):
    with pytest.raises(SettingsError, match="ROUNDHOUSE_SERVICE_SECRET is not set"):
        await rpc.serve(settings(listen=listen, service_secret=""), [], asyncio.sleep(0))


async def test_with_tls_only_a_caller_who_trusts_the_authority_gets_through(tmp_path):
    authority, tls = trustme.CA(), Tls(*(str(tmp_path / name) for name in Tls._fields))
    files = {f"service_tls_{name}": path for name, path in tls._asdict().items()}
    issued = authority.issue_cert("roundhouse")
    for pem, path in zip(
        (authority.cert_pem, issued.cert_chain_pems[0], issued.private_key_pem), tls, strict=True
    ):
        pem.write_to_path(path)
    trustme.CA().cert_pem.write_to_path(other := str(tmp_path / "other"))
    async with rpc.serving(settings(**files), [echo("a")]) as port:
        async with caller(f"127.0.0.1:{port}", **files) as client:
            assert await client.who() == "a"
        for wrong in {}, files | {"service_tls_ca": other}:
            async with caller(f"127.0.0.1:{port}", **wrong) as client:
                with pytest.raises(Unavailable):
                    await client.who()
    with pytest.raises(SettingsError, match="ROUNDHOUSE_SERVICE_TLS_CERT"):
        await rpc.serve(settings(**files | {"service_tls_key": other}), [])


async def test_calls_spread_over_replicas_and_leave_one_that_is_frozen_or_dead():
    with replica() as one, replica() as other:
        async with caller(f"ipv4:{one.address},{other.address}") as client:
            await until(lambda: client.answered_by(one.pid, other.pid))
            one.send_signal(signal.SIGSTOP)
            os.waitpid(one.pid, os.WUNTRACED)
            outcomes = await asyncio.gather(client.who(), client.who(), return_exceptions=True)
            [lost] = [outcome for outcome in outcomes if isinstance(outcome, Unavailable)]
            assert lost.__cause__.code().name == "UNAVAILABLE", "the pings found it, not the deadline"
            # gRPC may fail the call a moment before its balancer drops the replica, which is still frozen.
            await until(lambda: client.answered_by(other.pid))
            one.send_signal(signal.SIGCONT)
            await until(lambda: client.answered_by(one.pid, other.pid))
            other.kill()
            await until(lambda: client.answered_by(one.pid))


class DnsServer(asyncio.DatagramProtocol):
    """A DNS server that gives the same IPv4 addresses for any name."""

    def __init__(self, hosts):
        self.hosts = hosts

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, sender):
        question = query[12 : query.index(0, 12) + 5]
        hosts = self.hosts if question[-4:-2] == b"\0\1" else []
        records = [struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(host) for host in hosts]
        head = query[:2] + struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
        self.transport.sendto(b"".join([head, question, *records]), sender)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
async def test_a_new_replica_is_found_by_name_and_no_call_fails_meanwhile(monkeypatch):
    monkeypatch.setattr(rpc.server, "MAX_CONNECTION_AGE_MS", 300)
    hosts, loop = ["127.0.0.1"], asyncio.get_running_loop()
    async with AsyncExitStack() as stack:
        dns, _ = await loop.create_datagram_endpoint(lambda: DnsServer(hosts), ("127.0.0.1", 0))
        stack.callback(dns.close)
        port = await stack.enter_async_context(rpc.serving(SETTINGS, [echo("a")]))
        target = f"dns://127.0.0.1:{dns.get_extra_info('sockname')[1]}/map.roundhouse.test.:{port}"
        client = await stack.enter_async_context(caller(target))
        assert await client.who() == "a"
        await stack.enter_async_context(rpc.serving(settings(listen=f"127.0.0.2:{port}"), [echo("b")]))
        hosts.append("127.0.0.2")
        async with asyncio.timeout(PATIENCE):
            while "b" not in await asyncio.gather(*(client.who() for _ in range(8))):
                pass


async def test_a_draining_service_fails_its_readiness_and_finishes_the_call_in_flight(tmp_path):
    with replica() as service:
        await until(lambda: service.probe("/readyz") == 200)
        async with caller(service.address) as client:
            call = asyncio.create_task(client.who(gate := tmp_path / "gate"))
            await until(gate.with_suffix(".begun").exists)
            service.terminate()
            await until(lambda: service.probe("/readyz") == 503)
            assert service.probe("/livez") == 200
            gate.touch()
            assert await call == str(service.pid)
        assert await asyncio.to_thread(service.wait, PATIENCE) == 0


@pytest.mark.parametrize(("queue", "send"), [("first", os.killpg), ("second", os.kill)])
async def test_a_draining_worker_and_its_twin_finish_their_tasks(queue, send, redis_url, store, tmp_path):
    prefix = store.keys.prefix
    with ExitStack() as stack:
        worker = stack.enter_context(replica("work", REDIS_URL=redis_url, PREFIX=prefix))
        app = stack.enter_context(celery_app(Settings(redis_url=redis_url, prefix=prefix), queue))
        app.send_task("wait", [str(gate := tmp_path / "gate")], ignore_result=True)
        await until(lambda: gate.with_suffix(".begun").exists() and worker.probe("/readyz") == 200)
        await until(lambda: store.worker_is_alive("second"))
        send(worker.pid, signal.SIGTERM)
        await until(lambda: worker.probe("/readyz") == 503)

        async def idle_one_has_gone():
            return not await store.worker_is_alive("second")

        if queue == "first":
            await until(idle_one_has_gone)
        gate.touch()
        assert await asyncio.to_thread(worker.wait, PATIENCE) == 0
        assert gate.with_suffix(".done").exists()


@pytest.mark.parametrize("outage", [2, pytest.param(48, marks=pytest.mark.long)])
async def test_the_first_call_soon_after_a_dns_outage_succeeds(outage):
    """After 48 s, gRPC's own next look-up is usually far more than 2.5 s away."""
    hosts, loop = [], asyncio.get_running_loop()
    async with AsyncExitStack() as stack:
        dns, _ = await loop.create_datagram_endpoint(lambda: DnsServer(hosts), ("127.0.0.1", 0))
        stack.callback(dns.close)
        port = await stack.enter_async_context(rpc.serving(SETTINGS, [echo("a")]))
        target = f"dns://127.0.0.1:{dns.get_extra_info('sockname')[1]}/map.roundhouse.test.:{port}"
        client = await stack.enter_async_context(caller(target))
        stub = client.channels["map"].unary_unary("/E/Who")
        with pytest.raises(Unavailable):
            await rpc.call(stub, b"")
        await asyncio.sleep(outage)

        hosts.append("127.0.0.1")
        await asyncio.sleep(2.5)

        assert await rpc.call(stub, b"") == b"a"
        assert await client.whos() == [b"a", b"a"]
