"""The guards in `make lint` fail on a break, and pass on an addition."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.paths import ROOT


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
