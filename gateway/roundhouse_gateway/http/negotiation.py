"""What a request's headers say that its sender speaks."""

import re

from starlette.datastructures import Headers

PROTOBUF = "application/x-protobuf"


def sends_protobuf(headers: Headers) -> bool:
    return PROTOBUF in _weights(headers, "content-type")


def wants_protobuf(headers: Headers) -> bool:
    """Only when it is named, and JSON is not preferred."""
    weights = _weights(headers, "accept")
    return PROTOBUF in weights and weights[PROTOBUF] >= weights.get("application/json", 0)


def wants_gzip(headers: Headers) -> bool:
    """Never for a stream, whose headers and events must not wait in a compressor."""
    streams = "text/event-stream" in headers.get("accept", "").lower()
    return not streams and "gzip" in _weights(headers, "accept-encoding")


def _weights(headers: Headers, name: str) -> dict[str, float]:
    """Each choice that a header lists, with its `q`. One that is refused, by `q=0`, is left out."""
    weights = {}
    for choice in ",".join(headers.getlist(name)).lower().split(","):
        stated = re.search(r";\s*q=([01](?:\.[0-9]*)?)", choice)
        if weight := float(stated[1]) if stated else 1:
            weights[choice.partition(";")[0].strip()] = weight
    return weights
