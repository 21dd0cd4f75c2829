"""Small pieces of HTML. Whatever takes text escapes it."""

import json
import re
from collections.abc import Iterable
from html import escape
from typing import Any

from roundhouse_gateway.http.openapi import Json


def prose(described: Json) -> str:
    """The little Markdown that descriptions use: paragraphs, headings, lists and code."""
    return "".join(map(_block, filter(None, described.get("description", "").strip().split("\n\n"))))


def _block(block: str) -> str:
    if block.startswith("## "):
        return f"<h3>{text(block[3:])}</h3>"
    if block.startswith("- "):
        return "<ul>" + "".join(f"<li>{text(item)}</li>" for item in block[2:].split("\n- ")) + "</ul>"
    return f"<p>{text(block)}</p>"


def text(words: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words))


def code(words: str) -> str:
    return f"<code>{escape(words)}</code>"


def link(target: str, content: str) -> str:
    return f'<a href="{escape(target)}">{content}</a>'


def section(anchor: str, heading: str, content: str) -> str:
    return f'<section id="{escape(anchor)}"><h3>{link(f"#{anchor}", heading)}</h3>{content}</section>\n'


def terms(heading: str, pairs: Iterable[tuple[str, str]]) -> str:
    rows = "".join(f"<div><dt>{term}</dt><dd>{meaning}</dd></div>" for term, meaning in pairs)
    return f"{f'<h4>{escape(heading)}</h4>' if heading else ''}<dl>{rows}</dl>" if rows else ""


def folded(summary: str, content: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{content}</details>"


def example(name: str, value: Any) -> str:
    shown = value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)
    return folded(name, f"<pre>{escape(shown)}</pre>")
