"""/docs: the OpenAPI description as plain pages, which load nothing else."""

import re
from collections.abc import Iterable
from html import escape

from roundhouse_gateway.http.openapi import Json

STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 60rem; margin: auto; padding: 1rem }
section { border-top: 1px solid gray; margin-top: 2rem; overflow-x: auto }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
td p { margin: 0 }
"""


def pages(description: Json) -> dict[str, str]:
    """Each page, by its path."""
    return {
        "/docs": _page("Calls", "", _calls(description)),
        "/docs/types": _page("Types", "../", _types(description["components"]["schemas"])),
    }


def _page(title: str, root: str, content: str) -> str:
    """Links are relative, so that they hold behind a proxy's prefix."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Roundhouse API: {title}</title>
<style>{STYLE}</style>
<nav><a href="{root}docs">Calls</a> · <a href="{root}docs/types">Types</a> ·
<a href="{root}openapi.json">openapi.json</a></nav>
<h1>Roundhouse API: {title}</h1>
{content}
</html>
"""


def _calls(description: Json) -> str:
    calls = [
        (f"{verb.upper()} {path}", operation)
        for path, verbs in description["paths"].items()
        for verb, operation in verbs.items()
    ]
    contents = "".join(
        f"<h2>{escape(tag['name'])}</h2>{_prose(tag)}"
        + _table(
            ("Call", "Does"),
            (
                (_link(f"#{operation['operationId']}", route), _text(operation["summary"]))
                for route, operation in calls
                if tag["name"] in operation["tags"]
            ),
        )
        for tag in description["tags"]
    )
    return _prose(description["info"]) + contents + "\n".join(_call(*call) for call in calls)


def _call(route: str, operation: Json) -> str:
    types = "docs/types"
    security = operation["security"]
    token = "not needed" if not security else "optional" if {} in security else "required"
    parameters = (
        (_code(each["name"]), each["in"], _type(each["schema"], types), _prose(each))
        for each in operation["parameters"]
    )
    answers = (
        (f"{status} {escape(answer['description'])}", _code(media), _type(content["schema"], types))
        for status, answer in operation["responses"].items()
        for media, content in answer.get("content", {}).items()
    )
    parts = [_prose(operation), f"<p>A token is {token}.</p>"]
    parts.append(_table(("Parameter", "In", "Type", "Meaning"), parameters))
    if "requestBody" in operation:
        body = operation["requestBody"]["content"]["application/json"]["schema"]
        parts += [f"<p>Body: {_type(body, types)}</p>", _definition(body, types)]
    parts.append(_table(("Status", "Media type", "Answer"), answers))
    return _section(operation["operationId"], route, "".join(parts))


def _types(schemas: Json) -> str:
    return "\n".join(_section(name, name, _definition(schema, "")) for name, schema in schemas.items())


def _definition(schema: Json, types: str) -> str:
    required = schema.get("required", ())
    fields = (
        (_code(name) + (" (required)" if name in required else ""), _type(field, types), _prose(field))
        for name, field in schema.get("properties", {}).items()
    )
    parts = [_prose(schema)]
    if "enum" in schema:
        parts.append(f"<p>One of {', '.join(map(_code, schema['enum']))}.</p>")
    if schema.get("maxProperties") == 1:
        parts.append("<p>At most one field is set.</p>")
    return "".join(parts) + _table(("Field", "Type", "Meaning"), fields)


def _type(schema: Json, types: str) -> str:
    """`types` is the way from this page to the page of types."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _link(f"{types}#{name}", name)
    if "items" in schema:
        return f"list of {_type(schema['items'], types)}"
    if schema.get("additionalProperties"):
        return f"map of {_type(schema['additionalProperties'], types)}"
    return escape(str(schema.get("type", "any")))


def _section(anchor: str, heading: str, content: str) -> str:
    return f'<section id="{escape(anchor)}"><h2>{_code(heading)}</h2>{content}</section>'


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join(_row("td", row) for row in rows)
    return f"<table>{_row('th', headings)}{body}</table>" if body else ""


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>\n"


def _prose(described: Json) -> str:
    paragraphs = re.split(r"\n\n|\n(?=- )", described.get("description", ""))
    return "".join(f"<p>{_text(paragraph)}</p>" for paragraph in paragraphs if paragraph)


def _text(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _link(target: str, name: str) -> str:
    return f'<a href="{escape(target)}">{_code(name)}</a>'


def _code(text: str) -> str:
    return f"<code>{escape(text)}</code>"
