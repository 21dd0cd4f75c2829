"""Games up to their start.

Each call writes to a game once, and the write that fills the last seat holds the set-up too. So a crash
leaves a game as it was, or started, and never in between.
"""

import asyncio
import secrets
from contextlib import suppress

from roundhouse_events.errors import Forbidden, Malformed
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.receipts import Receipt, new_id
from roundhouse_events.log.record import Record
from roundhouse_events.log.store import Behind
from roundhouse_events.play.chance import SEED_BYTES
from roundhouse_events.play.files import title_of
from roundhouse_events.rpc import Channels, call
from roundhouse_lobby import catalogue
from roundhouse_lobby.accounts import Accounts
from roundhouse_lobby.names import checked_name
from roundhouse_proto.lobby.v1.account_pb2 import SeatsNamed
from roundhouse_proto.lobby.v1.lobby_pb2 import CreateGameRequest, ImportGameRequest
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, GameStarted, Seat, SeatsAccepted
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub


class Seating:
    def __init__(self, log: GameLog, accounts: Accounts, channels: Channels) -> None:
        self._log = log
        self._accounts = accounts
        self._channels = channels

    async def create(self, request: CreateGameRequest) -> str:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        game = new_id(receipt)
        if await self._log.recall(game, receipt):
            return game
        created = GameCreated(
            title=request.title,
            title_service=catalogue.title_service(request.title),
            seats=request.seats,
            options=request.options,
            seed=secrets.token_bytes(SEED_BYTES),
            creator=request.player,
        )
        # Even for a game that must wait: the title refuses a bad table now, not when the last player accepts.
        opening = await self._set_up(created)
        for seat in created.seats:
            await self._check(seat, created.title)
        must_wait = any(seat.player not in ("", created.creator) for seat in created.seats)
        await self._log.create(game, created, [] if must_wait else [opening], receipt)
        return game

    async def accept(self, game: str, player: str) -> None:
        while True:
            with suppress(Behind):
                return await self._accept(await self._log.record(game), player)

    async def import_game(self, request: ImportGameRequest, deadline: float | None) -> str:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        game = new_id(receipt)
        if await self._log.recall(game, receipt):
            return game
        title = request.title or await asyncio.to_thread(title_of, request.file, catalogue.TITLE_SERVICES)
        service = catalogue.title_service(title)
        importer = TitleServiceStub(self._channels[service]).ImportGame
        played = await call(importer, title_pb2.ImportGameRequest(file=request.file), deadline)
        named = SeatsNamed(names=[checked_name(name) for name in played.players])
        created = GameCreated(
            title=title,
            title_service=service,
            seats=[Seat(player=request.player) for _ in named.names],
            options=played.options,
            seed=played.seed,
            creator=request.player,
        )
        # The names go first, as nothing reads them until the game exists.
        await self._log.store.append(_names_stream(game), [named], receipt=receipt)
        await self._log.create(game, created, played.batches, receipt)
        return game

    async def names(self, game: str) -> list[str]:
        record = await self._log.record(game)
        if imported := await self._log.store.read(_names_stream(game)):
            return list(SeatsNamed.FromString(imported[-1].body).names)
        return [seat.bot or (await self._accounts.get(seat.player)).name for seat in record.created.seats]

    async def _accept(self, record: Record, player: str) -> None:
        seats = record.seats_of(Actor(player=player))
        if not seats:
            raise Forbidden("not_invited", "No seat in this game is meant for you.")
        if taken := record.unaccepted.intersection(seats):
            entry = Entry(player=player)
            entry.platform_events.add(seats_accepted=SeatsAccepted(seats=sorted(taken)))
            if taken == record.unaccepted:
                entry.platform_events.add(game_started=GameStarted())
                entry.batch.CopyFrom(await self._set_up(record.created))
            await self._log.append(record, [entry])

    async def _check(self, seat: Seat, title: str) -> None:
        match seat.WhichOneof("holder"):
            case "player":
                await self._accounts.get(seat.player)
            case "bot":
                catalogue.require_bot(seat.bot, title)
            case None:
                raise Malformed("empty_seat", "Each of `seats` needs a `player` or a `bot`.")

    async def _set_up(self, created: GameCreated) -> Batch:
        request = title_pb2.SetUpRequest(
            players=len(created.seats), options=created.options, seed=created.seed
        )
        return (await call(TitleServiceStub(self._channels[created.title_service]).SetUp, request)).batch


def _names_stream(game: str) -> Stream:
    return Stream("seat_names", game)
