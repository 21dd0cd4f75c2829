"""What a request's headers say that its sender speaks."""

import re
from collections.abc import Mapping
from functools import lru_cache

from starlette.types import Scope

from roundhouse_gateway.http.incoming import header

PROTOBUF = "application/x-protobuf"


def sends_protobuf(scope: Scope) -> bool:
    return PROTOBUF in _weights(header(scope, "content-type"))


def wants_protobuf(scope: Scope) -> bool:
    """Only when it is named, and JSON is not preferred."""
    weights = _weights(header(scope, "accept"))
    return PROTOBUF in weights and weights[PROTOBUF] >= weights.get("application/json", 0)


def wants_events(scope: Scope) -> bool:
    return "text/event-stream" in (header(scope, "accept") or "").lower()


def wants_gzip(scope: Scope) -> bool:
    """Never for a stream, whose headers and events must not wait in a compressor."""
    return "gzip" in _weights(header(scope, "accept-encoding")) and not wants_events(scope)


@lru_cache(64)
def _weights(choices: str | None) -> Mapping[str, float]:
    """Each choice that a header lists, with its `q`. One that is refused, by `q=0`, is left out."""
    weights = {}
    for choice in (choices or "").lower().split(","):
        stated = re.search(r";\s*q=([01](?:\.[0-9]*)?)", choice)
        if weight := float(stated[1]) if stated else 1:
            weights[choice.partition(";")[0].strip()] = weight
    return weights
