"""Carrying programmes out.

Nothing records how far a programme has got: each look judges it afresh from the log, and its move names
the version that was judged. So after a crash, or on two replicas at once, a turn still gets one move.
"""

import asyncio
import logging
from contextlib import suppress

from roundhouse_events.errors import Conflict, Unavailable
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.store import Behind
from roundhouse_events.log.tasks import stop
from roundhouse_events.log.undo import rewound_to
from roundhouse_events.log.watch import Watcher
from roundhouse_events.play.words import Refusal, Words
from roundhouse_events.service.deciding import Deciding
from roundhouse_events.service.snapshots import Snapshot, Snapshots
from roundhouse_events.wire import read_events, write_move
from roundhouse_market.programmes import judgement
from roundhouse_market.programmes.book import Book, Page, Place
from roundhouse_market.rules import RULES
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import TakeMoveRequest
from roundhouse_rail.state import State, Step

LOOK_AGAIN_SECONDS = 60
"""In a quiet game, so that a replica learns of orders that another one took."""

logger = logging.getLogger(__name__)


class Runner:
    def __init__(self, games: Snapshots[State], book: Book, watcher: Watcher) -> None:
        self._games = games
        self._book = book
        self._watcher = watcher
        self._deciding = Deciding(games, RULES)
        self._following: dict[Place, asyncio.Task[None]] = {}

    async def wake(self, stream: Stream) -> None:
        """Costs no read while the programme is being followed."""
        place = Place.of(stream)
        if place not in self._following:
            task = self._following[place] = asyncio.create_task(self._follow(place))
            task.add_done_callback(lambda _: self._following.pop(place))

    async def forget(self, place: Place) -> None:
        """Before new orders are stored, so that the old ones move no more and the wake-up finds room."""
        if task := self._following.get(place):
            await stop(task)

    async def close(self) -> None:
        await stop(*self._following.values())

    async def review(self, place: Place) -> tuple[Page, Snapshot[State]]:
        """The programme and its game as they stand, once any reason to stop has been stored."""
        while True:
            # In this order, so that the game is never older than the orders.
            page, game = await self._book.read(place), await self._games.latest(place.game)
            if not (page.programme.running and (reason := await self._reason_to_stop(page, game))):
                return page, game
            with suppress(Behind):
                await self._book.stop(page, reason)

    async def _follow(self, place: Place) -> None:
        """After any failure, the sweep starts it again."""
        try:
            while (version := await self._look(place)) is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AGAIN_SECONDS):
                        await self._watcher.beyond(place.game, version)
        except Unavailable:
            return
        except Exception:
            logger.exception("The programme of seat %d in game %s failed", place.seat, place.game)

    async def _look(self, place: Place) -> int | None:
        """Move if it is time to. Gives the version looked at, or None once there is nothing to follow."""
        page, game = await self.review(place)
        if not page.programme.running:
            return None
        record = game.record
        if place.seat in record.to_act and record.turn.step == Step.STOCK:
            move = write_move(place.seat, judgement.next_move(game.state, page.programme.orders))
            request = TakeMoveRequest(
                game=record.id, version=record.version, actor=Actor(player=page.player), move=move
            )
            try:
                await self._deciding.TakeMove(request, None)
            except Unavailable:
                raise
            except Conflict:
                pass  # The game has moved on, and the next look will see how.
            except Refusal as refusal:
                with suppress(Behind):
                    await self._book.stop(page, refusal.words)
                return None
        return record.version

    async def _reason_to_stop(self, page: Page, game: Snapshot[State]) -> Words | None:
        record, programme = game.record, page.programme
        if record.finished:
            return Words("programme.game_over", "The game is over.")
        if record.seats[programme.seat].player != page.player:
            return Words("programme.seat_changed", "The seat has changed hands.")
        news = record.version - programme.since
        entries = await self._games.log.entries(record.id, programme.since, news) if news else []
        if any(map(rewound_to, entries)):
            return Words("programme.undo", "Moves were taken back.")
        events = read_events(event for entry in entries for event in entry.batch.events)
        return judgement.reason_to_stop(game.state, programme.seat, programme.orders, events)
