"""Searching through a gateway: a call for each position, or jobs for a long file."""

import signal
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from itertools import islice
from typing import TypeVar

import click
from google.protobuf.message import Message

from roundhouse.client import Client, Refused, Unreachable
from roundhouse.routes.solver import SolverResult, graph_has_no_tiles, is_graph
from roundhouse_kernel import json_codec
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_proto.routes.v1.graph_pb2 import Graph
from roundhouse_proto.routes.v1.jobs_pb2 import Result
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position

T = TypeVar("T")
Request = routes_pb2.Position | Graph | Refusal

MIN_JOB_SIZE = 20
MAX_JOB_SIZE = 1000
"""This many of the largest positions still fit in one upload."""
_RATE_LIMIT_PAUSE_SECONDS = 1.0


class RemoteSolver:
    def __init__(self, client: Client, what_if: bool) -> None:
        self._client = client
        self._what_if = what_if

    def results(self, entries: Iterable[PositionEntry]) -> Generator[SolverResult, None, None]:
        waiting = iter(entries)
        while part := [(entry, _request(entry)) for entry in islice(waiting, MAX_JOB_SIZE)]:
            positions = [request for _, request in part if isinstance(request, routes_pb2.Position)]
            if self._what_if or len(positions) < MIN_JOB_SIZE:
                yield from (self._ask(entry, request) for entry, request in part)
                continue
            with self._job(positions) as job_results:
                for entry, request in part:
                    in_job = isinstance(request, routes_pb2.Position)
                    yield _from_job(entry, next(job_results)) if in_job else self._ask(entry, request)

    def _ask(self, entry: PositionEntry, request: Request) -> SolverResult:
        if isinstance(request, Refusal):
            return SolverResult(entry, request)
        if isinstance(request, Graph) and self._what_if:
            return SolverResult(entry, graph_has_no_tiles())
        try:
            return _retrying(partial(self._round_trip, entry, request))
        except Refused as refused:
            if refused.status == HTTPStatus.UNAUTHORIZED:
                raise
            return SolverResult(entry, refused)

    def _round_trip(self, entry: PositionEntry, request: routes_pb2.Position | Graph) -> SolverResult:
        start = time.perf_counter()
        answer: Message
        if isinstance(request, Graph):
            answer = self._client.graph_routes(request)
        else:
            answer = self._client.what_if(request) if self._what_if else self._client.routes(request)
        ms = (time.perf_counter() - start) * 1000
        return SolverResult(entry, json_codec.to_document(answer), ms)

    @contextmanager
    def _job(self, positions: Sequence[routes_pb2.Position]) -> Iterator[Iterator[Result]]:
        """The job is cancelled if the block is left early, as by Ctrl-C or a closed pipe."""
        file, job = b"\n".join(map(json_codec.encode, positions)), None
        try:
            with _deferring_interrupt():  # Until its id is known, a job cannot be cancelled.
                job = _retrying(partial(self._client.create_route_job, file)).id
            yield self._results(job)
        except Unreachable:
            raise
        except BaseException:
            if job is not None:
                self._cancel(job)
            raise

    def _cancel(self, job: str) -> None:
        with suppress(Refused, Unreachable):
            _retrying(partial(self._client.cancel_route_job, job))
            click.echo(f"\nJob {job} is cancelled.", err=True)

    def _results(self, job: str) -> Iterator[Result]:
        after = 0
        while True:
            try:
                for result in self._client.route_results(job, after):
                    after = result.number
                    yield result
            except Refused as refused:
                _pause_if_rate_limited(refused)
            else:
                raise click.ClickException(f"Job {job} was stopped on the server after {after} positions.")


def _request(entry: PositionEntry) -> Request:
    if isinstance(entry.value, Refusal):
        return entry.value
    try:
        if is_graph(entry.value):
            return json_codec.from_document(entry.value, Graph())
        position = Position.from_json(entry.value)
        check(position)  # A message cannot hold every number that JSON can.
        return position.message()
    except Refusal as refusal:
        return refusal


def _from_job(entry: PositionEntry, result: Result) -> SolverResult:
    if result.HasField("error"):
        return SolverResult(entry, Refusal(result.error.code, "{detail}", detail=result.error.detail))
    return SolverResult(entry, json_codec.to_document(result.answer), result.microseconds / 1000)


@contextmanager
def _deferring_interrupt() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends, or at once if it is pressed again."""
    pressed = False

    def on_interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, previous)

    previous = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _retrying(call: Callable[[], T]) -> T:
    while True:
        try:
            return call()
        except Refused as refused:
            _pause_if_rate_limited(refused)


def _pause_if_rate_limited(refused: Refused) -> None:
    if refused.status != HTTPStatus.TOO_MANY_REQUESTS:
        raise refused
    time.sleep(_RATE_LIMIT_PAUSE_SECONDS)
