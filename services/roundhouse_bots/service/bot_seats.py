"""Plays bots' seats. A bot reads and moves through the same services as a player, so it sees no secrets."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from functools import cache

from cachetools import LRUCache

import roundhouse
from roundhouse.view import Move, View
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import BOTS
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_move
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2 import GetViewRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call

MAX_MOVES_PER_TASK = 16
"""A Celery task's overhead is about one move, but a long task would keep other games waiting."""


Step = Callable[[], Awaitable[bool]]
"""Makes one move, and says whether a bot is next again."""
Throttle = Callable[[Step], Awaitable[bool]]
"""Runs a step, possibly after a delay."""


def unthrottled(step: Step) -> Awaitable[bool]:
    return step()


class BotSeats:
    def __init__(self, log: GameLog, channels: Channels) -> None:
        self._log = log
        self._title = cache(lambda service: TitleServiceStub(channels.shared(service)))
        self._decider = cache(lambda service: DecidingServiceStub(channels.shared(service)))
        self._ignored_votes: LRUCache[str, int] = LRUCache(1000)
        """By game, the version of a vote that the bots left unanswered."""
        self.in_progress: set[str] = set()
        """The games that this process is playing now, and for which a wake-up adds nothing."""

    async def play(self, game: str, throttle: Throttle = unthrottled) -> bool:
        """Move while bots are next, up to a limit. Returns False if this process is already playing it."""
        # The sweep keeps waking a bot that thinks, or waits for a service. Repeats must not fill the threads.
        if game in self.in_progress:
            return False
        self.in_progress.add(game)
        try:
            record = await self._log.record(game)

            async def step() -> bool:
                nonlocal record
                try:
                    if not await self._move(record):
                        return False
                except Conflict as conflict:
                    # A player moved out of turn meanwhile. That wake-up was ignored, so look again now.
                    if conflict.code != "stale_version":
                        raise
                record = await self._log.record(game)
                return BOTS in record.waits_for

            for _ in range(MAX_MOVES_PER_TASK):
                if not await throttle(step):
                    break
        finally:
            self.in_progress.remove(game)
        return True

    def have_turn(self, record: GameRecord) -> bool:
        return BOTS in record.waits_for and self._ignored_votes.get(record.id) != record.version

    async def _move(self, record: GameRecord) -> bool:
        if BOTS in record.waits_for and (move := await self._consent(record) or await self._choose(record)):
            await self._send(record, move)
            return True
        await self._log.store.dismiss(game_stream(record.id), record.version, BOTS)
        self._ignored_votes[record.id] = record.version
        return False

    async def _consent(self, record: GameRecord) -> Move | None:
        for seat in record.bot_seats if record.asked_aside else ():
            if _has_stake(record, seat):
                continue
            if move := _bot(record, seat).consent(await self._view(record, seat)):
                return move
        return None

    async def _choose(self, record: GameRecord) -> Move | None:
        for seat in record.bot_seats:
            if seat in record.to_act:
                view = await self._view(record, seat)
                if not view.moves:
                    return None  # The game was paused or ended after the record was read.
                # An offer can be repeated until a bot that answers by chance gives its trains away.
                competitive = record.created.tournament or record.created.rated
                answers_offer = competitive and any(move.kind == "answer_offer" for move in view.moves)
                bot = _bot(record, seat, "standard" if answers_offer else "")
                return await asyncio.to_thread(bot.choose, view)
        return None

    async def _view(self, record: GameRecord, seat: int) -> View:
        actor = Actor(bot_seat=seat)
        title = self._title(record.created.title_service)
        shown = await call(title.GetView, GetViewRequest(game=record.id, version=record.version, actor=actor))
        request = ListMovesRequest(game=record.id, version=record.version, actor=actor)
        services = record.services_for([seat]) if seat in record.to_act else ()
        deciders = [self._decider(service) for service in services]
        lists = await asyncio.gather(*(call(decider.ListMoves, request) for decider in deciders))
        return View.from_api(seat, shown.view, (move for listed in lists for move in listed.moves))

    async def _send(self, record: GameRecord, move: Move) -> None:
        kind = move_kind(move.message)
        request = TakeMoveRequest(
            game=record.id,
            version=record.version,
            actor=Actor(bot_seat=move.seat),
            move=write_move(move.seat, move.message),
            # A vote does not make its version stale, so only a key prevents a duplicate.
            idempotency_key=f"bot {move.seat} at {record.version}" if kind.any_time else "",
        )
        try:
            await call(self._decider(kind.service).TakeMove, request)
        except Refusal as refusal:
            # A deadline or a resignation may end the game while the bot thinks.
            if refusal.code != "game_over":
                raise


def _has_stake(record: GameRecord, seat: int) -> bool:
    """True if the seat's result counts for an entrant or an absent player. Its bot never votes to end."""
    history, created = record.seat_histories[seat], record.created
    return bool(created.tournament or (created.rated and history.player and not history.given_up))


def _bot(record: GameRecord, seat: int, name: str = "") -> roundhouse.Bot:
    """The seed uses nothing secret, and makes a retry choose the same move."""
    seed = zlib.crc32(f"{record.id} {record.version} {seat}".encode())
    return roundhouse.bot(name or record.seats[seat].bot, seed=seed)
