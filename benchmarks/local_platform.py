"""Starts `roundhouse up` on a temporary folder, for the benchmarks that need a platform of their own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from roundhouse.local.folder import DataFolder


@contextmanager
def local_platform(*options: str, environment: Mapping[str, str] = os.environ) -> Iterator[DataFolder]:
    """Yields the data folder once the platform is ready. Its status has the addresses and processes."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "roundhouse", "up", "--port", "0", "--data", data, *options]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as up:
            try:
                if not (up.stdout and up.stdout.readline()):
                    sys.exit("The platform did not start.")
                yield DataFolder(Path(data))
            finally:
                up.terminate()
