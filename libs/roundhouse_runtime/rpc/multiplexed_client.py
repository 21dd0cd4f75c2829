"""Quick calls that share a gRPC stream. Setting up a call of its own costs more than deciding a move.

Each call is still answered by itself, so a slow one holds up no other. A stream is short, so that calls
spread over replicas, and a replica that drains is soon left alone. A call that is given up is cancelled
in the service, so the sending side stays open until every call has ended.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.wire import read_refusal
from roundhouse_proto.service.v1 import convoy_pb2 as pb
from roundhouse_proto.service.v1.convoy_pb2_grpc import ConvoyServiceStub
from roundhouse_runtime.rpc.protocol import KINDS
from roundhouse_runtime.telemetry.request_context import cause

MOST_CALLS = 64
OPEN_SECONDS = 0.25
"""A stream takes no calls after this, so it is also how much longer than asked a call may wait."""

_KINDS = {status.value[0]: kind for status, kind in KINDS.items()}


class MultiplexedClient:
    """Stands in for a channel. Its unary calls have no caller, and their servicers get no context."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._channel = channel
        self._carry = ConvoyServiceStub(channel).Carry
        self._by_timeout: dict[float, _Convoy] = {}
        self._under_way: set[asyncio.Task[None]] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._channel, name)

    def unary_unary(
        self,
        method: str,
        request_serializer: Callable[[Any], bytes],
        response_deserializer: Callable[[bytes], Any],
        **_: object,
    ) -> Callable[..., object]:
        async def carried(request: object, timeout: float, metadata: None) -> object:
            assert metadata is None
            convoy = self._by_timeout.get(timeout)
            if convoy is None or not convoy.open:
                convoy = self._by_timeout[timeout] = self._set_off(timeout)
            answer = await convoy.call(method, request_serializer(request))
            if answer.HasField("refusal"):
                raise read_refusal(answer.refusal, _KINDS[answer.status])
            return response_deserializer(answer.response)

        return carried

    def _set_off(self, timeout: float) -> "_Convoy":
        convoy = _Convoy(self._carry(timeout=timeout + OPEN_SECONDS))
        task = asyncio.create_task(convoy.run())
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return convoy


class _Convoy:
    def __init__(self, stream: "grpc.aio.StreamStreamCall[pb.CarryRequest, pb.CarryResponse]") -> None:
        self.open = True
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        self._answers: list[asyncio.Future[pb.CarriedAnswer]] = []
        self._awaited = 0
        self._unsent = pb.CarryRequest()
        self._changed = asyncio.Event()
        self._timer = self._loop.call_later(OPEN_SECONDS, self._close)

    async def call(self, method: str, request: bytes) -> pb.CarriedAnswer:
        number = len(self._answers)
        self._unsent.calls.add(number=number, method=method, request=request, cause=cause())
        self._answers.append(self._loop.create_future())
        self._changed.set()
        if len(self._answers) == MOST_CALLS:
            self._close()
        self._awaited += 1
        try:
            return await self._answers[number]
        except asyncio.CancelledError:
            self._unsent.cancelled.append(number)
            self._changed.set()
            raise
        finally:
            self._awaited -= 1
            if not (self.open or self._awaited):
                self._changed.set()

    async def run(self) -> None:
        sending = asyncio.create_task(self._send())
        failure: Exception = errors.service_unavailable()
        try:
            while isinstance(response := await self._stream.read(), pb.CarryResponse):
                for answer in response.answers:
                    if not (awaited := self._answers[answer.number]).done():
                        awaited.set_result(answer)
        except grpc.aio.AioRpcError as error:
            failure = error
        finally:
            self._close()
            sending.cancel()
            for awaited in self._answers:
                if not awaited.done():
                    awaited.set_exception(failure)

    async def _send(self) -> None:
        # A write to a broken stream does not say why it broke; the read does.
        with suppress(asyncio.InvalidStateError, grpc.aio.AioRpcError):
            while self.open or self._awaited or self._unsent.ListFields():
                await self._changed.wait()
                self._changed.clear()
                if self._unsent.ListFields():
                    calls, self._unsent = self._unsent, pb.CarryRequest()
                    await self._stream.write(calls)
            await self._stream.done_writing()

    def _close(self) -> None:
        self.open = False
        self._timer.cancel()
        self._changed.set()
