"""The limits, and the one check that every call passes before any work is done for it."""

import hashlib
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar

from roundhouse_eventstore.streams.store import Store
from roundhouse_gateway.clients import CLIENT
from roundhouse_gateway.throttle.addresses import client_address
from roundhouse_gateway.throttle.buckets import Buckets, Rate
from roundhouse_gateway.throttle.policy import Policy
from roundhouse_gateway.throttle.streams import OpenStreams
from roundhouse_kernel.errors import Bug, Conflict, TooOften, Unavailable
from roundhouse_kernel.http_binding import Binding
from roundhouse_kernel.messages import Refusal

BY_TOKEN = Rate("token", per_second=500, burst=1000)
BY_ADDRESS = Rate("address", per_second=1000, burst=2000)
CREATIONS = Rate("creations", per_second=10, burst=600)
FAILURES = Rate("failures", per_second=10, burst=600)
CREATING = {"CreatePlayer", "SignUp", "CreateGame", "ImportGame", "ForkGame", "CreateTournament"}
STREAMS_BY_TOKEN = 100
STREAMS_BY_ADDRESS = 1000
CALLER_ADDRESS: ContextVar[str] = ContextVar("caller_address", default="")
"""The address of the call being answered. Empty while the limits are lifted."""


class Gate:
    def __init__(self, store: Store, policy: Policy) -> None:
        self._policy = policy
        self._buckets = Buckets(store)
        self.streams = OpenStreams(store)
        self._by_token, self._by_address, self._creations, self._failures = (
            rate.times(policy.factor or 1) for rate in (BY_TOKEN, BY_ADDRESS, CREATIONS, FAILURES)
        )

    async def admit(self, call: Binding, token: str | None, peer: str, forwarded_for: Iterable[str]) -> None:
        """Raises TooOften. A stream keeps its place for as long as the task that asks."""
        address = client_address(peer, forwarded_for, self._policy.proxies)
        caller = _digest(token) if token else address
        CLIENT.set(f"{address} {caller}")
        factor = self._policy.factor
        if factor is None:
            return
        CALLER_ADDRESS.set(address)
        # The token comes first, so that one refused caller does not use up its neighbours' allowance.
        await self._buckets.spend(self._by_token, caller)
        await self._buckets.spend(self._by_address, address)
        if call.name in CREATING:
            await self._buckets.spend(self._creations, address)
        if call.streams:
            limits = {address: STREAMS_BY_ADDRESS} | ({caller: STREAMS_BY_TOKEN} if token else {})
            await self.streams.hold({who: math.ceil(most * factor) for who, most in limits.items()})

    @asynccontextmanager
    async def making_players(self, count: int) -> AsyncIterator[None]:
        """Counts guests made for others as new players, and refunds them if the block makes none."""
        rate, address = self._creations, CALLER_ADDRESS.get()
        if not (address and count):
            yield
            return
        if count > rate.burst:
            raise Refusal("too_many_guests", "Add {most} guests at a time at most.", most=rate.burst)
        if seconds := await self._buckets.take(rate, address, count):
            raise TooOften(
                "too_many_new_players",
                "An address may make {most} players at once, then {rate} a minute. Try again in {seconds} s.",
                most=rate.burst,
                rate=round(rate.per_second * 60),
                seconds=seconds,
            )
        try:
            yield
        except Refusal as refusal:
            # A tournament may close or fill up after the guests were made.
            if not isinstance(refusal, Unavailable | Bug | Conflict) and refusal.code != "tournament_full":
                with suppress(Unavailable):
                    await self._buckets.take(rate, address, -count)
            raise

    async def count_failure(self, refusal: Refusal, peer: str, forwarded_for: Iterable[str]) -> Refusal:
        """The refusal to send for bad credentials. Good ones at the same address are never held up."""
        if self._policy.factor is not None:
            address = client_address(peer, forwarded_for, self._policy.proxies)
            try:
                await self._buckets.spend(self._failures, address)
            except TooOften as too_often:
                return too_often
        return refusal


def _digest(token: str) -> str:
    """Short whatever was sent, and of no use to one who reads Redis."""
    return hashlib.blake2b(token.encode(errors="replace"), digest_size=16).hexdigest()
