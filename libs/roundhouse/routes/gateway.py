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
from roundhouse.routes.outcome import Outcome, graph_has_no_tiles, is_graph
from roundhouse_kernel import codec
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_proto.routes.v1.graph_pb2 import Graph
from roundhouse_proto.routes.v1.jobs_pb2 import Result
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position

T = TypeVar("T")
Request = routes_pb2.Position | Graph | Refusal

FEWEST_IN_A_JOB = 20
MOST_IN_A_JOB = 1000
"""So many of the largest positions still fit in one upload."""
_RATE_LIMIT_PAUSE = 1.0


class Gateway:
    def __init__(self, client: Client, what_if: bool) -> None:
        self._client = client
        self._what_if = what_if

    def outcomes(self, entries: Iterable[PositionEntry]) -> Generator[Outcome, None, None]:
        waiting = iter(entries)
        while part := [(entry, _request(entry)) for entry in islice(waiting, MOST_IN_A_JOB)]:
            positions = [request for _, request in part if isinstance(request, routes_pb2.Position)]
            if self._what_if or len(positions) < FEWEST_IN_A_JOB:
                yield from (self._ask(entry, request) for entry, request in part)
                continue
            with self._job(positions) as results:
                for entry, request in part:
                    in_job = isinstance(request, routes_pb2.Position)
                    yield _outcome(entry, next(results)) if in_job else self._ask(entry, request)

    def _ask(self, entry: PositionEntry, request: Request) -> Outcome:
        if isinstance(request, Refusal):
            return Outcome(entry, request)
        if isinstance(request, Graph) and self._what_if:
            return Outcome(entry, graph_has_no_tiles())
        try:
            return _patiently(partial(self._round_trip, entry, request))
        except Refused as refused:
            if refused.status == HTTPStatus.UNAUTHORIZED:
                raise
            return Outcome(entry, refused)

    def _round_trip(self, entry: PositionEntry, request: routes_pb2.Position | Graph) -> Outcome:
        start = time.perf_counter()
        answer: Message
        if isinstance(request, Graph):
            answer = self._client.graph_routes(request)
        else:
            answer = self._client.what_if(request) if self._what_if else self._client.routes(request)
        ms = (time.perf_counter() - start) * 1000
        return Outcome(entry, codec.to_document(answer), ms)

    @contextmanager
    def _job(self, positions: Sequence[routes_pb2.Position]) -> Iterator[Iterator[Result]]:
        """It is cancelled if it is left early, as by Ctrl-C or a closed pipe."""
        file, job = b"\n".join(map(codec.encode, positions)), None
        try:
            with _interrupt_held():  # Until its id is known, a job cannot be cancelled.
                job = _patiently(partial(self._client.create_route_job, file)).id
            yield self._results(job)
        except Unreachable:
            raise
        except BaseException:
            if job is not None:
                self._cancel(job)
            raise

    def _cancel(self, job: str) -> None:
        with suppress(Refused, Unreachable):
            _patiently(partial(self._client.cancel_route_job, job))
            click.echo(f"\nJob {job} is cancelled.", err=True)

    def _results(self, job: str) -> Iterator[Result]:
        after = 0
        while True:
            try:
                for result in self._client.route_results(job, after):
                    after = result.number
                    yield result
            except Refused as refused:
                _wait_out(refused)
            else:
                raise click.ClickException(f"Job {job} was stopped on the server after {after} positions.")


def _request(entry: PositionEntry) -> Request:
    if isinstance(entry.value, Refusal):
        return entry.value
    try:
        if is_graph(entry.value):
            return codec.from_document(entry.value, Graph())
        position = Position.from_json(entry.value)
        check(position)  # A message cannot hold every number that JSON can.
        return position.message()
    except Refusal as refusal:
        return refusal


def _outcome(entry: PositionEntry, result: Result) -> Outcome:
    if result.HasField("error"):
        return Outcome(entry, Refusal(result.error.code, "{detail}", detail=result.error.detail))
    return Outcome(entry, codec.to_document(result.answer), result.microseconds / 1000)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends, or at once if it is pressed again."""
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _patiently(call: Callable[[], T]) -> T:
    while True:
        try:
            return call()
        except Refused as refused:
            _wait_out(refused)


def _wait_out(refused: Refused) -> None:
    if refused.status != HTTPStatus.TOO_MANY_REQUESTS:
        raise refused
    time.sleep(_RATE_LIMIT_PAUSE)
