"""What a process learns from its environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from roundhouse_runtime.variables import PREFIX, SERVICES, checked
from roundhouse_runtime.variables import SettingsError as SettingsError


class Tls(NamedTuple):
    """The paths of PEM files."""

    ca: str
    cert: str
    key: str


@dataclass(frozen=True)
class Settings:
    redis_url: str = field(repr=False)
    broker_url: str = field(repr=False)
    """Celery's. Kombu cannot use a Redis Cluster, so it may differ from the log's."""
    prefix: str
    """Starts every key and queue, so that platforms can share a Redis."""
    listen: str
    """The `host:port` at which this process serves, if it does."""
    addresses: Mapping[str, str]
    """The gRPC target of each service, by name."""
    operator_secret: str = field(default="", repr=False)
    """What the lobby asks of whoever bans a player. Without one, nobody can."""
    redis_replicas: int | None = None
    """How many replicas must have an append before it is acknowledged. None for those that Redis reports."""
    redis_sync: bool = True
    """Whether they and the master must have it on disk."""
    archive_url: str = field(default="", repr=False)
    archive_after_seconds: float = 3600
    cached_games: int = 4096
    """How many folded games a deciding service keeps."""
    service_secret: str = field(default="", repr=False)
    """One, or two with a comma between. The first is sent, and either is accepted."""
    service_tls: Tls | None = None
    grpc_listen: str = ""
    metrics_listen: str = ""
    public_metrics: bool = True
    log_format: str = "text"
    log_level: str = "warning"
    drain_delay_seconds: float = 0
    """How long a part goes on serving once its readiness fails."""
    drain_seconds: float = 2
    """How long the calls in flight then have."""
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Every variable by its full name, for those that only one part understands."""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        variables = checked(environment)
        ours = {name.removeprefix(PREFIX).lower(): value for name, value in variables.items()}
        if not ours["redis_url"]:
            raise SettingsError("ROUNDHOUSE_REDIS_URL is not set. `roundhouse up` starts every part for you.")
        require_broker(ours["redis_url"], ours["broker_url"])
        tls = Tls(*(ours[f"service_tls_{file}"] for file in Tls._fields))
        if any(tls) and not all(tls):
            raise SettingsError("Set all of ROUNDHOUSE_SERVICE_TLS_CA, _CERT and _KEY, or none.")
        return cls(
            redis_url=ours["redis_url"],
            broker_url=ours["broker_url"] or ours["redis_url"],
            prefix=ours["prefix"],
            listen=ours["listen"],
            addresses={name: ours[f"{name}_address"] for name in SERVICES if ours[f"{name}_address"]},
            operator_secret=ours["operator_secret"],
            redis_replicas=int(ours["redis_replicas"]) if ours["redis_replicas"] else None,
            redis_sync=ours["redis_sync"].lower() == "on",
            archive_url=ours["archive_url"],
            archive_after_seconds=float(ours["archive_after_seconds"]),
            cached_games=int(ours["cached_games"]),
            service_secret=ours["service_secret"],
            service_tls=tls if all(tls) else None,
            grpc_listen=ours["grpc_listen"],
            metrics_listen=ours["metrics_listen"],
            public_metrics=ours["public_metrics"].lower() != "off",
            log_format=ours["log_format"].lower(),
            log_level=ours["log_level"].lower(),
            drain_delay_seconds=float(ours["drain_delay_seconds"]),
            drain_seconds=float(ours["drain_seconds"]),
            variables=variables,
        )

    def address(self, service: str) -> str:
        if service not in self.addresses:
            raise SettingsError(f"ROUNDHOUSE_{service.upper()}_ADDRESS is not set.")
        return self.addresses[service]


def require_broker(redis_url: str, broker_url: str) -> None:
    if "+cluster" in redis_url.partition(":")[0] and not broker_url:
        raise SettingsError("ROUNDHOUSE_BROKER_URL is not set, and Celery cannot use a Redis Cluster.")


def require_no_eviction(facts: Mapping[str, object]) -> None:
    """`facts` are a master's answer to INFO."""
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        raise SettingsError(
            f"The Redis at ROUNDHOUSE_REDIS_URL may evict games: its maxmemory-policy is {policy}. "
            "Set it to noeviction."
        )
