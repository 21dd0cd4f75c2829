"""The floor: a move's hops on the same libraries, with no checks and no rules.

Under `/multiplexed` it reaches gRPC and Redis as the platform does. Under `/shared` it makes a unary gRPC
call for each move. Under `/pooled` it also uses redis-py's default connection pool.

Run as `python -m roundhouse.bench.floor gateway|service`, with the addresses in the environment.
"""

import gc
import json
import os
import sys
from functools import partial
from typing import Any

import grpc
import uvicorn
import uvloop
from redis.asyncio import Redis
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from roundhouse_proto.service.v1.multiplexing_pb2_grpc import add_MultiplexingServiceServicer_to_server
from roundhouse_runtime.process import GC_THRESHOLDS
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.rpc import DEADLINE
from roundhouse_runtime.rpc.multiplexed_client import MultiplexedClient
from roundhouse_runtime.rpc.multiplexed_server import MultiplexedServer


async def gateway() -> None:
    channel = grpc.aio.insecure_channel(os.environ["FLOOR_SERVICE"], [("grpc.enable_http_proxy", 0)])
    methods: dict[str, Any] = {
        client: partial(channel.unary_unary(f"/Floor/{client}"), wait_for_ready=True)
        for client in ("shared", "pooled")
    }
    multiplexed = MultiplexedClient(channel).unary_unary("/Floor/shared", bytes, bytes)
    methods["multiplexed"] = partial(multiplexed, timeout=DEADLINE, metadata=None)

    async def play_move(request: Request) -> Response:
        take_move = methods[request.path_params["client"]]
        body = await request.body()
        version = json.loads(body)["version"]
        await take_move(request.path_params["id"].encode() + b" " + body)
        return JSONResponse({"version": version + 1, "settling": False})

    host, _, port = os.environ["FLOOR_GATEWAY"].rpartition(":")
    app = Starlette(routes=[Route("/{client}/v1/games/{id}/moves", play_move, methods=["POST"])])
    config = uvicorn.Config(
        app,
        host,
        int(port),
        http="httptools",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
    )
    await uvicorn.Server(config).serve()


async def service() -> None:
    async def take_move(redis: Redis, request: bytes, context: object) -> bytes:
        game, _, body = request.partition(b" ")
        await redis.xadd(game, {"body": body})
        return b""

    url = os.environ["FLOOR_REDIS"]
    methods: dict[str, Any] = {
        name: grpc.unary_unary_rpc_method_handler(partial(take_move, client), bytes, bytes)
        for name, client in (("shared", RedisClient(url)), ("pooled", Redis.from_url(url, protocol=2)))
    }
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("Floor", methods)])
    multiplexer = MultiplexedServer(server)
    multiplexer.add_registered_method_handlers("Floor", methods)
    add_MultiplexingServiceServicer_to_server(multiplexer, server)
    server.add_insecure_port(os.environ["FLOOR_SERVICE"])
    await server.start()
    await server.wait_for_termination()


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    uvloop.run({"gateway": gateway, "service": service}[sys.argv[1]]())
