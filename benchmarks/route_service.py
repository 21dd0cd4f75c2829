"""What the route service adds to one search, and how fast it gets through a batch.

Usage: route_service.py POSITIONS.jsonl. It starts platforms of its own. The baseline is the same search in
this process.
"""

import itertools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import grpc
from local_platform import local_platform

from roundhouse.client import Client
from roundhouse_proto.api.v1.analysis_pb2 import FindRoutesRequest
from roundhouse_proto.api.v1.analysis_pb2_grpc import AnalysisServiceStub
from roundhouse_proto.routes.v1.jobs_pb2 import JOB_STATUS_RUNNING
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve, warm_up

CALLS = 200
BATCH = 4000


@contextmanager
def platform(workers: int) -> Iterator[tuple[Client, str]]:
    """A client, and the gRPC address."""
    environment = {"ROUNDHOUSE_RATE_LIMIT": "off", **os.environ}
    with local_platform("--routing-workers", str(workers), environment=environment) as folder:
        status = folder.status()
        with Client(status["url"]) as client:
            yield client, status["grpc"]


def timed(work: Callable[[Any], object], argument: object) -> float:
    start = time.perf_counter()
    work(argument)
    return time.perf_counter() - start


def single_calls(client: Client, address: str, boards: Sequence[Any]) -> None:
    """Each call has a time limit of its own, which keeps it from the cache until it is repeated."""
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        find_routes = AnalysisServiceStub(channel).FindRoutes
        rounds = []
        for number, board in enumerate(boards):
            one, other = (Position.from_json(board | {"time_limit_ms": ms - number}) for ms in (5000, 4000))
            rounds.append(
                {
                    "in this process": timed(solve, one),
                    "HTTP, uncached": timed(client.routes, one.message()),
                    "HTTP, cached": timed(client.routes, one.message()),
                    "gRPC, uncached": timed(find_routes, FindRoutesRequest(position=other.message())),
                }
            )
    for label in rounds[0]:
        times = sorted(each[label] * 1000 for each in rounds)
        print(
            f"one call, {label:<18}{median(times):6.2f} ms median, {times[len(times) * 9 // 10]:.2f} at 90%"
        )


def batch(client: Client, file: bytes) -> str:
    start = time.perf_counter()
    job = client.create_route_job(file)
    accepted = time.perf_counter() - start
    while job.status == JOB_STATUS_RUNNING:
        time.sleep(0.05)
        job = client.route_job(job.id)
    if job.failed:
        sys.exit(f"{job.failed} positions were refused.")
    return f"{time.perf_counter() - start:6.2f} s, of which {accepted:.2f} s to accept the file"


def main(path: str) -> None:
    lines = list(itertools.islice(itertools.cycle(Path(path).read_bytes().splitlines()), BATCH))
    file = b"\n".join(lines)
    warm_up()
    for workers in 1, 2:
        with platform(workers) as (client, address):
            # A warm-up: the platform is ready with its first worker, and the second may still be starting.
            batch(client, file)
            if workers == 1:
                single_calls(client, address, [json.loads(line) for line in lines[:CALLS]])
            alone = sum(
                timed(lambda line: solve(Position.from_json(json.loads(line))), each) for each in lines
            )
            print(f"{BATCH} positions, in this process {alone:6.2f} s")
            print(f"{BATCH} positions, {workers} worker(s)     {batch(client, file)}")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main(sys.argv[1])
