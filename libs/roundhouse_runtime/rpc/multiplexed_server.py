"""The server's end of the multiplexed stream. See multiplexed_client.py."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from typing import Any

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_refusal
from roundhouse_proto.service.v1 import multiplexing_pb2 as pb
from roundhouse_proto.service.v1.multiplexing_pb2_grpc import MultiplexingServiceServicer
from roundhouse_runtime.rpc.handling import handle_call
from roundhouse_runtime.rpc.protocol import MAX_MESSAGE_BYTES, status_of

FLUSH_BYTES = 2**20
"""A message is sent once it holds this much, because all of a stream's replies might not fit in one."""
MAX_REPLY_BYTES = MAX_MESSAGE_BYTES - 2 * FLUSH_BYTES

logger = logging.getLogger(__name__)


class MultiplexedServer(MultiplexingServiceServicer):
    """Used in place of the server while servicers are added, and so learns their methods."""

    def __init__(self, server: grpc.aio.Server) -> None:
        self._server = server
        self._methods: dict[str, Any] = {}

    def add_generic_rpc_handlers(self, handlers: Any) -> None:
        self._server.add_generic_rpc_handlers(handlers)

    def add_registered_method_handlers(self, service: str, handlers: Mapping[str, Any]) -> None:
        self._server.add_registered_method_handlers(service, handlers)
        self._methods |= {f"/{service}/{name}": each for name, each in handlers.items() if each.unary_unary}

    async def Multiplex(
        self, request_iterator: AsyncIterator[pb.MultiplexRequest], context: object
    ) -> AsyncIterator[pb.MultiplexResponse]:
        ready: asyncio.Queue[pb.MultiplexedReply | None] = asyncio.Queue()
        receiving = asyncio.create_task(self._receive(request_iterator, ready))
        try:
            replies, size = [], 0
            while (reply := await ready.get()) is not None:
                replies.append(reply)
                size += reply.ByteSize()
                if ready.empty() or size > FLUSH_BYTES:
                    yield pb.MultiplexResponse(replies=replies)
                    replies, size = [], 0
            if replies:
                yield pb.MultiplexResponse(replies=replies)
            await receiving
        finally:
            receiving.cancel()

    async def _receive(
        self, requests: AsyncIterator[pb.MultiplexRequest], ready: asyncio.Queue[pb.MultiplexedReply | None]
    ) -> None:
        tasks: dict[int, asyncio.Task[None]] = {}
        try:
            async with asyncio.TaskGroup() as group:
                async for request in requests:
                    for call in request.calls:
                        tasks[call.number] = group.create_task(self._reply(call, ready))
                    for number in request.cancelled:
                        tasks[number].cancel()
        finally:
            ready.put_nowait(None)

    async def _reply(
        self, call: pb.MultiplexedCall, ready: asyncio.Queue[pb.MultiplexedReply | None]
    ) -> None:
        """A failure must stay with its own call, because the others on the stream belong to other players."""
        try:
            reply = await self._handle(call)
            if reply.ByteSize() > MAX_REPLY_BYTES:
                raise ValueError(f"The reply has {reply.ByteSize()} bytes")
        except Exception:
            logger.exception("The multiplexed call %s failed", call.method)
            reply = _refused(errors.internal_error())
        reply.number = call.number
        ready.put_nowait(reply)

    async def _handle(self, call: pb.MultiplexedCall) -> pb.MultiplexedReply:
        handler = self._methods[call.method]
        request = handler.request_deserializer(call.request)
        try:
            # The stream's context belongs to none of its calls.
            response = await handle_call(call.method, handler.unary_unary, request, None, call.context)
        except Refusal as refusal:
            return _refused(refusal)
        return pb.MultiplexedReply(response=handler.response_serializer(response))


def _refused(refusal: Refusal) -> pb.MultiplexedReply:
    return pb.MultiplexedReply(refusal=write_refusal(refusal), status=status_of(refusal).value[0])
