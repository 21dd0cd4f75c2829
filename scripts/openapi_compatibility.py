"""What an OpenAPI description promises its clients, and which of those promises a later one breaks."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
Terms = dict[str, list[str]]
"""By call or type, its terms: each a demand on the client, or else a promise to it."""

DEMAND = "needs "


def terms(description: Json) -> Terms:
    """Words and examples are left out, so they may change freely."""
    found = {
        f"{verb.upper()} {path}": _of_operation(operation)
        for path, verbs in description["paths"].items()
        for verb, operation in verbs.items()
    }
    components = description["components"]
    found |= {
        name: _of_schema(schema, name.endswith("Input")) for name, schema in components["schemas"].items()
    }
    found |= {name: _of_answer("gives", answer) for name, answer in components["responses"].items()}
    return {subject: sorted(each) for subject, each in sorted(found.items())}


def breaks(before: Terms, after: Terms) -> Iterator[str]:
    """A promise that is gone, or a demand that is new."""
    for subject, old in before.items():
        if (new := after.get(subject)) is None:
            yield f"{subject} is gone"
            continue
        for term in sorted({*old} ^ {*new}):
            if term.startswith(DEMAND) and term in new:
                yield f"{subject} now {term}"
            elif not term.startswith(DEMAND) and term in old:
                yield f"{subject} has lost `{term}`"


def _of_operation(operation: Json) -> Iterator[str]:
    yield f"id {operation['operationId']}"
    if operation["security"] and {} not in operation["security"]:
        yield f"{DEMAND}a token"
    for parameter in operation["parameters"]:
        name = f"{parameter['in']} {parameter['name']}"
        yield f"{name}: {_type(parameter['schema'])}"
        if parameter["required"]:
            yield DEMAND + name
    body = operation.get("requestBody", {})
    if body.get("required"):
        yield f"{DEMAND}a body"
    for media, form in body.get("content", {}).items():
        yield f"takes {media}: {_type(form['schema'])}"
    yield from {
        term for form in body.get("content", {}).values() for term in _of_schema(form["schema"], True)
    }
    for status, answer in operation["responses"].items():
        yield status
        yield from _of_answer(status, answer)


def _of_answer(status: str, answer: Json) -> Iterator[str]:
    yield from (f"{status} header {name}" for name in answer.get("headers", ()))
    for media, form in answer.get("content", {}).items():
        yield f"{status} {media}: {_type(form.get('x-data', form['schema']))}"


def _of_schema(schema: Json, sent: bool) -> Iterator[str]:
    yield from (f"value {value}" for value in schema.get("enum", ()))
    yield from (f"{name}: {_type(field)}" for name, field in schema.get("properties", {}).items())
    yield from (f"{DEMAND if sent else 'always '}{name}" for name in schema.get("required", ()))


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if schema["type"] == "array":
        return f"[{_type(schema['items'])}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{{_type(values)}}}"
    kind = schema["type"] if isinstance(schema["type"], str) else "|".join(schema["type"])
    return str(schema.get("format") or schema.get("contentEncoding") or kind)
