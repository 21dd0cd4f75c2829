"""Reads that listeners share."""

import asyncio

import pytest

from roundhouse_gateway.live.shared_reads import SharedReads
from roundhouse_kernel.errors import Unavailable


def test_listeners_share_a_read_that_waits_out_an_outage_but_not_its_failure():
    outage = Unavailable("not_ready", "Not serving: {parts}.", parts="map")
    outcomes = [ValueError(), outage, "first", "second"]

    async def read():
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    async def check():
        reads = SharedReads()
        with pytest.raises(ValueError):
            await reads.get("spectators", read)
        together = await asyncio.gather(*(reads.get("spectators", read) for _ in range(2)))
        return [*together, await reads.get("spectators", read), await reads.get("anna", read)]

    assert asyncio.run(check()) == ["first", "first", "first", "second"]


def test_a_shared_read_ends_with_its_last_listener_and_no_sooner():
    async def check():
        reads, answer = SharedReads(), asyncio.Future()
        listeners = [asyncio.create_task(reads.get("game", lambda: answer)) for _ in range(2)]
        given_up = []
        for listener in listeners:
            await asyncio.sleep(0.01)
            listener.cancel()
            await asyncio.wait([listener])
            given_up.append(answer.cancelled())
        return given_up, await reads.get("game", lambda: asyncio.sleep(0, "anew"))

    assert asyncio.run(check()) == ([False, True], "anew")
