"""The compose file's own commands, settings and health checks, on what the Dockerfile's script installs."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.deploy import files
from tests.support.deploy.containers import Containers, redis_path
from tests.support.hot_seat import HotSeat
from tests.support.waiting import eventually

pytestmark = [
    pytest.mark.long,
    pytest.mark.timeout(1500),
    pytest.mark.skipif(sys.platform != "linux", reason="it needs many loopback addresses"),
]
SCALED = "market"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """The image's /opt/roundhouse. Pip builds the wheel, from only what .dockerignore lets in."""
    source, prefix = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("image")
    for path in files.build_context():
        copy = shutil.copytree if (files.ROOT / path).is_dir() else shutil.copy
        copy(files.ROOT / path, source / path)
    building = re.findall(r"^ENV (\w+)=(\S+)\nCOPY", (files.ROOT / "Dockerfile").read_text(), re.MULTILINE)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment |= dict(building, PATH=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    subprocess.run(["sh", source / "deploy/image/install.sh", source, prefix], env=environment, check=True)
    shutil.rmtree(source)
    return prefix


class Project:
    """Only what a container engine provides is replaced: mounts, addresses and DNS."""

    def __init__(self, compose, image, containers):
        self.services, self.image, self.containers = compose["services"], image, containers
        self.replicas = {f"{name}-1": name for name in self.services} | {f"{SCALED}-2": SCALED}

    def local(self, replica, text):
        own, address = self.containers.address(replica), self.containers.address
        service = self.services[self.replicas[replica]]
        places = {"/opt/roundhouse": self.image, "/tmp": self.containers.home(replica)}
        places |= {mount["target"]: self.containers.home(mount["source"]) for mount in service["volumes"]}
        places |= {"0.0.0.0": own, "127.0.0.1": own, "@redis:": f"@{address('redis-1')}:"}
        if target := re.fullmatch(r"dns:///(\w+):(\d+)", text):
            behind = [each for each, name in self.replicas.items() if name == target[1]]
            return "ipv4:" + ",".join(f"{address(each)}:{target[2]}" for each in behind)
        return re.sub("|".join(map(re.escape, places)), lambda found: str(places[found[0]]), text)

    def environment(self, replica):
        name = self.replicas[replica]
        own = dict(pair.split("=", 1) for pair in files.last_stage()["ENV"]) if name != "redis" else {}
        own |= self.services[name]["environment"]
        return {"PATH": redis_path()} | {key: self.local(replica, value) for key, value in own.items()}

    def start(self, replica, command=None, **more):
        name = self.replicas[replica]
        words = files.last_stage()["ENTRYPOINT"] * (name != "redis") + (
            command or self.services[name]["command"]
        )
        words = [self.local(replica, word) for word in words]
        self.containers.start(replica, words, self.environment(replica) | more)

    def is_healthy(self, replica):
        form, *words = self.services[self.replicas[replica]]["healthcheck"]["test"]
        words = ["sh", "-c"] * (form == "CMD-SHELL") + [self.local(replica, word) for word in words]
        return self.containers.passes(replica, words, self.environment(replica))

    def bring_up(self, *replicas):
        for replica in replicas:
            assert not self.is_healthy(replica)
        for replica in replicas:
            # A test plays faster than a person may.
            self.start(replica, ROUNDHOUSE_RATE_LIMIT="off")
        for replica in replicas:
            eventually(lambda replica=replica: self.is_healthy(replica), 300)


def test_a_container_finds_the_route_search_compiled(compose, image, tmp_path):
    script = (
        "from roundhouse_rail.routes.solving import warm_up; warm_up();"
        "from roundhouse_router.workspace import had_to_compile; print(had_to_compile())"
    )
    before = {path: path.stat().st_mtime_ns for path in image.rglob("*")}
    with Containers(tmp_path) as containers:
        Project(compose, image, containers).start("routing-1", ["python", "-P", "-c", script])

        assert eventually(lambda: containers.log("routing-1"), 300).strip() == "False"
    assert {path: path.stat().st_mtime_ns for path in image.rglob("*")} == before


def test_both_titles_are_played_to_the_end_while_a_replica_and_redis_are_replaced(compose, image, tmp_path):
    with Containers(tmp_path) as containers:
        project = Project(compose, image, containers)
        parts = [replica for replica in project.replicas if replica != "redis-1"]
        project.bring_up("redis-1")
        project.bring_up(*parts)
        url = (
            f"http://{containers.address('gateway-1')}:{compose['services']['gateway']['ports'][0]['target']}"
        )
        eventually(lambda: httpx.get(f"{url}/readyz", trust_env=False).is_success)
        short = {"civilization": {"round_limit": 2}}
        tables = [HotSeat(url), HotSeat(url, 2, title="civilization", options=short)]

        for replica in f"{SCALED}-1", f"{SCALED}-2":
            assert containers.stop(replica, signal.SIGTERM) == 0
            tables[0].play(moves=10)
            project.bring_up(replica)
        containers.stop("redis-1", signal.SIGKILL)
        project.bring_up("redis-1")

        for table in tables:
            table.play(moves=5000)
            assert table.game()["finished"]
            assert table.stored() == table.acknowledged
        assert (containers.home("archive") / "archive.sqlite").exists()
