"""Limits on how much one player may store, counted in Redis across all replicas."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import InternalError, TooOften, Unavailable
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_runtime.settings import SettingsError

DAY = 86_400
MIN_FACTOR = 0.01
MAX_FACTOR = 1000

# The key holds the used share of the allowance and its time, and expires when the allowance has refilled. A
# negative share is a refund. Returns the seconds to wait, or 0 if the share was taken.
_SPEND = """
local share, period = tonumber(ARGV[1]), tonumber(ARGV[2])
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local used, since = string.match(redis.call('GET', KEYS[1]) or '0 0', '(%S+) (%S+)')
used = math.max(0, used - math.max(0, now - since) / period) + share
if share > 0 and used > 1 + 1e-9 then return math.ceil((used - 1) * period) end
if used <= 0 then redis.call('DEL', KEYS[1]) return 0 end
redis.call('SET', KEYS[1], string.format('%.17g %.6f', used, now), 'EX', math.ceil(used * period))
return 0
"""


class Quota(NamedTuple):
    """An allowance of `most` that refills evenly over a day."""

    name: str
    most: int
    unit: Words
    """What is counted, in the plural, such as `Words("quota.games", "new games")`."""


class Quotas:
    """Daily allowances, which ROUNDHOUSE_RATE_LIMIT scales or switches off."""

    def __init__(self, store: EventStore, rate_limit: str = "") -> None:
        """`rate_limit` is the setting's text, and by default the one that the store was opened with."""
        self._keys = store.keys
        self._script = store.redis.register_script(_SPEND)
        self._factor = limit_factor(rate_limit or store.rate_limit)

    async def spend(self, quota: Quota, who: str, amount: int = 1) -> None:
        """Takes all of the amount or none. Raises TooOften, or a Refusal if no wait would be enough."""
        if self._factor is None or not amount:
            return
        most = math.ceil(quota.most * self._factor)
        if amount > most:
            raise Refusal(
                "over_quota",
                "That takes {amount} {unit}, and the limit is {most} a day.",
                amount=amount,
                unit=quota.unit,
                most=most,
            )
        with translate_redis_errors():
            wait = await self._script([self._keys.quota(quota.name, who)], [amount / most, DAY])
        if wait:
            raise TooOften(
                "quota_exceeded",
                "The limit is {most} {unit} a day. Try again in {seconds} s.",
                most=most,
                unit=quota.unit,
                seconds=wait,
            )

    async def refund(self, quota: Quota, who: str, amount: int = 1) -> None:
        """Never fails, since a refund that is lost in an outage only makes the player wait."""
        with suppress(Unavailable):
            await self.spend(quota, who, -amount)

    @asynccontextmanager
    async def spending(self, quota: Quota, who: str, amount: int = 1) -> AsyncIterator[None]:
        """Spends before the block, and refunds if the block is refused and so stored nothing."""
        await self.spend(quota, who, amount)
        try:
            yield
        except Refusal as refusal:
            if not isinstance(refusal, Unavailable | InternalError):
                await self.refund(quota, who, amount)
            raise


def limit_factor(setting: str) -> float | None:
    """The factor by which ROUNDHOUSE_RATE_LIMIT multiplies the limits, or None if they are off."""
    text = setting.strip().lower()
    if text == "off":
        return None
    try:
        factor = 1 if text in ("", "on") else float(text)
    except ValueError:
        factor = math.nan
    if not MIN_FACTOR <= factor <= MAX_FACTOR:
        raise SettingsError(
            "ROUNDHOUSE_RATE_LIMIT must be on, off or a factor "
            f"from {MIN_FACTOR} to {MAX_FACTOR}, not {text!r}."
        )
    return factor
