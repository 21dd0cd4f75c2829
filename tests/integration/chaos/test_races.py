"""Races that a chaos run meets only by luck."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import uvloop
from celery import Celery

from roundhouse_gateway.http.streams import StreamResponse
from roundhouse_gateway.live.timing import StreamTiming
from roundhouse_runtime.telemetry import celery_hooks


def test_a_listener_may_leave_before_its_stream_begins():
    sent = []

    async def nothing():
        await asyncio.Event().wait()
        yield

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message["type"])

    async def serve():
        with socket.create_server(("127.0.0.1", 0)) as server:
            _, writer = await asyncio.open_connection(*server.getsockname())
            writer.get_extra_info("socket")  # As the server does, so that the transport keeps it.
            writer.close()
            await writer.wait_closed()
            scope = {"type": "http", "state": {"transport": writer.transport}}
            await StreamResponse(nothing(), StreamTiming(heartbeat=15))(scope, receive, send)

    uvloop.run(serve())
    assert sent == ["http.response.start"]


def test_a_task_may_be_delivered_again_while_it_runs(caplog):
    celery_hooks.connect()
    both = Barrier(2)

    @Celery(set_as_current=False, fixups=[]).task(shared=False, lazy=False)
    def meet():
        return both.wait(60)

    with ThreadPoolExecutor(2) as threads:
        runs = [threads.submit(meet.apply, task_id="the same") for _ in range(2)]
    assert {run.result().result for run in runs} == {0, 1}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
