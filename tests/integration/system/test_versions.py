"""The lock agrees with pyproject.toml, and the platform works on the lowest versions that it declares."""

import json
import re
import subprocess
import sys
import tomllib
from importlib.metadata import requires
from itertools import product

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from websockets.sync.client import connect

from tests.support.hot_seat import HotSeat
from tests.support.paths import ROOT
from tests.support.platform import Platform
from tests.support.routes.boards import SHORT_LINE

CHECKOUT = ROOT
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
NEEDED = [Requirement(each) for each in PROJECT["dependencies"]]
DECLARED = NEEDED + [Requirement(each) for each in PROJECT["optional-dependencies"]["dev"]]
LOCK = (CHECKOUT / "constraints.txt").read_text()
MACHINES = [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("darwin", "x86_64")]
IMPORT_EVERYTHING = """
from importlib import import_module
from pkgutil import iter_modules, walk_packages

for top in (each.name for each in iter_modules() if each.name.startswith("roundhouse")):
    for module in walk_packages(import_module(top).__path__, f"{top}."):
        if module.name != "roundhouse.__main__":
            import_module(module.name)
"""


def applies(requirement, **environment):
    return requirement.marker is None or requirement.marker.evaluate(environment)


def locked(**environment):
    pins = [Requirement(line) for line in LOCK.splitlines() if not line.startswith("#")]
    return {pin.name: next(iter(pin.specifier)).version for pin in pins if applies(pin, **environment)}


def test_the_lock_holds_only_exact_versions_and_no_address():
    lines = [line for line in LOCK.splitlines() if not line.startswith("#")]

    assert [line for line in lines if not re.fullmatch(r"[\w-]+==[\w.]+( ; .*)?", line)] == []
    assert "/" not in LOCK


@pytest.mark.parametrize(("machine", "python"), list(product(MACHINES, ["3.11", "3.12", "3.13", "3.14"])))
def test_the_lock_satisfies_all_that_is_declared(machine, python):
    environment = {"sys_platform": machine[0], "platform_machine": machine[1]}
    environment |= {"python_version": python, "python_full_version": f"{python}.0"}
    versions = locked(**environment)

    unmet = [
        str(each)
        for each in DECLARED
        if applies(each, **environment)
        and not (
            (found := versions.get(canonicalize_name(each.name))) and each.specifier.contains(found, True)
        )
    ]
    assert unmet == [], "run `make lock`"


def test_the_lock_also_holds_all_that_those_need():
    waiting, seen = [each for each in NEEDED if applies(each)], set()
    while waiting:
        needed = waiting.pop()
        name = canonicalize_name(needed.name)
        for extra in {"", *needed.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [r for r in map(Requirement, requires(name) or ()) if applies(r, extra=extra)]

    assert {name for name, _ in seen} - set(locked()) == set(), "run `make lock`"


def lowest():
    return {
        each.name: bound.version
        for each in NEEDED
        for bound in each.specifier
        if bound.operator in (">=", "==")
    }


def test_every_dependency_has_a_lower_bound():
    assert set(lowest()) == {each.name for each in NEEDED}


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.skipif(
    sys.version_info >= (3, 12), reason="the lowest versions have wheels only for the lowest Python"
)
def test_the_platform_works_on_the_lowest_declared_versions(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv" / "bin"
    pins = [f"{name}=={bound}" for name, bound in lowest().items()]
    subprocess.run([programs / "pip", "install", "--quiet", CHECKOUT, *pins], check=True)
    subprocess.run([programs / "python", "-c", IMPORT_EVERYTHING], cwd=tmp_path, check=True)

    with Platform("games", cwd=tmp_path, command=[programs / "roundhouse"]) as platform:
        short = {"civilization": {"round_limit": 2}}
        tables = [HotSeat(platform.url), HotSeat(platform.url, 2, title="civilization", options=short)]
        for table in tables:
            table.play(moves=150)
            assert table.stored() == table.acknowledged != []
        rail, ask = tables[0], tables[0].ask
        assert ask("POST", "/v1/routes", json=SHORT_LINE)["optimal"]
        assert "roundhouse_" in rail.http.get("/metrics").text
        with connect(f"ws{platform.url.removeprefix('http')}{rail.path}/events", proxy=None) as socket:
            assert json.loads(socket.recv(30))["version"] == 1
        simulate = ["tournament", "simulate", "civilization", "--entrants", "2", "--rounds", "1", "--json"]
        event = subprocess.check_output([programs / "roundhouse", *simulate, "--server", platform.url])
        assert len(json.loads(event)["standings"]) == 2
        subprocess.run(
            [programs / "roundhouse", "backup", "--data", platform.data, tmp_path / "b"], check=True
        )
        assert "Traceback" not in platform.errors()
