"""The deployment's files, as the real docker-compose and kubectl read them."""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections import defaultdict
from unittest.mock import patch

import yaml

from roundhouse.local import parts
from roundhouse.local.programs import Requirement, find
from roundhouse.local.redis_server import RedisServer
from roundhouse_runtime.settings import SERVICES
from tests.support.paths import ROOT

ARCHIVE = "postgresql://roundhouse:secret@postgres.example/roundhouse"
ADVICE = "Let this machine reach conda-forge."
# That build calls its version "dev", so any must do.
COMPOSE = Requirement("Compose", "docker-compose", ("docker-compose",), 0, ADVICE)
KUBECTL = Requirement("kubectl", "kubernetes-client", ("kubectl",), 1, ADVICE, ("version", "--client"))

COMMANDS = {
    program.name: ["python", *program.command[1:]]
    for program in parts.programs(
        RedisServer("redis://", "roundhouse"),
        {parts.GATEWAY_GRPC: 0} | dict.fromkeys(SERVICES, 0),
        1,
        "",
        "",
    )
}
"""Every part that `roundhouse up` starts."""


def run(wanted, *arguments, cwd, **settings):
    # Never the one on PATH: clouds' wrappers of kubectl call a cluster, and Compose 1 is still about.
    with patch.dict(os.environ, PATH=""):
        program = find(wanted)
    environment = {"HOME": str(cwd), **settings}
    return subprocess.run([program, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)


def checkout(folder):
    """A copy that has no secrets."""
    shutil.copytree(ROOT / "deploy", folder / "deploy", ignore=shutil.ignore_patterns("made-by-*"))
    shutil.copy(ROOT / "docker-compose.yml", folder)
    return folder


def make_secrets(folder, *arguments):
    subprocess.run([folder / "deploy/make-secrets.sh", *arguments], check=True, capture_output=True)


def composed(folder, **settings):
    ran = run(COMPOSE, "config", "--format", "json", cwd=folder, **settings)
    assert (ran.returncode, ran.stderr) == (0, "")
    return json.loads(ran.stdout.replace("$$", "$"))


def kustomized(folder):
    ran = run(KUBECTL, "kustomize", "deploy", cwd=folder)
    assert (ran.returncode, ran.stderr) == (0, "")
    return list(yaml.safe_load_all(ran.stdout))


def last_stage():
    """The arguments of each of the image's own instructions, such as `last_stage()["USER"]`."""
    stage = (ROOT / "Dockerfile").read_text().replace("\\\n", "").rpartition("\nFROM ")[2]
    found = defaultdict(list)
    for instruction, arguments in re.findall(r"^([A-Z]+) (.*)", stage, re.MULTILINE):
        found[instruction] += json.loads(arguments) if arguments[0] == "[" else shlex.split(arguments)
    return found


def build_context():
    """What .dockerignore lets in."""
    return re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)


def port(address):
    return int(address.rpartition(":")[2])
