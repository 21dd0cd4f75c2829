"""The service's end of a convoy: see convoy.py."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from typing import Any

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_refusal
from roundhouse_proto.service.v1 import convoy_pb2 as pb
from roundhouse_proto.service.v1.convoy_pb2_grpc import ConvoyServiceServicer
from roundhouse_runtime.rpc.handling import answer
from roundhouse_runtime.rpc.protocol import LARGEST_MESSAGE, status_of

FULL = 2**20
"""Bytes of answers after which a message takes no more, as all of a convoy's might not fit in one."""
LARGEST_ANSWER = LARGEST_MESSAGE - 2 * FULL

logger = logging.getLogger(__name__)


class MultiplexedServer(ConvoyServiceServicer):
    """Stands in for the server while servicers are added, and so learns their methods."""

    def __init__(self, server: grpc.aio.Server) -> None:
        self._server = server
        self._methods: dict[str, Any] = {}

    def add_generic_rpc_handlers(self, handlers: Any) -> None:
        self._server.add_generic_rpc_handlers(handlers)

    def add_registered_method_handlers(self, service: str, handlers: Mapping[str, Any]) -> None:
        self._server.add_registered_method_handlers(service, handlers)
        self._methods |= {f"/{service}/{name}": each for name, each in handlers.items() if each.unary_unary}

    async def Carry(
        self, request_iterator: AsyncIterator[pb.CarryRequest], context: object
    ) -> AsyncIterator[pb.CarryResponse]:
        ready: asyncio.Queue[pb.CarriedAnswer | None] = asyncio.Queue()
        taking = asyncio.create_task(self._take(request_iterator, ready))
        try:
            answers, size = [], 0
            while (given := await ready.get()) is not None:
                answers.append(given)
                size += given.ByteSize()
                if ready.empty() or size > FULL:
                    yield pb.CarryResponse(answers=answers)
                    answers, size = [], 0
            if answers:
                yield pb.CarryResponse(answers=answers)
            await taking
        finally:
            taking.cancel()

    async def _take(
        self, requests: AsyncIterator[pb.CarryRequest], ready: asyncio.Queue[pb.CarriedAnswer | None]
    ) -> None:
        tasks: dict[int, asyncio.Task[None]] = {}
        try:
            async with asyncio.TaskGroup() as group:
                async for request in requests:
                    for call in request.calls:
                        tasks[call.number] = group.create_task(self._answer(call, ready))
                    for number in request.cancelled:
                        tasks[number].cancel()
        finally:
            ready.put_nowait(None)

    async def _answer(self, call: pb.CarriedCall, ready: asyncio.Queue[pb.CarriedAnswer | None]) -> None:
        """Whatever goes wrong stays with this call, as the others in its convoy are other players'."""
        try:
            given = await self._outcome(call)
            if given.ByteSize() > LARGEST_ANSWER:
                raise ValueError(f"The answer has {given.ByteSize()} bytes")
        except Exception:
            logger.exception("%s could not be carried", call.method)
            given = _refused(errors.internal_error())
        given.number = call.number
        ready.put_nowait(given)

    async def _outcome(self, call: pb.CarriedCall) -> pb.CarriedAnswer:
        handler = self._methods[call.method]
        request = handler.request_deserializer(call.request)
        try:
            # The stream's context belongs to none of its calls.
            response = await answer(call.method, handler.unary_unary, request, None, call.cause)
        except Refusal as refusal:
            return _refused(refusal)
        return pb.CarriedAnswer(response=handler.response_serializer(response))


def _refused(refusal: Refusal) -> pb.CarriedAnswer:
    return pb.CarriedAnswer(refusal=write_refusal(refusal), status=status_of(refusal).value[0])
