"""Seconds from `roundhouse up` to its ready line, beside one process that only imports the same libraries."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from local_platform import local_platform

RUNS = 3
LIBRARIES = "import celery.app, grpc, numba, redis, starlette.applications, uvicorn"


def imports() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", LIBRARIES], check=True)
    return time.perf_counter() - start


def up(compiled_router: str) -> float:
    start = time.perf_counter()
    with local_platform(environment={**os.environ, "NUMBA_CACHE_DIR": compiled_router}):
        return time.perf_counter() - start


def one_round() -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as compiled_router:
        return imports(), up(compiled_router), up(compiled_router)


def main() -> None:
    labels = "importing the libraries once", "up, compiling the router", "up, with the router compiled"
    for label, times in zip(labels, zip(*(one_round() for _ in range(RUNS)), strict=True), strict=True):
        print(f"{label:<30}{median(times):5.1f} s  (from {min(times):.1f} to {max(times):.1f})")


if __name__ == "__main__":
    main()
