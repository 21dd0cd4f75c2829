"""The processes that make up the platform, and what each is told."""

import sys
from collections.abc import Mapping

from roundhouse.local.child import Program
from roundhouse.local.ports import HOST
from roundhouse.local.store import Store

GATEWAY = "gateway"
SERVICES = ("lobby", "market", "map", "operations")
"""Each serves gRPC on a port of its own."""
WORKERS = ("routing", "bots")


def programs(store: Store, ports: Mapping[str, int]) -> list[Program]:
    """Every part but Redis. `ports` has the gateway's and each service's."""
    addresses = {name: f"{HOST}:{port}" for name, port in ports.items()}
    common = {
        "ROUNDHOUSE_REDIS_URL": store.url,
        "ROUNDHOUSE_PREFIX": store.prefix,
        **{f"ROUNDHOUSE_{name.upper()}_ADDRESS": addresses[name] for name in SERVICES},
    }
    return [
        Program(
            name,
            # -P keeps the current folder's files from standing in for our modules.
            [sys.executable, "-P", "-m", f"roundhouse_{name}"],
            {**common, "ROUNDHOUSE_LISTEN": addresses.get(name, "")},
        )
        for name in (GATEWAY, *SERVICES, *WORKERS)
    ]
