"""What a client or a glance at the help does not pay for."""

import subprocess
import sys

import pytest

from roundhouse.cli import COMMANDS


@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", "import roundhouse.client"],
        ["-m", "roundhouse", "--help"],
        *(["-m", "roundhouse", command, "--help"] for command in COMMANDS),
    ],
    ids=" ".join,
)
def test_neither_celery_nor_the_compiler_is_loaded(arguments):
    run = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in run.stderr.splitlines()}

    assert run.returncode == 0
    assert "roundhouse" in loaded
    assert not loaded & {"celery", "kombu", "numba", "llvmlite"}
