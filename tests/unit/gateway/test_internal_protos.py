"""The files that proto/buf.yaml leaves unguarded hold nothing public or stored."""

import ast
import re

import yaml

from tests.support.paths import ROOT

PROTO = ROOT / "proto"
INTERNAL = set(yaml.safe_load((PROTO / "buf.yaml").read_text())["breaking"]["ignore"])


def test_no_public_file_is_internal():
    assert [name for name in INTERNAL if not name.endswith(".proto") or re.search("/(api|base)/", name)] == []


def test_no_guarded_file_imports_an_internal_one():
    for path in PROTO.rglob("*.proto"):
        if str(path.relative_to(PROTO)) not in INTERNAL:
            assert not INTERNAL & set(re.findall(r'import (?:public )?"(.+)"', path.read_text())), path


def test_no_code_parses_an_internal_message_from_bytes():
    """gRPC parses the messages of a call. A message that our own code parses was stored somewhere."""
    modules = {name.removesuffix(".proto").replace("/", ".") + "_pb2" for name in INTERNAL}
    sources = (path for top in ("libs", "services") for path in (ROOT / top).rglob("*.py"))
    for path in sources:
        if "roundhouse_proto" in path.parts or "FromString" not in (text := path.read_text()):
            continue
        internal_names = {
            alias.asname or alias.name
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if {node.module, f"{node.module}.{alias.name}"} & modules
        }
        assert not internal_names & set(re.findall(r"(\w+)(?:\.\w+)*\.FromString", text)), path
