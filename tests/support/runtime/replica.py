"""A service that says which process it is, and a worker whose task waits. Both run on the real runtime."""

import asyncio
import os
import sys
import time
from pathlib import Path

import grpc

from roundhouse_runtime import process, rpc


def echo(name):
    """`Who` first waits for the file that it is given, if any, having made one to say that it has begun."""

    async def who(gate, context):
        if gate:
            Path(f"{gate.decode()}.begun").touch()
            while not Path(gate.decode()).exists():
                await asyncio.sleep(0.02)
        return name.encode()

    async def whos(requests, context):
        async for _ in requests:
            yield name.encode()

    methods = {
        "Who": grpc.unary_unary_rpc_method_handler(who),
        "Whos": grpc.stream_stream_rpc_method_handler(whos),
    }
    return lambda server: server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler("E", methods)]
    )


def work(settings):
    from roundhouse_routing.worker.background_process import in_background
    from roundhouse_runtime.celery.workers import celery_app, run_worker

    def worker(queue):
        app = celery_app(settings, queue)

        @app.task(name="wait", shared=False, ignore_result=True)
        def wait(gate):
            Path(f"{gate}.begun").touch()
            while not Path(gate).exists():
                time.sleep(0.02)
            Path(f"{gate}.done").touch()

        run_worker(app, settings)

    with in_background(lambda: worker("second"), settings.drain_seconds):
        worker("first")


if __name__ == "__main__":
    process.run(
        work if "work" in sys.argv else lambda settings: rpc.serve(settings, [echo(str(os.getpid()))])
    )
