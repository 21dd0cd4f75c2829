"""The processes that make up the platform, and the settings of each."""

import os
import secrets
import sys
from collections.abc import Mapping

from roundhouse.local.child import Program
from roundhouse.local.folder import OPERATOR_SECRET
from roundhouse.local.ports import HOST
from roundhouse.local.redis_server import RedisServer
from roundhouse_runtime.settings import SERVICES

GATEWAY = "gateway"
GATEWAY_GRPC = "gateway-grpc"
SERVICE_SECRET = "ROUNDHOUSE_SERVICE_SECRET"


def module_of(part: str) -> str:
    """What `python -m` runs. `routes` is the API of the route service, and `routing` its worker."""
    return "roundhouse_routing.api" if part == "routes" else f"roundhouse_{part}"


def programs(
    store: RedisServer, ports: Mapping[str, int], routing_workers: int, operator_secret: str, archive_url: str
) -> list[Program]:
    """Every part but Redis. `ports` has the gateway's two and each service's."""
    addresses = {name: f"{HOST}:{port}" for name, port in ports.items()}
    common = {
        "ROUNDHOUSE_REDIS_URL": store.url,
        "ROUNDHOUSE_PREFIX": store.prefix,
        "ROUNDHOUSE_ARCHIVE_URL": archive_url,
        OPERATOR_SECRET: operator_secret,
        SERVICE_SECRET: os.environ.get(SERVICE_SECRET) or secrets.token_urlsafe(32),
        "ROUNDHOUSE_GRPC_LISTEN": addresses[GATEWAY_GRPC],
        **{f"ROUNDHOUSE_{name.upper()}_ADDRESS": addresses[name] for name in SERVICES},
    }
    parts = {name: name for name in (GATEWAY, *SERVICES, "bots", "routing")}
    parts |= {f"routing-{number}": "routing" for number in range(2, routing_workers + 1)}
    return [
        Program(
            name,
            # -P keeps files in the current folder from shadowing our modules.
            [sys.executable, "-P", "-m", module_of(part)],
            common
            | {"ROUNDHOUSE_LISTEN": addresses.get(name, "")}
            # The parts cannot share the one metrics port, so only the gateway keeps it.
            | ({} if name == GATEWAY else {"ROUNDHOUSE_METRICS_LISTEN": ""}),
        )
        for name, part in parts.items()
    ]
