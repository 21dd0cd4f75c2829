"""The client and the server of a dry run, which plays moves through another service and stores nothing."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic

import grpc
from google.protobuf.message import Message

from roundhouse_eventstore.servicers.admission import bare_move
from roundhouse_kernel import wire
from roundhouse_kernel.batches import take_move, take_over
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Batch, Fold, Rules, S
from roundhouse_kernel.table import Table
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.service.v1.deciding_pb2 import DryRunRequest, DryRunResponse
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub

TIMEOUT_SECONDS = 120


def dry_run_step(fold: Fold[S], rules: Rules[S], state: S, request: DryRunRequest) -> DryRunResponse:
    """Applies the other services' events to the scratch state, then decides or reacts on it."""
    for event in wire.read_events(request.events):
        fold.evolve(state, event)
    if not request.HasField("move"):
        batch = take_over(fold, rules, state)
        return DryRunResponse(batch=wire.write_batch(batch) if batch else None)
    try:
        batch = take_move(fold, rules, state, request.move.seat, bare_move(request.move, rules.service))
    except Refusal as refusal:
        return DryRunResponse(refusal=wire.write_refusal(refusal))
    return DryRunResponse(batch=wire.write_batch(batch))


class RemoteDecider(Generic[S]):
    """A Decider for one Table. Create it on the event loop, and play the table in a thread.

    An outage is raised as an AioRpcError, so that an importer cannot mistake it for a fault of the file.
    """

    def __init__(self, stream: "grpc.aio.StreamStreamCall[DryRunRequest, DryRunResponse]") -> None:
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        self._batches_known = 0

    def take_move(self, table: Table[S], seat: int, move: Message) -> Batch:
        batch = self._ask(table, wire.write_move(seat, move))
        assert batch is not None
        return batch

    def take_over(self, table: Table[S]) -> Batch | None:
        return self._ask(table, None)

    def _ask(self, table: Table[S], move: Move | None) -> Batch | None:
        unsent = wire.write_events(
            event for batch in table.batches[self._batches_known :] for event in batch.events
        )
        exchange = self._exchange(DryRunRequest(events=unsent, move=move))
        response = asyncio.run_coroutine_threadsafe(exchange, self._loop).result(TIMEOUT_SECONDS)
        self._batches_known = len(table.batches)
        if response.HasField("refusal"):
            raise wire.read_refusal(response.refusal)
        if not response.HasField("batch"):
            return None
        batch = wire.read_batch(response.batch)
        for event in batch.events:
            table.fold.evolve(table.state, event)
        self._batches_known += 1
        return batch

    async def _exchange(self, request: DryRunRequest) -> DryRunResponse:
        # A write to a broken stream does not say why it broke; the read does.
        with suppress(asyncio.InvalidStateError, grpc.aio.AioRpcError):
            await self._stream.write(request)
        response = await self._stream.read()
        if not isinstance(response, DryRunResponse):
            raise RuntimeError("The service ended the dry run early")
        return response


@contextmanager
def remote_decider(channel: grpc.aio.Channel) -> Iterator[RemoteDecider[Any]]:
    """The service discards its scratch game when the block ends."""
    stream = DecidingServiceStub(channel).DryRun(timeout=TIMEOUT_SECONDS)
    try:
        yield RemoteDecider(stream)
    finally:
        stream.cancel()
