"""The page of calls."""

import re
from html import escape

from roundhouse_gateway.http.negotiation import PROTOBUF
from roundhouse_gateway.http.openapi import Json
from roundhouse_gateway.http.reference.markup import code, example, folded, link, prose, section, terms, text
from roundhouse_gateway.http.reference.types import definition, type_of, typed

TYPES = "docs/types"


def calls_page(description: Json) -> tuple[str, str]:
    """The menu and the content."""
    shared = description["components"]["responses"]
    menu, content = "", prose(description["info"])
    for tag in description["tags"]:
        calls = [
            (f'<span class="verb {escape(verb)}">{escape(verb.upper())}</span> {code(path)}', operation)
            for path, verbs in description["paths"].items()
            for verb, operation in verbs.items()
            if tag["name"] in operation["tags"]
        ]
        name = escape(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tag["name"].removesuffix("Service")))
        index = ((link(f"#{call['operationId']}", route), text(call["summary"])) for route, call in calls)
        menu += link(f"#{tag['name']}", name)
        content += f'<h2 id="{escape(tag["name"])}">{name}</h2>{prose(tag)}'
        content += terms("", index) if len(calls) > 1 else ""
        content += "".join(section(call["operationId"], route, _call(call)) for route, call in calls)
    statuses = (
        section(name, escape(name.removeprefix("Status")), _answer(answer)) for name, answer in shared.items()
    )
    return menu + link(
        "#statuses", "Statuses"
    ), f'{content}<h2 id="statuses">Statuses</h2>{"".join(statuses)}'


def _call(operation: Json) -> str:
    security = operation["security"]
    token = "not needed" if not security else "optional" if {} in security else "required"
    parameters = (
        (typed(each["name"], each["schema"], each["required"], TYPES) + _place(each), prose(each))
        for each in operation["parameters"]
    )
    parts = [prose(operation), f"<p><small>A token is {token}.</small></p>", terms("Parameters", parameters)]
    if "requestBody" in operation:
        parts += ["<h4>Body</h4>", _content(operation["requestBody"]["content"])]
    others = []
    for status, answer in operation["responses"].items():
        if "$ref" in answer:
            others.append(link(f"#{answer['$ref'].rpartition('/')[2]}", escape(status)))
        else:
            parts += [f"<h4>Answer {escape(status)}</h4>", _answer(answer)]
    return "".join(parts) + f"<p><small>Other statuses: {', '.join(others)}</small></p>"


def _place(parameter: Json) -> str:
    return f"<small>, in the {escape(parameter['in'])}</small>"


def _answer(answer: Json) -> str:
    headers = "".join(
        f"<p><small>Header {code(name)}: {text(header['description'])}</small></p>"
        for name, header in answer.get("headers", {}).items()
    )
    return prose(answer) + _content(answer.get("content", {})) + headers


def _content(content: Json) -> str:
    parts = []
    for media, form in content.items():
        if media == PROTOBUF:
            parts.append(f"<p><small>As protobuf: {code(form['x-message'])}</small></p>")
            continue
        schema = form.get("x-data", form["schema"])
        if "properties" not in schema:
            parts.append(f"<p>{type_of(schema, TYPES)} <small>as {escape(media)}</small></p>")
        parts.append(definition(schema, TYPES))
        named = {name: each["value"] for name, each in form.get("examples", {}).items()}
        if len(named) > 1:
            parts.append(folded("An example of each kind", "".join(example(*pair) for pair in named.items())))
        elif named or "example" in form:
            parts.append(example("Example", next(iter(named.values())) if named else form["example"]))
    return "".join(parts)
