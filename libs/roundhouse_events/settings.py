"""What a process learns from its environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field


class SettingsError(Exception):
    """A setting is missing or makes no sense."""


@dataclass(frozen=True)
class Settings:
    redis_url: str
    broker_url: str
    """Celery's. Kombu cannot use a Redis Cluster, so it may differ from the log's."""
    prefix: str
    """Starts every key and queue, so that platforms can share a Redis."""
    listen: str
    """The `host:port` at which this process serves, if it does."""
    addresses: Mapping[str, str]
    """The gRPC target of each service, by name."""
    operator_secret: str = field(default="", repr=False)
    """What the lobby asks of whoever bans a player. Without one, nobody can."""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        ours = {
            name.removeprefix("ROUNDHOUSE_").lower(): value
            for name, value in environment.items()
            if name.startswith("ROUNDHOUSE_") and value
        }
        if "redis_url" not in ours:
            raise SettingsError("ROUNDHOUSE_REDIS_URL is not set. `roundhouse up` starts every part for you.")
        return cls(
            redis_url=ours["redis_url"],
            broker_url=ours.get("broker_url", ours["redis_url"]),
            prefix=ours.get("prefix", "roundhouse"),
            listen=ours.get("listen", ""),
            operator_secret=ours.get("operator_secret", "").strip(),
            addresses={
                name.removesuffix("_address"): value
                for name, value in ours.items()
                if name.endswith("_address")
            },
        )

    def address(self, service: str) -> str:
        if service not in self.addresses:
            raise SettingsError(f"ROUNDHOUSE_{service.upper()}_ADDRESS is not set.")
        return self.addresses[service]
