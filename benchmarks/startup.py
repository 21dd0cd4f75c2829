"""Seconds from `roundhouse up` to its ready line, beside one process that only imports the same libraries."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 3
LIBRARIES = "import celery.app, grpc, numba, redis, starlette.applications, uvicorn"


def imports() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", LIBRARIES], check=True)
    return time.perf_counter() - start


def up(compiled_router: str) -> float:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "roundhouse", "up", "--port", "0", "--data", data]
        environment = {**os.environ, "NUMBA_CACHE_DIR": compiled_router}
        start = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as platform:
            if not (platform.stdout and platform.stdout.readline()):
                sys.exit("The platform did not start.")
            seconds = time.perf_counter() - start
            platform.terminate()
    return seconds


def one_round() -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as compiled_router:
        return imports(), up(compiled_router), up(compiled_router)


def main() -> None:
    labels = "importing the libraries once", "up, compiling the router", "up, with the router compiled"
    for label, times in zip(labels, zip(*(one_round() for _ in range(RUNS)), strict=True), strict=True):
        print(f"{label:<30}{median(times):5.1f} s  (from {min(times):.1f} to {max(times):.1f})")


if __name__ == "__main__":
    main()
