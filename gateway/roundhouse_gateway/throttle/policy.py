"""The operator's settings for limits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_network

from roundhouse_events.settings import SettingsError
from roundhouse_gateway.throttle.addresses import Network

SMALLEST_FACTOR = 0.01
LARGEST_FACTOR = 1000


@dataclass(frozen=True)
class Policy:
    factor: float | None
    """Multiplies every limit. None lifts them."""
    proxies: tuple[Network, ...]
    """Those whose X-Forwarded-For is believed."""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Policy":
        return cls(
            _factor(environment.get("ROUNDHOUSE_RATE_LIMIT", "").strip().lower()),
            _proxies(environment.get("ROUNDHOUSE_TRUSTED_PROXIES", "")),
        )


def _factor(text: str) -> float | None:
    if text == "off":
        return None
    try:
        factor = 1 if text in ("", "on") else float(text)
    except ValueError:
        factor = math.nan
    if not SMALLEST_FACTOR <= factor <= LARGEST_FACTOR:
        raise SettingsError(
            "ROUNDHOUSE_RATE_LIMIT must be on, off or a factor "
            f"from {SMALLEST_FACTOR} to {LARGEST_FACTOR}, not {text!r}."
        )
    return factor


def _proxies(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(entry, strict=False) for entry in text.replace(",", " ").split())
    except ValueError as error:
        raise SettingsError(f"ROUNDHOUSE_TRUSTED_PROXIES must list addresses or networks: {error}.") from None
