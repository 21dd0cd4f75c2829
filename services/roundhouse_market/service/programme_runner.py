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
from roundhouse_eventstore.streams.store import VersionConflict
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

RECHECK_SECONDS = 60
"""How often an idle game's programme is checked, so that a replica notices orders that another stored."""

logger = logging.getLogger(__name__)


class ProgrammeRunner:
    def __init__(self, games: Snapshots[State], programmes: ProgrammeStore, watcher: Watcher) -> None:
        self._games = games
        self._programmes = programmes
        self._watcher = watcher
        self._deciding = DecidingServicer(games, RULES)
        self._tasks: dict[GameSeat, asyncio.Task[None]] = {}

    async def notify(self, stream: Stream) -> None:
        """Start running a seat's programme. This reads nothing from Redis if it is running already."""
        game_seat = GameSeat.of(stream)
        if game_seat not in self._tasks:
            task = self._tasks[game_seat] = asyncio.create_task(self._run(game_seat))
            task.add_done_callback(lambda _: self._tasks.pop(game_seat))

    async def cancel(self, game_seat: GameSeat) -> None:
        """Stop the seat's task before storing new orders, so that the old ones make no more moves."""
        if task := self._tasks.get(game_seat):
            await stop(task)

    async def close(self) -> None:
        await stop(*self._tasks.values())

    async def refresh(self, game_seat: GameSeat) -> tuple[StoredProgramme, Snapshot[State]]:
        """Read the programme and its game, first stopping the programme if there is a reason to."""
        while True:
            # The programme is read first, so that the game is never older than the orders.
            stored, game = await self._programmes.read(game_seat), await self._games.latest(game_seat.game)
            if not (stored.programme.running and (reason := await self._reason_to_stop(stored, game))):
                return stored, game
            with suppress(VersionConflict):
                await self._programmes.stop(stored, reason)

    async def _run(self, game_seat: GameSeat) -> None:
        """Check the programme whenever the game changes. The inbox's sweep restarts this if it fails."""
        try:
            while (version := await self._check(game_seat)) is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(RECHECK_SECONDS):
                        await self._watcher.beyond(game_seat.game, version)
        except Unavailable:
            return
        except Exception:
            logger.exception("The programme of seat %d in game %s failed", game_seat.seat, game_seat.game)

    async def _check(self, game_seat: GameSeat) -> int | None:
        """Move if it is the seat's turn. Returns the version checked, or None once the programme stops."""
        stored, game = await self.refresh(game_seat)
        if not stored.programme.running:
            return None
        record = game.record
        if game_seat.seat in record.to_act and record.turn.step == Step.STOCK:
            move = write_move(game_seat.seat, orders.next_move(game.state, stored.programme.orders))
            request = TakeMoveRequest(
                game=record.id, version=record.version, actor=Actor(player=stored.player), move=move
            )
            try:
                await self._deciding.TakeMove(request, None)
            except Unavailable:
                raise
            except Conflict:
                pass  # The game has moved on, and the next check will see the new version.
            except Refusal as refusal:
                with suppress(VersionConflict):
                    await self._programmes.stop(stored, refusal.words)
                return None
        return record.version

    async def _reason_to_stop(self, stored: StoredProgramme, game: Snapshot[State]) -> Words | None:
        record, programme = game.record, stored.programme
        if record.finished:
            return Words("programme.game_over", "The game is over.")
        if record.seats[programme.seat].player != stored.player:
            return Words("programme.seat_changed", "The seat has changed hands.")
        new_versions = record.version - programme.since
        entries = (
            await self._games.log.entries(record.id, programme.since, new_versions) if new_versions else []
        )
        if any(map(rewound_to, entries)):
            return Words("programme.undo", "Moves were taken back.")
        events = read_events(event for entry in entries for event in entry.batch.events)
        return orders.reason_to_stop(game.state, programme.seat, programme.orders, events)
