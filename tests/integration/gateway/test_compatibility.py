"""The guards in `make lint` fail on a break, and pass on an addition."""

import copy
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.http.openapi import describe
from scripts.openapi_compatibility import breaks, terms
from tests.support.paths import ROOT

MOVES = "paths", "/v1/games/{id}/moves", "post"
MOVE_BODY = *MOVES, "requestBody", "content", "application/json", "schema"
EVENTS = "paths", "/v1/games/{id}/events", "get"
TYPES = "components", "schemas"
GAME = *TYPES, "api.v1.Game"
TEXT = {"type": "string"}
HINT = {"name": "hint", "in": "query", "schema": TEXT}


@pytest.fixture(scope="module")
def description():
    return json.loads(json.dumps(describe([call.binding for call in public_calls()])))


def broken_by(description, place, change):
    part = changed = copy.deepcopy(description)
    for key in place:
        part = part[key]
    change(part)
    assert changed != description
    return list(breaks(terms(description), terms(changed)))


@pytest.mark.parametrize(
    ("place", "change", "complaint"),
    [
        (["paths"], lambda it: it.pop("/v1/games/import"), "POST /v1/games/import is gone"),
        (MOVES, lambda it: it["responses"].pop("409"), "has lost `409`"),
        (MOVES, lambda it: it.update(operationId="Move"), "has lost `id PlayMove`"),
        (MOVES, lambda it: it["parameters"].append(HINT | {"required": True}), "now needs query hint"),
        (MOVE_BODY, lambda it: it["required"].append("hint"), "now needs hint"),
        (EVENTS, lambda it: it["security"].remove({}), "now needs a token"),
        (EVENTS, lambda it: it["responses"]["200"]["content"].pop("text/event-stream"), "event-stream"),
        (GAME, lambda it: it["properties"].pop("seed"), "api.v1.Game has lost `seed: string`"),
        (GAME, lambda it: it["properties"].update(version=TEXT), "has lost `version: int32`"),
        (GAME, lambda it: it["properties"]["to_act"].update(items=TEXT), "has lost `to_act: [int32]`"),
        (GAME, lambda it: it["required"].remove("seed"), "has lost `always seed`"),
        (TYPES, lambda it: it["api.v1.Status"]["enum"].remove("paused"), "has lost `value paused`"),
        (TYPES, lambda it: it["rail.v1.BidInput"].update(required=["price"]), "now needs price"),
    ],
)
def test_a_change_that_breaks_a_client_is_named(description, place, change, complaint):
    [found] = broken_by(description, place, change)

    assert complaint in found


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (["paths"], lambda it: it.update({"/v1/more": it["/v1/games/import"]})),
        (MOVES, lambda it: it["parameters"].append(HINT | {"required": False})),
        (MOVES, lambda it: it["responses"].update({"410": {}})),
        (MOVES, lambda it: it.update(description="In other words.", security=[])),
        (MOVE_BODY, lambda it: it["required"].remove("version")),
        (GAME, lambda it: (it["properties"].update(hint=TEXT), it["required"].append("hint"))),
        (TYPES, lambda it: it["api.v1.Status"]["enum"].append("archived")),
    ],
)
def test_an_addition_breaks_nothing(description, place, change):
    assert broken_by(description, place, change) == []


def test_the_command_holds_both_contracts_to_the_baseline_that_it_wrote(tmp_path):
    proto, baseline = shutil.copytree(ROOT / "proto", tmp_path / "proto"), tmp_path / "baseline"
    problem = proto / "roundhouse_proto/api/v1/problem.proto"
    original = problem.read_text()

    def guard(*options):
        command = [
            sys.executable,
            ROOT / "scripts/compatibility.py",
            "--proto",
            proto,
            "--baseline",
            baseline,
        ]
        done = subprocess.run([*command, *options], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert guard("--write") == (0, "")
    problem.write_text(original.replace("string code = 4;", "string code = 4; string hint = 99;"))
    assert guard() == (0, "")

    problem.write_text(original.replace("string code = 4;", "string code = 99;"))
    status, said = guard()
    assert status == 1
    assert 'field "4" with name "code"' in said

    problem.write_text(original)
    with (baseline / "openapi.jsonl").open("a") as promised:
        promised.write('["GET /v1/bygone",[]]\n')
    status, said = guard()
    assert status == 1
    assert "GET /v1/bygone is gone" in said


def test_only_internal_calls_may_differ_from_the_released_protos(tmp_path):
    proto = shutil.copytree(ROOT / "proto", tmp_path / "proto")

    def files_broken():
        command = [Path(sys.executable).with_name("buf"), "breaking", "--error-format=json", "--against"]
        done = subprocess.run([*command, ROOT / "baseline/proto.binpb.gz"], cwd=proto, capture_output=True)
        assert done.returncode in (0, 100), done.stderr
        return {json.loads(line).get("path") for line in done.stdout.splitlines()}

    def renumber_a_field(name):
        path = proto / name
        path.write_text(re.sub(r"(string \w+) = \d+;", r"\1 = 999;", path.read_text(), count=1))

    renumber_a_field("roundhouse_proto/service/v1/title.proto")
    (proto / "roundhouse_proto/lobby/v1/seating.proto").unlink()
    assert files_broken() == set()

    guarded = ["api/v1/games", "log/v1/log", "backup/v1/backup", "lobby/v1/account", "service/v1/common"]
    paths = {f"roundhouse_proto/{name}.proto" for name in guarded}
    for path in paths:
        renumber_a_field(path)
    assert files_broken() == paths
