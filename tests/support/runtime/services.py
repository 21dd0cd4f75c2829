"""Deciding services that run in the test's own process."""

import asyncio
from contextlib import AsyncExitStack

from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_kernel.envelope import wrap
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.rail.v1.moves_pb2 import Bid
from roundhouse_proto.service.v1 import deciding_pb2, title_pb2
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from tests.support.eventstore.helpers import PATIENCE, created, running


class Services:
    """The relay's services over real gRPC and Redis, and a client of theirs."""

    def __init__(self, log, redis_url, stack):
        self.log = log
        self.settings = Settings(
            redis_url=redis_url, prefix=log.store.keys.prefix, listen="127.0.0.1:0", service_secret="s" * 16
        )
        self._stack = stack
        self._running = {}

    async def start(self, service):
        """Replaces any running service of the same name."""
        name = service.rules.service
        await self.stop(name)
        stack = self._running[name] = await self._stack.enter_async_context(AsyncExitStack())
        servicers, inbox = await stack.enter_async_context(service.wired(self.settings))
        port = await stack.enter_async_context(rpc.serving(self.settings, servicers))
        await stack.enter_async_context(running(inbox.run()))
        # Changed in place, so that the services that are running see the new address.
        vars(self.settings)[f"{name}_address"] = f"127.0.0.1:{port}"
        self.channels = rpc.Channels(self.settings)
        self._stack.push_async_callback(self.channels.close)

    async def stop(self, name):
        if name in self._running:
            await self._running.pop(name).aclose()

    async def title(self, method, **fields):
        request = getattr(title_pb2, f"{method}Request")(**fields)
        if "title" in request.DESCRIPTOR.fields_by_name:
            request.title = request.title or "relay"
        return await rpc.call(getattr(TitleServiceStub(self.channels["operations"]), method), request)

    async def market(self, method, **fields):
        request = getattr(deciding_pb2, f"{method}Request")(**fields)
        return await rpc.call(getattr(DecidingServiceStub(self.channels["market"]), method), request)

    async def create(self, *seats, game="g", seed=b"s" * 32):
        first = await self.title("SetUp", players=len(seats), seed=seed)
        await self.log.create(game, created(*seats, seed=seed), [first.batch])

    async def send(self, player, version, move, key="", seat=None, game="g"):
        """A number is a bid."""
        move = wrap(Move, Bid(price=move) if isinstance(move, int) else move)
        move.MergeFrom(Move(seat=seat))
        actor = {"player": player}
        return await self.market(
            "TakeMove", game=game, version=version, actor=actor, move=move, idempotency_key=key
        )

    async def play(self, player, version, move, game="g", **more):
        """The game once it has settled."""
        taken = await self.send(player, version, move, game=game, **more)
        return await self.settled(taken.version, game)

    async def settled(self, version, game="g"):
        async with Watcher(self.log) as watcher, asyncio.timeout(PATIENCE):
            return await watcher.settled(game, version)
