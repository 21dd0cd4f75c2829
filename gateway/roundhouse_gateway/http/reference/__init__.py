"""/docs: the OpenAPI description as plain pages, with no script, and nothing from another host."""

from importlib.resources import files

from roundhouse_gateway.http.openapi import Json
from roundhouse_gateway.http.reference.calls import calls_page
from roundhouse_gateway.http.reference.types import types_page

STYLE = files(__package__).joinpath("style.css").read_bytes()
STYLE_PATH = "/docs/style.css"
POLICY = "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'"


def pages(description: Json) -> dict[str, str]:
    """Each page, by its path."""
    return {
        "/docs": _page("Calls", "", *calls_page(description)),
        "/docs/types": _page("Types", "../", *types_page(description["components"]["schemas"])),
    }


def _page(title: str, root: str, menu: str, content: str) -> str:
    """Links are relative, so that they hold behind a proxy's prefix."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Roundhouse API: {title}</title>
<link rel="stylesheet" href="{root}{STYLE_PATH[1:]}">
<header><b>Roundhouse API</b> <a href="{root}docs">Calls</a> <a href="{root}docs/types">Types</a>
<a href="{root}openapi.json">OpenAPI</a></header>
<nav>{menu}</nav>
<main><h1>{title}</h1>
{content}
</main>
</html>
"""
