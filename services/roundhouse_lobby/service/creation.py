"""Creates, imports and forks games. Each game is stored with one write."""

import secrets
from collections.abc import Sequence
from copy import copy

from roundhouse_eventstore.games.history import batches_in_force
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.quotas import Quotas
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.files import title_of
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.titles import listing_of, registry
from roundhouse_lobby.rules.names import checked_name, chosen_names
from roundhouse_lobby.service.game_quota import ENTRY_BYTES, charge_for_game
from roundhouse_lobby.service.seat_names import SeatNames
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_proto.lobby.v1.lobby_pb2 import CreateGameRequest, ForkGameRequest, ImportGameRequest
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, GameStarted, ResultRecorded, Seat
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_runtime.scheduling.fair import FairSemaphore
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

IMPORT_LIMITS = 4, 3, 2
"""Concurrency limits: in total, per network address and per player."""
FORK_LIMITS = 4, 3, 1

Request = CreateGameRequest | ImportGameRequest | ForkGameRequest


class GameCreator:
    def __init__(self, log: GameLog, setup: GameSetup, names: SeatNames, channels: Channels) -> None:
        self._log = log
        self._setup = setup
        self._names = names
        self._channels = channels
        self._quotas = Quotas(log.store)
        self._imports = FairSemaphore(*IMPORT_LIMITS)
        self._forks = FairSemaphore(*FORK_LIMITS)

    async def create(self, request: CreateGameRequest) -> str:
        receipt = _receipt(request)
        game = new_id(receipt)
        if await self._log.version_of_receipt(game, receipt):
            return game
        created = GameCreated(
            title=request.title,
            title_service=listing_of(request.title).service,
            seats=request.seats,
            options=request.options,
            seed=secrets.token_bytes(SEED_BYTES),
            creator=request.player,
            private=request.private,
            rated=request.rated,
            clock=request.clock if request.HasField("clock") else None,
        )
        set_up = await self._setup.checked(created)
        names = chosen_names(created, request.names)
        ready = all(seat.bot or seat.player == created.creator for seat in created.seats)
        await self._store(game, request, receipt, created, [set_up] if ready else [], names)
        return game

    async def import_game(self, request: ImportGameRequest, deadline: float | None) -> str:
        receipt = _receipt(request)
        game = new_id(receipt)
        async with self._imports.slot((request.address, request.player)):
            if await self._log.version_of_receipt(game, receipt):
                return game
            title = request.title or await SlicedJob().in_thread(lambda: title_of(request.file, registry()))
            service = listing_of(title).service
            importer = TitleServiceStub(self._channels[service]).ImportGame
            played = await call(
                importer, title_pb2.ImportGameRequest(file=request.file, title=title), deadline
            )
            names = [checked_name(name) for name in played.players]
            created = GameCreated(
                title=title,
                title_service=service,
                seats=[Seat(player=request.player) for _ in names],
                options=played.options,
                seed=played.seed,
                creator=request.player,
                private=not request.public,
            )
            result = played.result if played.HasField("result") else None
            await self._store(game, request, receipt, created, played.batches, names, result)
        return game

    async def fork(self, request: ForkGameRequest) -> str:
        receipt = _receipt(request)
        game = new_id(receipt)
        async with self._forks.slot((request.address, request.player)):
            if await self._log.version_of_receipt(game, receipt):
                return game
            original = await self._log.record(request.game)
            original.require_published_seed()
            version = request.version if 1 <= request.version <= original.version else 0
            batches = await batches_in_force(self._log.store, original.id, version, SlicedJob())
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
                private=original.created.private or request.private,
            )
            await self._store(game, request, receipt, created, batches, await self._names.given(original.id))
        return game

    async def _store(
        self,
        game: str,
        request: Request,
        receipt: Receipt | None,
        created: GameCreated,
        batches: Sequence[Batch],
        names: Sequence[str],
        result: Result | None = None,
    ) -> None:
        """Store the game: started if there are batches, and otherwise waiting for players."""
        first = Entry(player=created.creator)
        first.platform_events.add(game_created=created)
        if batches:
            first.platform_events.add(game_started=GameStarted())
            first.batch.CopyFrom(batches[0])
        entries, size = [first], first.ByteSize() + ENTRY_BYTES
        async for batch in SlicedJob().each(batches[1:]):
            entries.append(Entry(batch=batch))
            size += batch.ByteSize() + ENTRY_BYTES
        if result:
            entries.append(Entry())
            entries[-1].platform_events.add(result_recorded=ResultRecorded(result=result))
        async with charge_for_game(self._quotas, request.player, request.address, size):
            if any(names):
                # Names are written first, because nothing reads them until the game exists.
                await self._names.save(game, request.player, names, receipt)
            await self._log.append(GameRecord(game), entries, receipt)


def _receipt(request: Request) -> Receipt | None:
    """The receipt leaves out the network address, because a retry may come from another one."""
    asked = copy(request)
    asked.ClearField("address")
    return Receipt.of(request.player, request.idempotency_key, asked)
