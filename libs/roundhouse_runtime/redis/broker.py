"""Translates a Redis URL into Celery's broker settings."""

import os
import ssl
from typing import Any, NamedTuple
from urllib.parse import quote

from redis.backoff import NoBackoff
from redis.retry import Retry

from roundhouse_runtime.redis.address import SENTINEL, RedisAddress
from roundhouse_runtime.redis.masters import DISCOVERY_TIMEOUT

TIMEOUT = 5.0


class Broker(NamedTuple):
    url: str
    transport_options: dict[str, Any]
    tls: dict[str, Any] | None

    @classmethod
    def from_url(cls, url: str) -> "Broker":
        address = RedisAddress.parse(url)
        options: dict[str, Any] = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
        scheme = "redis"
        if address.kind == SENTINEL:
            scheme = "sentinel"
            options["master_name"] = address.master
            options["sentinel_kwargs"] = address.sentinel_options(DISCOVERY_TIMEOUT) | {
                "ssl": address.tls is not None,
                "retry": Retry(NoBackoff(), 0),
            }
        user, password = (quote(part or "", safe="") for part in (address.username, address.password))
        credentials = f"{user}:{password}@" if password else ""
        return cls(
            ";".join(f"{scheme}://{credentials}{node}/{address.db}" for node in address.nodes),
            options,
            address.tls and address.tls | {"ssl_cert_reqs": ssl.CERT_REQUIRED},
        )


def drop_celery_variables() -> None:
    """Celery prefers `CELERY_` variables to an app's own settings, and reads them at each use.

    Any that is set belongs to another program on the host.
    """
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
