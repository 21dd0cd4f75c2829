"""Finds the changes between two OpenAPI descriptions that would break a client."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
Terms = dict[str, list[str]]
"""The terms of each call or type. A term is either a requirement on the client or a guarantee to it."""

REQUIREMENT = "needs "


def terms(description: Json) -> Terms:
    """Descriptions and examples are left out, so they may change freely."""
    found = {
        f"{verb.upper()} {path}": _operation_terms(operation)
        for path, verbs in description["paths"].items()
        for verb, operation in verbs.items()
    }
    components = description["components"]
    found |= {
        name: _schema_terms(schema, name.endswith("Input")) for name, schema in components["schemas"].items()
    }
    found |= {name: _response_terms("gives", response) for name, response in components["responses"].items()}
    return {subject: sorted(each) for subject, each in sorted(found.items())}


def breaks(before: Terms, after: Terms) -> Iterator[str]:
    """Each guarantee that was removed and each requirement that was added."""
    for subject, old in before.items():
        if (new := after.get(subject)) is None:
            yield f"{subject} is gone"
            continue
        for term in sorted({*old} ^ {*new}):
            if term.startswith(REQUIREMENT) and term in new:
                yield f"{subject} now {term}"
            elif not term.startswith(REQUIREMENT) and term in old:
                yield f"{subject} has lost `{term}`"


def _operation_terms(operation: Json) -> Iterator[str]:
    yield f"id {operation['operationId']}"
    if operation["security"] and {} not in operation["security"]:
        yield f"{REQUIREMENT}a token"
    for parameter in operation["parameters"]:
        name = f"{parameter['in']} {parameter['name']}"
        yield f"{name}: {_type(parameter['schema'])}"
        if parameter["required"]:
            yield REQUIREMENT + name
    body = operation.get("requestBody", {})
    if body.get("required"):
        yield f"{REQUIREMENT}a body"
    for media, form in body.get("content", {}).items():
        yield f"takes {media}: {_type(form['schema'])}"
    yield from {
        term for form in body.get("content", {}).values() for term in _schema_terms(form["schema"], True)
    }
    for status, response in operation["responses"].items():
        yield status
        yield from _response_terms(status, response)


def _response_terms(status: str, response: Json) -> Iterator[str]:
    yield from (f"{status} header {name}" for name in response.get("headers", ()))
    for media, form in response.get("content", {}).items():
        yield f"{status} {media}: {_type(form.get('x-data', form['schema']))}"


def _schema_terms(schema: Json, for_request: bool) -> Iterator[str]:
    yield from (f"value {value}" for value in schema.get("enum", ()))
    yield from (f"{name}: {_type(field)}" for name, field in schema.get("properties", {}).items())
    yield from (f"{REQUIREMENT if for_request else 'always '}{name}" for name in schema.get("required", ()))


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if schema["type"] == "array":
        return f"[{_type(schema['items'])}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{{_type(values)}}}"
    kind = schema["type"] if isinstance(schema["type"], str) else "|".join(schema["type"])
    return str(schema.get("format") or schema.get("contentEncoding") or kind)
