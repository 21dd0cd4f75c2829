"""Playing bots' seats. A bot looks and moves through the same services as a player, and so knows no more."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from functools import cache

from cachetools import LRUCache

import roundhouse
from roundhouse.view import Move, View
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import BOTS, Record
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_move
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2 import GetViewRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call

MOVES_A_TASK = 16
"""A task costs about as much as a move, and a long one would keep other games waiting."""


Step = Callable[[], Awaitable[bool]]
"""Makes one move, and says whether a bot is next again."""
Pace = Callable[[Step], Awaitable[bool]]
"""Decides when a step is taken."""


def at_once(step: Step) -> Awaitable[bool]:
    return step()


class BotSeats:
    def __init__(self, log: GameLog, channels: Channels) -> None:
        self._log = log
        self._title = cache(lambda service: TitleServiceStub(channels.shared(service)))
        self._decider = cache(lambda service: DecidingServiceStub(channels.shared(service)))
        self._passed_over: LRUCache[str, int] = LRUCache(1000)
        """By game, the version of a vote that the bots left unanswered."""
        self.in_hand: set[str] = set()
        """The games that this process is playing now, and for which a wake-up adds nothing."""

    async def play(self, game: str, pace: Pace = at_once) -> bool:
        """Move while bots are next, up to a limit. False if this process is at it already."""
        # The sweep keeps waking a bot that thinks, or waits for a service. Repeats must not fill the threads.
        if game in self.in_hand:
            return False
        self.in_hand.add(game)
        try:
            record = await self._log.record(game)

            async def step() -> bool:
                nonlocal record
                if not await self._move(record):
                    return False
                record = await self._log.record(game)
                return BOTS in record.waits_for

            for _ in range(MOVES_A_TASK):
                if not await pace(step):
                    break
        finally:
            self.in_hand.remove(game)
        return True

    def have_turn(self, record: Record) -> bool:
        return BOTS in record.waits_for and self._passed_over.get(record.id) != record.version

    async def _move(self, record: Record) -> bool:
        move = (
            (await self._consent(record) or await self._choose(record)) if BOTS in record.waits_for else None
        )
        if move is None:
            await self._log.store.dismiss(game_stream(record.id), record.version, BOTS)
            self._passed_over[record.id] = record.version
        else:
            await self._send(record, move)
        return move is not None

    async def _consent(self, record: Record) -> Move | None:
        for seat in record.bot_seats if record.asked_aside else ():
            if not _has_stake(record, seat) and (
                move := _bot(record, seat).consent(await self._view(record, seat))
            ):
                return move
        return None

    async def _choose(self, record: Record) -> Move | None:
        for seat in record.bot_seats:
            if seat in record.to_act:
                view = await self._view(record, seat)
                # An offer can be repeated until a bot that answers by chance gives its trains away.
                bargains = _counts(record) and any(move.kind == "answer_offer" for move in view.moves)
                bot = _bot(record, seat, "standard" if bargains else "")
                return await asyncio.to_thread(bot.choose, view)
        return None

    async def _view(self, record: Record, seat: int) -> View:
        actor = Actor(bot_seat=seat)
        title = self._title(record.created.title_service)
        shown = await call(title.GetView, GetViewRequest(game=record.id, version=record.version, actor=actor))
        request = ListMovesRequest(game=record.id, version=record.version, actor=actor)
        services = record.turn.services if seat in record.to_act else ()
        deciders = [self._decider(service) for service in services]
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
        try:
            await call(self._decider(kind.service).TakeMove, request)
        except Refusal as refusal:
            # A deadline or a resignation may end the game while the bot thinks.
            if refusal.code != "game_over":
                raise


def _counts(record: Record) -> bool:
    return bool(record.created.tournament or record.created.rated)


def _has_stake(record: Record, seat: int) -> bool:
    """The seat's result counts for an entrant or an absent player, so its bot never votes to end."""
    tenure = record.tenures[seat]
    return bool(record.created.tournament or (record.created.rated and tenure.player and not tenure.given_up))


def _bot(record: Record, seat: int, name: str = "") -> roundhouse.Bot:
    """Seeded from nothing secret, and so that a repeat chooses alike."""
    seed = zlib.crc32(f"{record.id} {record.version} {seat}".encode())
    return roundhouse.bot(name or record.seats[seat].bot, seed=seed)
