"""Playing bots' seats. A bot looks and moves through the same services as a player, and so knows no more."""

import asyncio
import zlib

import roundhouse
from roundhouse.view import Move, View
from roundhouse_events.log.games import GameLog, game_stream
from roundhouse_events.log.record import BOTS, Record
from roundhouse_events.play.envelope import move_kind
from roundhouse_events.rpc import Channels, call
from roundhouse_events.wire import write_move
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2 import GetViewRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub

MOVES_A_TASK = 16
"""A task costs about as much as a move, and a long one would keep other games waiting."""


class BotSeats:
    def __init__(self, log: GameLog, channels: Channels) -> None:
        self._log = log
        self._channels = channels
        self.in_hand: set[str] = set()
        """The games that this process is playing now, and for which a wake-up adds nothing."""

    async def play(self, game: str) -> bool:
        """Move while bots are next, up to a limit. False if this process is at it already."""
        # The sweep keeps waking a bot that thinks, or waits for a service. Repeats must not fill the threads.
        if game in self.in_hand:
            return False
        self.in_hand.add(game)
        try:
            record = await self._log.record(game)
            for _ in range(MOVES_A_TASK):
                if not await self._move(record):
                    break
                record = await self._log.record(game)
                if BOTS not in record.waits_for:
                    break
        finally:
            self.in_hand.remove(game)
        return True

    async def _move(self, record: Record) -> bool:
        move = (
            (await self._consent(record) or await self._choose(record)) if BOTS in record.waits_for else None
        )
        if move is None:
            await self._log.store.dismiss(game_stream(record.id), record.version, BOTS)
        else:
            await self._send(record, move)
        return move is not None

    async def _consent(self, record: Record) -> Move | None:
        for seat in record.bot_seats if record.asked_aside else ():
            if move := _bot(record, seat).consent(await self._view(record, seat)):
                return move
        return None

    async def _choose(self, record: Record) -> Move | None:
        for seat in record.bot_seats:
            if seat in record.to_act:
                return await asyncio.to_thread(_bot(record, seat).choose, await self._view(record, seat))
        return None

    async def _view(self, record: Record, seat: int) -> View:
        actor = Actor(bot_seat=seat)
        title = TitleServiceStub(self._channels[record.created.title_service])
        shown = await call(title.GetView, GetViewRequest(game=record.id, version=record.version, actor=actor))
        request = ListMovesRequest(game=record.id, version=record.version, actor=actor)
        services = record.turn.services if seat in record.to_act else ()
        deciders = [DecidingServiceStub(self._channels[service]) for service in services]
        lists = await asyncio.gather(*(call(decider.ListMoves, request) for decider in deciders))
        return View.from_api(seat, shown.view, (move for listed in lists for move in listed.moves))

    async def _send(self, record: Record, move: Move) -> None:
        kind = move_kind(move.message)
        request = TakeMoveRequest(
            game=record.id,
            version=record.version,
            actor=Actor(bot_seat=move.seat),
            move=write_move(move.seat, move.message),
            # An aside leaves its version current, so only a key keeps a repeat from making it twice.
            idempotency_key=f"bot {move.seat} at {record.version}" if kind.any_time else "",
        )
        await call(DecidingServiceStub(self._channels[kind.service]).TakeMove, request)


def _bot(record: Record, seat: int) -> roundhouse.Bot:
    """Seeded from nothing secret, and so that a repeat chooses alike."""
    seed = zlib.crc32(f"{record.id} {record.version} {seat}".encode())
    return roundhouse.bot(record.seats[seat].bot, seed=seed)
