"""Generates /openapi.json from the protos' descriptors, comments and examples.

The standard generators describe protobuf's own JSON mapping and `google.api.http` annotations. This API has
its own codec and annotations, so their output would not match it.
"""

from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files

from roundhouse_gateway.http.openapi import conventions
from roundhouse_gateway.http.openapi.comments import Json, described
from roundhouse_gateway.http.openapi.operations import OperationBuilder
from roundhouse_gateway.http.openapi.schemas import SchemaBuilder
from roundhouse_runtime.http_binding import Binding


def describe(calls: Sequence[Binding]) -> Json:
    schemas: Json = {}
    responses = SchemaBuilder(schemas, for_request=False)
    operations = OperationBuilder(SchemaBuilder(schemas, for_request=True), responses)
    paths: dict[str, Json] = {}
    for call in sorted(calls, key=lambda call: call.streams):
        verbs = paths.setdefault(call.http.path, {})
        verb = call.http.verb.lower()
        operation = operations.operation(call)
        verbs[verb] = _merged(verbs[verb], operation) if verb in verbs else operation
    services = dict.fromkeys(call.method.containing_service for call in calls)
    shared = conventions.components(responses)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Roundhouse",
            "version": version("roundhouse"),
            "description": files(__package__).joinpath("overview.md").read_text(encoding="utf-8"),
        },
        "tags": [{"name": service.name, **described(service)} for service in services],
        "paths": paths,
        "components": {"schemas": dict(sorted(schemas.items())), **shared},
    }


def _merged(unary: Json, streaming: Json) -> Json:
    """Two calls that share a path are one operation, with a media type each."""
    taken = {parameter["name"] for parameter in unary["parameters"]}
    unary["description"] += "\n\n" + streaming["description"]
    unary["parameters"] += [extra for extra in streaming["parameters"] if extra["name"] not in taken]
    unary["responses"]["200"]["content"] |= streaming["responses"]["200"]["content"]
    unary["responses"] = dict(sorted((streaming["responses"] | unary["responses"]).items()))
    return unary
