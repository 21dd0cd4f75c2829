"""The gRPC servicer that lists moves, takes them and runs reactions, for one service's rules."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Generic

from roundhouse_eventstore.games.log import GameAppendResult, game_stream
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.servicers import admission
from roundhouse_eventstore.servicers.dry_run import dry_run_step
from roundhouse_eventstore.servicers.snapshots import Snapshot, Snapshots
from roundhouse_eventstore.streams.receipts import Receipt, proxy_move_receipt
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.batches import take_move, take_over
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Batch, Rules, S
from roundhouse_kernel.wire import write_choice
from roundhouse_proto.game.v1.game_pb2 import ListedMove
from roundhouse_proto.log.v1.log_pb2 import PlatformEvent
from roundhouse_proto.service.v1 import deciding_pb2 as pb
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceServicer


class DecidingServicer(DecidingServiceServicer, Generic[S]):
    def __init__(
        self,
        games: Snapshots[S],
        rules: Rules[S],
        listing_threads: Executor | None = None,
        after_append: Callable[[S], object] | None = None,
    ) -> None:
        self._games = games
        self._fold = games.fold
        self._rules = rules
        self._listing_threads = listing_threads
        self._after_append = after_append

    async def ListMoves(self, request: pb.ListMovesRequest, context: object) -> pb.ListMovesResponse:
        game = await self._games.latest(request.game, request.head_id)
        record, service = game.record, self._rules.service
        record.require_current(request.version)
        seats = [seat for seat in record.seats_of(request.actor) if service in record.turn.services_for(seat)]
        # The lobby may move for a seat while the game is paused.
        if not seats or not (record.to_act or request.actor.HasField("for_seat")):
            return pb.ListMovesResponse()
        if self._listing_threads is None:
            return pb.ListMovesResponse(moves=self._list(game, seats, request))
        moves = await asyncio.get_running_loop().run_in_executor(
            self._listing_threads, self._list, game, seats, request
        )
        return pb.ListMovesResponse(moves=moves)

    async def TakeMove(self, request: pb.TakeMoveRequest, context: object) -> pb.TakeMoveResponse:
        asked = pb.TakeMoveRequest(version=request.version, move=request.move)
        if request.HasField("cause"):
            receipt = proxy_move_receipt(request.idempotency_key)
        else:
            receipt = Receipt.of(request.actor.player, request.idempotency_key, asked)
        while True:
            # After a lost race the move is stale, unless the winner was only an aside.
            with suppress(VersionConflict):
                version, record = await self._take_move(request, receipt)
                return pb.TakeMoveResponse(version=version, settled=bool(record and not record.settling))

    async def DryRun(
        self, request_iterator: AsyncIterator[pb.DryRunRequest], context: object
    ) -> AsyncIterator[pb.DryRunResponse]:
        state = self._fold.empty()
        async for request in request_iterator:
            yield dry_run_step(self._fold, self._rules, state, request)

    async def take_over(self, game_id: str) -> None:
        """Runs this service's reactions, if the game still waits for them."""
        while True:
            game = await self._games.latest(game_id)
            if self._rules.service not in game.record.waits_for:
                store = self._games.log.store
                return await store.dismiss(game_stream(game_id), game.record.version, self._rules.service)
            state = self._fold.copy(game.state)
            batch = take_over(self._fold, self._rules, state)
            if batch is None:
                raise RuntimeError(
                    f"{self._rules.service} did not take over the {game.record.turn.step} step"
                )
            with suppress(VersionConflict):
                await self._append(game.record, batch, state)
                return None

    def _list(
        self, game: Snapshot[S], seats: Sequence[int], request: pb.ListMovesRequest
    ) -> list[ListedMove]:
        listed, details = [], self._rules.details if request.detailed else None
        for seat in seats:
            for choice in self._rules.listed(game.state, game.record.turn, seat):
                listed.append(write_choice(seat, choice, request.names))
                if details:
                    listed[-1].details.CopyFrom(details(game.state, seat, choice.move))
        return listed

    async def _take_move(self, request: pb.TakeMoveRequest, receipt: Receipt | None) -> GameAppendResult:
        """Tries the cached state first. The append checks the head and receipt, so success needs no read."""
        seen = self._games.last_seen(request.game)
        if seen and seen.record.version == request.version:
            try:
                return await self._decide(seen, request, receipt)
            except Unavailable:
                raise
            except Refusal:
                pass  # The cache may be stale, so decide again on the latest state.
        game = await self._games.latest(request.game)
        admission.require_seats(game.record, request.actor, request.move)
        try:
            return await self._decide(game, request, receipt)
        except Unavailable:
            raise
        except Refusal:
            # Checked after the read, so that a first attempt that lands in between counts as a repeat.
            if version := await self._games.log.version_of_receipt(request.game, receipt):
                return GameAppendResult(version, None)
            raise

    async def _decide(
        self, game: Snapshot[S], request: pb.TakeMoveRequest, receipt: Receipt | None
    ) -> GameAppendResult:
        seats = admission.require_seats(game.record, request.actor, request.move)
        move = admission.bare_move(request.move, self._rules.service)
        admission.require_open(game.record, request.version, by_lobby=request.actor.HasField("for_seat"))
        seat, state = admission.seat_meant(game.record, seats, move), self._fold.copy(game.state)
        batch = take_move(self._fold, self._rules, state, seat, move)
        causes = [request.cause] if request.HasField("cause") else []
        return await self._append(game.record, batch, state, request.actor.player, receipt, causes)

    async def _append(
        self,
        record: GameRecord,
        batch: Batch,
        state: S,
        player: str = "",
        receipt: Receipt | None = None,
        causes: Sequence[PlatformEvent] = (),
    ) -> GameAppendResult:
        written = await self._games.append(record, batch, state, player, receipt, causes)
        if self._after_append and written.record:
            # The batch is stored, so the hook must not delay or fail the response.
            asyncio.get_running_loop().call_soon(self._after_append, state)
        return written
