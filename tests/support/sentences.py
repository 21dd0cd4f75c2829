"""Finds every sentence that the server can say, by reading its source."""

import ast
from functools import cache

from tests.support.paths import ROOT


@cache
def in_source():
    """Each use of `Words` or of a refusal, as its key, its template and the names of its arguments."""
    packages = [*ROOT.glob("libs/*"), *ROOT.glob("services/*"), ROOT / "gateway/roundhouse_gateway"]
    nodes = [
        node
        for package in packages
        for path in package.rglob("*.py")
        if "_pb2" not in path.name
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call | ast.ClassDef)
    ]
    makers = {"Words", *_refusals([node for node in nodes if isinstance(node, ast.ClassDef)])}
    found = []
    for call in nodes:
        name = isinstance(call, ast.Call) and _name(call.func)
        if name in makers and len(call.args) == 2 and all(isinstance(a, ast.Constant) for a in call.args):
            key, template = (part.value for part in call.args)
            arguments = {keyword.arg for keyword in call.keywords}
            found.append((key if name == "Words" else f"refusal.{key}", template, arguments))
    return found


def _refusals(classes):
    kinds = {"Refusal"}
    while more := {each.name for each in classes if kinds & set(map(_name, each.bases))} - kinds:
        kinds |= more
    return kinds


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)
