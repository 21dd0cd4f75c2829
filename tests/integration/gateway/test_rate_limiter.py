"""The rate limiter on a real Redis, with no gateway running."""

import asyncio
import uuid

from roundhouse.local.ports import HOST, reserved_port
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.throttle.buckets import RateLimit, TokenBuckets
from roundhouse_gateway.throttle.limiter import RateLimiter
from roundhouse_kernel.errors import TooOften
from roundhouse_runtime.settings import Settings


def test_the_default_rate_passes_a_burst_and_refuses_a_flood(redis_url):
    call = next(call.binding for call in public_calls() if call.binding.method.name == "GetGame")

    async def admitted(limiter, tokens):
        for count, token in enumerate(tokens):
            try:
                await limiter.admit(call, token, "192.0.2.1", [])
            except TooOften:
                return count
        return None

    async def flood(tokens):
        store = EventStore(redis_url, uuid.uuid4().hex)
        try:
            return await admitted(RateLimiter(store, Settings(redis_url=redis_url)), tokens)
        finally:
            await store.close()

    assert asyncio.run(flood(["anna"] * 20_000)) >= 1000
    assert asyncio.run(flood([f"member {number}" for number in range(30)] * 1000)) >= 2000


def test_requests_pass_while_redis_is_down():
    async def spend_past_the_burst(port):
        store = EventStore(f"redis://{HOST}:{port}", "test")
        buckets = TokenBuckets(store)
        passed = [await buckets.spend(RateLimit("token", 1, 1), "anna") for _ in range(5)]
        await store.close()
        return len(passed)

    with reserved_port() as unanswered:
        assert asyncio.run(spend_past_the_burst(unanswered)) == 5
