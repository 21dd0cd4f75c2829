"""The rate limits, which every call passes before any work is done for it."""

import hashlib
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from roundhouse_eventstore.quotas import limit_factor
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.throttle.addresses import client_address, parse_proxies
from roundhouse_gateway.throttle.buckets import RateLimit, TokenBuckets
from roundhouse_gateway.throttle.clients import CURRENT_CLIENT, ClientIdentity, limited_address
from roundhouse_gateway.throttle.open_streams import OpenStreams
from roundhouse_kernel.errors import Conflict, InternalError, TooOften, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.http_binding import Binding
from roundhouse_runtime.settings import Settings

BY_TOKEN = RateLimit("token", per_second=500, burst=1000)
BY_ADDRESS = RateLimit("address", per_second=1000, burst=2000)
CREATIONS = RateLimit("creations", per_second=10, burst=600)
FAILURES = RateLimit("failures", per_second=10, burst=600)
CREATING_CALLS = {
    "CreatePlayer",
    "SignUp",
    "CreateGame",
    "ImportGame",
    "ForkGame",
    "CreateTournament",
    "CreateNextSeason",
}
STREAMS_BY_TOKEN = 100
STREAMS_BY_ADDRESS = 1000


class RateLimiter:
    def __init__(self, store: EventStore, settings: Settings) -> None:
        self._factor = limit_factor(settings.rate_limit)
        self._proxies = parse_proxies(settings.trusted_proxies)
        self._buckets = TokenBuckets(store)
        self.open_streams = OpenStreams(store)
        self._by_token, self._by_address, self._creations, self._failures = (
            rate.times(self._factor or 1) for rate in (BY_TOKEN, BY_ADDRESS, CREATIONS, FAILURES)
        )

    async def admit(self, call: Binding, token: str | None, peer: str, forwarded_for: Iterable[str]) -> None:
        """Counts a call, or raises TooOften. A stream counts as open until the current task ends."""
        address = client_address(peer, forwarded_for, self._proxies)
        caller = _digest(token) if token else address
        factor = self._factor
        CURRENT_CLIENT.set(ClientIdentity(address, caller, limited=factor is not None))
        if factor is None:
            return
        # The token comes first, so that one refused caller does not use up its neighbours' allowance.
        await self._buckets.spend(self._by_token, caller)
        await self._buckets.spend(self._by_address, address)
        if call.name in CREATING_CALLS:
            await self._buckets.spend(self._creations, address)
        if call.streams:
            limits = {address: STREAMS_BY_ADDRESS} | ({caller: STREAMS_BY_TOKEN} if token else {})
            await self.open_streams.hold({who: math.ceil(limit * factor) for who, limit in limits.items()})

    @asynccontextmanager
    async def creating_guests(self, count: int) -> AsyncIterator[None]:
        """Counts guests that an organiser adds as new players, and refunds them if none was created."""
        rate, address = self._creations, limited_address()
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
            if (
                not isinstance(refusal, Unavailable | InternalError | Conflict)
                and refusal.code != "tournament_full"
            ):
                with suppress(Unavailable):
                    await self._buckets.take(rate, address, -count)
            raise

    async def count_failure(self, refusal: Refusal, peer: str, forwarded_for: Iterable[str]) -> Refusal:
        """Counts a failed authentication and returns its refusal. Valid credentials are never blocked."""
        if self._factor is not None:
            address = client_address(peer, forwarded_for, self._proxies)
            try:
                await self._buckets.spend(self._failures, address)
            except TooOften as too_often:
                return too_often
        return refusal


def _digest(token: str) -> str:
    """A fixed-length name for a token, which does not reveal it to a reader of Redis."""
    return hashlib.blake2b(token.encode(errors="replace"), digest_size=16).hexdigest()
