"""Calls between services after their names have failed to resolve. The DNS server is ours, on loopback."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime import rpc
from tests.integration.runtime.test_rpc import SETTINGS, Names, caller
from tests.support.runtime.replica import echo

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("outage", [2, pytest.param(48, marks=pytest.mark.long)])
async def test_the_first_call_soon_after_the_outage_succeeds(outage):
    """After 48 s, gRPC's own next look-up is usually far more than 2.5 s away."""
    hosts, loop = [], asyncio.get_running_loop()
    async with AsyncExitStack() as stack:
        dns, _ = await loop.create_datagram_endpoint(lambda: Names(hosts), ("127.0.0.1", 0))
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
