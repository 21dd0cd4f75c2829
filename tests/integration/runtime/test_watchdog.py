"""The watchdog's pipe to `roundhouse up`."""

import os
import subprocess
import sys

from roundhouse_runtime.telemetry.watchdog import PIPE_VARIABLE, pipe_name

TICK = """
import os, sys, time
from roundhouse_runtime.telemetry import watchdog
os.dup2(os.open(sys.argv[1], os.O_WRONLY), int(sys.argv[2]))
watchdog.TICK_SECONDS = 0.01
watchdog.watchdog.start()
time.sleep(0.3)
"""


def test_a_part_that_is_started_with_anothers_environment_writes_to_no_file_of_its_own(tmp_path):
    (archive := tmp_path / "archive").write_bytes(b"games")
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w"):
        copied = os.environ | {PIPE_VARIABLE: pipe_name(writing)}

    subprocess.run([sys.executable, "-c", TICK, archive, str(writing)], env=copied, check=True, timeout=60)

    assert archive.read_bytes() == b"games"
