"""What the route service adds to one search, and how fast it gets through a batch.

Usage: route_service.py POSITIONS.jsonl, or route_service.py FOLDER for one job of 10,000 graphs, cycled from
the folder's TITLE.jsonl.gz files. It starts platforms of its own. The baseline is the same search in this
process.
"""

import gzip
import itertools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import grpc
from local_platform import local_platform

from roundhouse import best_run_on_graph
from roundhouse.client import Client
from roundhouse_proto.api.v1.analysis_pb2 import FindRoutesRequest
from roundhouse_proto.api.v1.analysis_pb2_grpc import AnalysisServiceStub
from roundhouse_proto.routes.v1.jobs_pb2 import JOB_STATUS_RUNNING
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve, warm_up
from roundhouse_routing.rules.kinds import GRAPH
from roundhouse_routing.rules.warm_up import warm_up_for

CALLS = 200
BATCH = 4000
GRAPHS = 10_000
ROUNDS = 3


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


class JobTime(NamedTuple):
    seconds: float
    accepted: float
    job: str

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s, of which {self.accepted:.2f} s to accept the file"


def batch(client: Client, file: bytes) -> JobTime:
    """From the start of the upload until the job is seen to have finished."""
    start = time.perf_counter()
    job = client.create_route_job(file)
    accepted = time.perf_counter() - start
    while job.status == JOB_STATUS_RUNNING:
        # Each poll takes processor time from the workers, so they are frequent only near the end.
        time.sleep(0.25 if job.total - job.done > BATCH else 0.05)
        job = client.route_job(job.id)
    if job.failed:
        sys.exit(f"{job.failed} positions were refused.")
    return JobTime(time.perf_counter() - start, accepted, job.id)


def check_answers(client: Client, job: str, revenues: Sequence[int]) -> None:
    answers = [result.graph_answer for result in client.route_results(job)]
    if [(each.revenue, each.optimal) for each in answers] != [(revenue, True) for revenue in revenues]:
        sys.exit("The job's answers are not the proven ones.")


def graph_job(folder: Path) -> None:
    """The two platforms take turns, so that a change in the machine's load affects both."""
    titles = sorted(path for path in folder.glob("*.jsonl.gz") if path.name != "hard.jsonl.gz")
    graphs = [line for path in titles for line in gzip.decompress(path.read_bytes()).splitlines()]
    lines = list(itertools.islice(itertools.cycle(graphs), GRAPHS))
    revenues = [json.loads(line)["best"] for line in lines]
    file = gzip.compress(b"\n".join(lines), 6)
    print(f"{GRAPHS} graphs: {sum(map(len, lines)) / 1e6:.0f} MB, gzipped to {len(file) / 1e6:.1f} MB")
    warm_up_for(GRAPH)
    alone = sum(timed(lambda line: best_run_on_graph(json.loads(line)), each) for each in lines)
    print(f"{GRAPHS} graphs, in this process {alone:6.2f} s")
    with ExitStack() as stack:
        clients = [stack.enter_context(platform(workers))[0] for workers in (1, 2)]
        # The first round is a warm-up: a platform is ready while its second worker may still be starting.
        _, *rounds = [[batch(client, file) for client in clients] for _ in range(1 + ROUNDS)]
        for client, last in zip(clients, rounds[-1], strict=True):
            check_answers(client, last.job, revenues)
    one, two = (sorted(times)[ROUNDS // 2] for times in zip(*rounds, strict=True))
    print(f"{GRAPHS} graphs, 1 worker        {one}")
    print(f"{GRAPHS} graphs, 2 workers       {two}")
    print(f"two workers are {one.seconds / two.seconds:.2f} times as fast (medians of {ROUNDS} jobs)")


def positions(path: Path) -> None:
    lines = list(itertools.islice(itertools.cycle(path.read_bytes().splitlines()), BATCH))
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


def main(path: Path) -> None:
    (graph_job if path.is_dir() else positions)(path)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
