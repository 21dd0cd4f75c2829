"""/openapi.json, from the descriptors, comments and examples of the proto."""

from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files

from roundhouse_gateway.http.openapi import conventions
from roundhouse_gateway.http.openapi.notes import Json, described
from roundhouse_gateway.http.openapi.operations import Operations
from roundhouse_gateway.http.openapi.schemas import Schemas
from roundhouse_kernel.http_binding import Binding

__all__ = ["Json", "describe"]


def describe(calls: Sequence[Binding]) -> Json:
    schemas: Json = {}
    answers = Schemas(schemas, sent=False)
    operations = Operations(Schemas(schemas, sent=True), answers)
    paths: dict[str, Json] = {}
    for call in sorted(calls, key=lambda call: call.streams):
        verbs = paths.setdefault(call.http.path, {})
        verb = call.http.verb.lower()
        operation = operations.operation(call)
        verbs[verb] = _merged(verbs[verb], operation) if verb in verbs else operation
    services = dict.fromkeys(call.method.containing_service for call in calls)
    shared = conventions.components(answers)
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


def _merged(plain: Json, streaming: Json) -> Json:
    """Two calls that share a path are one operation, with a media type each."""
    taken = {parameter["name"] for parameter in plain["parameters"]}
    plain["description"] += "\n\n" + streaming["description"]
    plain["parameters"] += [extra for extra in streaming["parameters"] if extra["name"] not in taken]
    plain["responses"]["200"]["content"] |= streaming["responses"]["200"]["content"]
    plain["responses"] = dict(sorted((streaming["responses"] | plain["responses"]).items()))
    return plain
