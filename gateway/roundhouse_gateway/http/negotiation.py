"""Content negotiation."""

import re
from collections.abc import Mapping
from functools import lru_cache

from starlette.types import Scope

from roundhouse_gateway.http.incoming import header

PROTOBUF = "application/x-protobuf"


def sends_protobuf(scope: Scope) -> bool:
    return PROTOBUF in _weights(header(scope, "content-type"))


def wants_protobuf(scope: Scope) -> bool:
    """True if Accept names protobuf and does not prefer JSON."""
    weights = _weights(header(scope, "accept"))
    return PROTOBUF in weights and weights[PROTOBUF] >= weights.get("application/json", 0)


def wants_events(scope: Scope) -> bool:
    return "text/event-stream" in (header(scope, "accept") or "").lower()


def wants_gzip(scope: Scope) -> bool:
    """False for a stream, whose headers and events must not wait in a compressor."""
    return "gzip" in _weights(header(scope, "accept-encoding")) and not wants_events(scope)


@lru_cache(64)
def _weights(choices: str | None) -> Mapping[str, float]:
    """The `q` of each choice that a header lists, without those that have `q=0`."""
    weights = {}
    for choice in (choices or "").lower().split(","):
        stated = re.search(r";\s*q=([01](?:\.[0-9]*)?)", choice)
        if weight := float(stated[1]) if stated else 1:
            weights[choice.partition(";")[0].strip()] = weight
    return weights
