"""Finds every sentence that the server can say, by reading its source."""

import ast
from functools import cache

from tests.support.paths import ROOT

SHARED = "shared"


def in_source():
    """Each use of `Words` or of a refusal, as its key, its template and the names of its arguments."""
    return [sentence for sentences in by_owner().values() for sentence in sentences]


@cache
def by_owner():
    """The same, under `SHARED` or under the name of a title's package."""
    shared = [*ROOT.glob("libs/*"), *ROOT.glob("services/*"), ROOT / "gateway/roundhouse_gateway"]
    owners = {SHARED: shared} | {package.name: [package] for package in ROOT.glob("titles/roundhouse_*")}
    nodes = {owner: list(_calls_and_classes(packages)) for owner, packages in owners.items()}
    classes = [node for each in nodes.values() for node in each if isinstance(node, ast.ClassDef)]
    makers = {"Words", *_refusals(classes)}
    return {owner: list(_sentences(each, makers)) for owner, each in nodes.items()}


def _calls_and_classes(packages):
    for path in (path for package in packages for path in package.rglob("*.py") if "_pb2" not in path.name):
        tree = ast.parse(path.read_text())
        yield from (node for node in ast.walk(tree) if isinstance(node, ast.Call | ast.ClassDef))


def _sentences(nodes, makers):
    for call in nodes:
        name = isinstance(call, ast.Call) and _name(call.func)
        if name in makers and len(call.args) == 2 and all(isinstance(a, ast.Constant) for a in call.args):
            key, template = (part.value for part in call.args)
            arguments = {keyword.arg for keyword in call.keywords}
            yield key if name == "Words" else f"refusal.{key}", template, arguments


def _refusals(classes):
    kinds = {"Refusal"}
    while more := {each.name for each in classes if kinds & set(map(_name, each.bases))} - kinds:
        kinds |= more
    return kinds


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)
