"""Searching through a gateway: a call for each entry, or jobs for a long file."""

import signal
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import click
from google.protobuf.message import Message

from roundhouse.client import Client, Refused, Unreachable
from roundhouse.routes.solver import SolverResult, no_what_if
from roundhouse_kernel import json_codec
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Result
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position
from roundhouse_routing.rules.kinds import GRAPH, HEX_MAP, MapKind, kind_of
from roundhouse_routing.rules.results import answer_of
from roundhouse_routing.rules.uploads import as_job_entry

T = TypeVar("T")

MIN_JOB_SIZE = 20
MAX_JOB_SIZE = 1000
JOB_BYTES = 8 * 2**20
"""A job of large entries ends early, once it holds this much JSON."""
_MAP_CALLS: dict[MapKind, Callable[[Client, Any], Message]] = {
    GRAPH: Client.graph_routes,
    HEX_MAP: Client.hex_routes,
}
_RATE_LIMIT_PAUSE_SECONDS = 1.0


class RemoteSolver:
    def __init__(self, client: Client, what_if: bool) -> None:
        self._client = client
        self._what_if = what_if

    def results(self, entries: Iterable[PositionEntry]) -> Generator[SolverResult, None, None]:
        for part in _parts(entries):
            lines = [line for _, line in part if isinstance(line, bytes)]
            if self._what_if or len(lines) < MIN_JOB_SIZE:
                yield from (self._ask(entry) for entry, _ in part)
                continue
            with self._job(lines) as job_results:
                for entry, line in part:
                    in_job = isinstance(line, bytes)
                    yield _from_job(entry, next(job_results)) if in_job else self._ask(entry)

    def _ask(self, entry: PositionEntry) -> SolverResult:
        if isinstance(entry.value, Refusal):
            return SolverResult(entry, entry.value)
        try:
            return _retrying(partial(_round_trip, entry, self._call(entry.value)))
        except Refusal as refusal:
            if isinstance(refusal, Refused) and refusal.status == HTTPStatus.UNAUTHORIZED:
                raise
            return SolverResult(entry, refusal)

    def _call(self, value: Any) -> Callable[[], Message]:
        if kind := kind_of(value):
            if self._what_if:
                raise no_what_if(kind)
            return partial(_MAP_CALLS[kind], self._client, json_codec.from_document(value, kind.message()))
        position = Position.from_json(value)
        check(position)  # A message cannot hold every number that JSON can.
        return partial(self._client.what_if if self._what_if else self._client.routes, position.message())

    @contextmanager
    def _job(self, lines: Sequence[bytes]) -> Iterator[Iterator[Result]]:
        """The job is cancelled if the block is left early, as by Ctrl-C or a closed pipe."""
        file, job = b"\n".join(lines), None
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


def _parts(entries: Iterable[PositionEntry]) -> Iterator[list[tuple[PositionEntry, bytes | Refusal]]]:
    """As many entries at a time as one job takes, each with its line of the job's file if it can have one."""
    part, size = [], 0
    for entry in entries:
        line = as_job_entry(entry).text
        part.append((entry, line))
        size += len(line) if isinstance(line, bytes) else 0
        if len(part) == MAX_JOB_SIZE or size >= JOB_BYTES:
            yield part
            part, size = [], 0
    yield part


def _round_trip(entry: PositionEntry, call: Callable[[], Message]) -> SolverResult:
    start = time.perf_counter()
    answer = call()
    ms = (time.perf_counter() - start) * 1000
    return SolverResult(entry, json_codec.to_document(answer), ms)


def _from_job(entry: PositionEntry, result: Result) -> SolverResult:
    try:
        return SolverResult(entry, json_codec.to_document(answer_of(result)), result.microseconds / 1000)
    except Refusal as refusal:
        return SolverResult(entry, refusal)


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
