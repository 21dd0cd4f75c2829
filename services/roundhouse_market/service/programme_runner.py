"""Runs programmes, making a seat's stock round moves for it.

No progress is stored. Each check evaluates the programme from the game's log, and its move names the version
that was checked. So a turn gets exactly one move, even after a crash or with two replicas running.
"""

import asyncio
import logging
from contextlib import suppress

from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.servicers.deciding import DecidingServicer
from roundhouse_eventstore.servicers.snapshots import Snapshot, Snapshots
from roundhouse_eventstore.streams.store import Behind
from roundhouse_kernel.errors import Conflict, Unavailable
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.wire import read_events, write_move
from roundhouse_market.rules.programmes import orders
from roundhouse_market.rules.steps import RULES
from roundhouse_market.service.programme_store import GameSeat, ProgrammeStore, StoredProgramme
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import TakeMoveRequest
from roundhouse_rail.state import State, Step
from roundhouse_runtime.tasks import stop

LOOK_AGAIN_SECONDS = 60
"""How often an idle game's programme is checked, so that a replica notices orders that another stored."""

logger = logging.getLogger(__name__)


class ProgrammeRunner:
    def __init__(self, games: Snapshots[State], book: ProgrammeStore, watcher: Watcher) -> None:
        self._games = games
        self._book = book
        self._watcher = watcher
        self._deciding = DecidingServicer(games, RULES)
        self._following: dict[GameSeat, asyncio.Task[None]] = {}

    async def wake(self, stream: Stream) -> None:
        """Start running a seat's programme. This reads nothing from Redis if it is running already."""
        place = GameSeat.of(stream)
        if place not in self._following:
            task = self._following[place] = asyncio.create_task(self._follow(place))
            task.add_done_callback(lambda _: self._following.pop(place))

    async def forget(self, place: GameSeat) -> None:
        """Stop the seat's task before new orders are stored, so the old ones move no more and `wake` starts
        anew.
        """
        if task := self._following.get(place):
            await stop(task)

    async def close(self) -> None:
        await stop(*self._following.values())

    async def review(self, place: GameSeat) -> tuple[StoredProgramme, Snapshot[State]]:
        """Read the programme and its game, first stopping the programme if there is a reason to."""
        while True:
            # The programme is read first, so that the game is never older than the orders.
            page, game = await self._book.read(place), await self._games.latest(place.game)
            if not (page.programme.running and (reason := await self._reason_to_stop(page, game))):
                return page, game
            with suppress(Behind):
                await self._book.stop(page, reason)

    async def _follow(self, place: GameSeat) -> None:
        """Check the programme after every change to the game.

        After a failure, the inbox's sweep restarts this.
        """
        try:
            while (version := await self._look(place)) is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AGAIN_SECONDS):
                        await self._watcher.beyond(place.game, version)
        except Unavailable:
            return
        except Exception:
            logger.exception("The programme of seat %d in game %s failed", place.seat, place.game)

    async def _look(self, place: GameSeat) -> int | None:
        """Move if it is the seat's turn.

        Returns the version checked, or None if the programme has stopped.
        """
        page, game = await self.review(place)
        if not page.programme.running:
            return None
        record = game.record
        if place.seat in record.to_act and record.turn.step == Step.STOCK:
            move = write_move(place.seat, orders.next_move(game.state, page.programme.orders))
            request = TakeMoveRequest(
                game=record.id, version=record.version, actor=Actor(player=page.player), move=move
            )
            try:
                await self._deciding.TakeMove(request, None)
            except Unavailable:
                raise
            except Conflict:
                pass  # The game has moved on, and the next check will see the new version.
            except Refusal as refusal:
                with suppress(Behind):
                    await self._book.stop(page, refusal.words)
                return None
        return record.version

    async def _reason_to_stop(self, page: StoredProgramme, game: Snapshot[State]) -> Words | None:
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
        return orders.reason_to_stop(game.state, programme.seat, programme.orders, events)
