"""New games: made by a player, read from a file, or forked. Each is stored with one write."""

import asyncio
import secrets

from roundhouse_events.log.games import GameLog
from roundhouse_events.log.receipts import Receipt, new_id
from roundhouse_events.log.undo import in_force
from roundhouse_events.play.chance import SEED_BYTES
from roundhouse_events.play.files import title_of
from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import Channels, call
from roundhouse_events.title_services import TITLE_SERVICES, title_service
from roundhouse_lobby.names import checked_name
from roundhouse_lobby.opening import Opening
from roundhouse_lobby.seat_names import SeatNames
from roundhouse_proto.lobby.v1.lobby_pb2 import CreateGameRequest, ForkGameRequest, ImportGameRequest
from roundhouse_proto.log.v1.log_pb2 import GameCreated, Seat
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub


class Creation:
    def __init__(self, log: GameLog, opening: Opening, names: SeatNames, channels: Channels) -> None:
        self._log = log
        self._opening = opening
        self._names = names
        self._channels = channels

    async def create(self, request: CreateGameRequest) -> str:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        game = new_id(receipt)
        if await self._log.recall(game, receipt):
            return game
        created = GameCreated(
            title=request.title,
            title_service=title_service(request.title),
            seats=request.seats,
            options=request.options,
            seed=secrets.token_bytes(SEED_BYTES),
            creator=request.player,
            private=request.private,
            rated=request.rated,
            clock=request.clock if request.HasField("clock") else None,
        )
        set_up = await self._opening.checked(created)
        ready = all(seat.bot or seat.player == created.creator for seat in created.seats)
        await self._log.create(game, created, [set_up] if ready else [], receipt)
        return game

    async def import_game(self, request: ImportGameRequest, deadline: float | None) -> str:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        game = new_id(receipt)
        if await self._log.recall(game, receipt):
            return game
        title = request.title or await asyncio.to_thread(title_of, request.file, TITLE_SERVICES)
        service = title_service(title)
        importer = TitleServiceStub(self._channels[service]).ImportGame
        played = await call(importer, title_pb2.ImportGameRequest(file=request.file), deadline)
        names = [checked_name(name) for name in played.players]
        created = GameCreated(
            title=title,
            title_service=service,
            seats=[Seat(player=request.player) for _ in names],
            options=played.options,
            seed=played.seed,
            creator=request.player,
        )
        # The names go first, as nothing reads them until the game exists.
        await self._names.keep(game, request.player, names, receipt)
        await self._log.create(game, created, played.batches, receipt)
        return game

    async def fork(self, request: ForkGameRequest) -> str:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        game = new_id(receipt)
        if await self._log.recall(game, receipt):
            return game
        original = await self._log.record(request.game)
        original.require_published_seed()
        exists = 1 <= request.version <= original.version
        entries = await self._log.entries(original.id, count=request.version) if exists else []
        batches = [
            entry.batch
            for entry in in_force(entries).values()
            if entry.batch.events or entry.batch.HasField("move")
        ]
        if not batches:
            raise Refusal(
                "no_play_to_fork",
                "Fork at a `version` from the start of play up to {last}.",
                last=original.version,
            )
        created = GameCreated(
            title=original.created.title,
            title_service=original.created.title_service,
            seats=[Seat(player=request.player) for _ in original.seats],
            options=original.created.options,
            seed=original.created.seed,
            creator=request.player,
            private=original.created.private,
        )
        await self._log.create(game, created, batches, receipt)
        return game
