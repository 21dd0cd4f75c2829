"""The page of types."""

from html import escape
from itertools import groupby

from roundhouse_gateway.http.openapi import Json
from roundhouse_gateway.http.reference.markup import code, link, prose, section, terms


def types_page(schemas: Json) -> tuple[str, str]:
    """The menu and the content."""
    menu, content = (
        "",
        "<p>A type whose name ends in <code>Input</code> is the form that a request takes.</p>",
    )
    for package, group in groupby(schemas, lambda name: name.partition(".")[0]):
        names = list(group)
        index = " ".join(link(f"#{name}", code(name.rpartition(".")[2])) for name in names)
        menu += link(f"#{package}", escape(package))
        content += f'<h2 id="{escape(package)}">{escape(package)}</h2><p class="index">{index}</p>'
        content += "".join(section(name, code(name), definition(schemas[name], "")) for name in names)
    return menu, content


def definition(schema: Json, types: str) -> str:
    """`types` is the way from this page to the page of types."""
    required = schema.get("required", ())
    fields = (
        (typed(name, field, name in required, types), prose(field))
        for name, field in schema.get("properties", {}).items()
    )
    parts = [prose(schema)]
    if "enum" in schema:
        parts.append(f"<p>One of {', '.join(map(code, schema['enum']))}.</p>")
    if schema.get("maxProperties") == 1:
        parts.append("<p>At most one field is set.</p>")
    if rivals := schema.get("dependentSchemas"):
        parts.append(f"<p>At most one of {', '.join(map(code, rivals))} is set.</p>")
    return "".join(parts) + terms("", fields)


def typed(name: str, schema: Json, required: bool, types: str) -> str:
    return f"<b>{code(name)}</b> <small>{type_of(schema, types)}{'' if required else ', optional'}</small>"


def type_of(schema: Json, types: str) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return link(f"{types}#{name}", escape(name))
    if schema["type"] == "array":
        return f"list of {type_of(schema['items'], types)}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of {type_of(values, types)}"
    return escape(schema["type"] if isinstance(schema["type"], str) else " or ".join(schema["type"]))
