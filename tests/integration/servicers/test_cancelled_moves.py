"""A move whose caller gives up is stored whole or not at all."""

import asyncio

import pytest

from roundhouse_eventstore.servicers.deciding import DecidingServicer
from roundhouse_kernel.envelope import wrap
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.rail.v1.moves_pb2 import Bid
from roundhouse_proto.service.v1.deciding_pb2 import TakeMoveRequest
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_runtime import rpc
from roundhouse_runtime.redis.connection import PipelinedConnection

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("sent", [False, True], ids=["before the append is sent", "before its reply"])
async def test_a_move_cancelled_in_its_append_is_made_once_by_its_repeat(services, monkeypatch, sent):
    await services.create("anna", "ben")
    request = TakeMoveRequest(
        game="g", version=1, actor={"player": "anna"}, move=wrap(Move, Bid(price=5)), idempotency_key="k"
    )
    append, send, appending = DecidingServicer._append, PipelinedConnection.send, []

    async def noted(*arguments):
        appending.append(asyncio.current_task())
        return await append(*arguments)

    def cancel_once_sent(connection, reply):
        if reply in connection._in_flight:
            appending[0].cancel()
        else:
            asyncio.get_running_loop().call_soon(cancel_once_sent, connection, reply)

    def cancelling(connection, command):
        reply = send(connection, command)
        if command[0] in ("EVALSHA", b"EVALSHA") and asyncio.current_task() in appending:
            monkeypatch.undo()
            if sent:
                cancel_once_sent(connection, reply)
            else:
                appending[0].cancel()
        return reply

    monkeypatch.setattr(DecidingServicer, "_append", noted)
    monkeypatch.setattr(PipelinedConnection, "send", cancelling)
    take = DecidingServiceStub(services.channels.shared("market")).TakeMove
    first = asyncio.create_task(rpc.call(take, request))
    async with asyncio.timeout(10):
        while not (appending and appending[0].done()):
            await asyncio.sleep(0.01)
    first.cancel()
    assert appending[0].cancelled()

    assert (await rpc.call(take, request)).version == 2
    await services.settled(2)
    await services.play("ben", 3, 6)
    assert [entry.player for entry in await services.log.entries("g", after=1)] == ["anna", "", "ben", ""]
