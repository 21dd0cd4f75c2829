"""Short unary calls that share a gRPC stream.

Real turns are about 1.3 times as fast as with a gRPC call for each request (benchmarks/plumbing.py).

Each call gets its own reply, so a slow one delays no other. A stream is short-lived, so that calls spread
over replicas and soon leave one that drains. The sending side stays open until every call has ended, in order
to pass on cancellations.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.wire import read_refusal
from roundhouse_proto.service.v1 import multiplexing_pb2 as pb
from roundhouse_proto.service.v1.multiplexing_pb2_grpc import MultiplexingServiceStub
from roundhouse_runtime.rpc.protocol import REFUSAL_TYPES
from roundhouse_runtime.telemetry.request_context import current_context

MAX_CALLS = 64
OPEN_SECONDS = 1.0
"""A stream accepts calls for this long."""
STREAM_SECONDS = 60
"""Ends a stream whose replica never does. It is longer than any call's own timeout."""

_REFUSAL_TYPES = {status.value[0]: kind for status, kind in REFUSAL_TYPES.items()}


class MultiplexedClient:
    """Used in place of a channel. Its unary calls carry no caller, and their servicers get no context."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._channel = channel
        self._multiplex = MultiplexingServiceStub(channel).Multiplex
        self._stream: _SharedStream | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._channel, name)

    def unary_unary(
        self,
        method: str,
        request_serializer: Callable[[Any], bytes],
        response_deserializer: Callable[[bytes], Any],
        **_: object,
    ) -> Callable[..., object]:
        async def call(request: object, timeout: float, metadata: None) -> object:
            assert metadata is None
            reply = await self._open_stream().call(method, request_serializer(request), timeout)
            if reply.HasField("refusal"):
                raise read_refusal(reply.refusal, _REFUSAL_TYPES[reply.status])
            return response_deserializer(reply.response)

        return call

    def _open_stream(self) -> "_SharedStream":
        if self._stream is None or not self._stream.open:
            self._stream = _SharedStream(self._multiplex(timeout=STREAM_SECONDS))
            task = asyncio.create_task(self._stream.run())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return self._stream


class _SharedStream:
    def __init__(
        self, stream: "grpc.aio.StreamStreamCall[pb.MultiplexRequest, pb.MultiplexResponse]"
    ) -> None:
        self.open = True
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        self._replies: list[asyncio.Future[pb.MultiplexedReply]] = []
        self._pending = 0
        self._unsent = pb.MultiplexRequest()
        self._changed = asyncio.Event()
        self._timer = self._loop.call_later(OPEN_SECONDS, self._close)

    async def call(self, method: str, request: bytes, timeout: float) -> pb.MultiplexedReply:
        number = len(self._replies)
        self._unsent.calls.add(number=number, method=method, request=request, context=current_context())
        self._replies.append(self._loop.create_future())
        self._changed.set()
        if len(self._replies) == MAX_CALLS:
            self._close()
        self._pending += 1
        timer = self._loop.call_later(timeout, self._expire, number)
        try:
            return await self._replies[number]
        except asyncio.CancelledError:
            self._cancel(number)
            raise
        finally:
            timer.cancel()
            self._pending -= 1
            if not (self.open or self._pending):
                self._changed.set()

    async def run(self) -> None:
        sending = asyncio.create_task(self._send())
        failure: Exception = errors.service_unavailable()
        try:
            while isinstance(response := await self._stream.read(), pb.MultiplexResponse):
                for reply in response.replies:
                    if not (future := self._replies[reply.number]).done():
                        future.set_result(reply)
        except grpc.aio.AioRpcError as error:
            failure = error
        finally:
            self._close()
            sending.cancel()
            for future in self._replies:
                if not future.done():
                    future.set_exception(failure)

    async def _send(self) -> None:
        # A write to a broken stream does not say why it broke; the read does.
        with suppress(asyncio.InvalidStateError, grpc.aio.AioRpcError):
            while self.open or self._pending or self._unsent.ListFields():
                await self._changed.wait()
                self._changed.clear()
                if self._unsent.ListFields():
                    calls, self._unsent = self._unsent, pb.MultiplexRequest()
                    await self._stream.write(calls)
            await self._stream.done_writing()

    def _expire(self, number: int) -> None:
        if not self._replies[number].done():
            self._replies[number].set_exception(errors.service_unavailable())
            self._cancel(number)

    def _cancel(self, number: int) -> None:
        self._unsent.cancelled.append(number)
        self._changed.set()

    def _close(self) -> None:
        self.open = False
        self._timer.cancel()
        self._changed.set()
