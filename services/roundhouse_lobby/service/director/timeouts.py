"""Time-outs. The sweep brings a game here once its clock is due, and again until something is stored."""

import time

from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.parking import attempt
from roundhouse_eventstore.games.record import CLOCKS, Record
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import Alarm
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_proto.game.v1 import clock_pb2
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent, SeatChanged, TimedOut

SEAT_LOST = {
    clock_pb2.TIMEOUT_POLICY_BOT: log_pb2.SEAT_CHANGE_TIMED_OUT,
    clock_pb2.TIMEOUT_POLICY_FORFEIT: log_pb2.SEAT_CHANGE_FORFEITED,
}


class Timeouts:
    def __init__(self, log: GameLog, referee: GameActions) -> None:
        self._log = log
        self._referee = referee

    async def run(self) -> None:
        """Until cancelled."""
        inbox = Inbox(self._log.store, CLOCKS, lambda game: attempt(self._log, CLOCKS, game.id, self._judge))
        await inbox.run_alarms()

    async def _judge(self, game: str) -> None:
        record = await self._log.record(game)
        clocks = record.clocks
        if clocks is None or not clocks.running:
            await self._log.store.dismiss(game_stream(game), record.version, CLOCKS)
            return
        down = await downtime(self._log.store, record.created.title, clocks, now := time.time())
        seat = min(clocks.running, key=clocks.deadline)
        deadline = clocks.deadline(seat, down.uncounted)
        # Only a beat after the deadline shows that the player could have moved until then.
        if seat in clocks.flagged or deadline <= down.last_beat:
            await self._time_out(record, seat)
        elif down.respites and down.respites[-1].end > now:
            # An entry credits only the past, so it would take one after another to cover the respite.
            await self._log.store.snooze(game_stream(game), record.version, Alarm(CLOCKS, deadline))
        elif clocks.deadline(seat) <= down.last_beat:
            # The log credits the outages with any entry, and sets the alarm anew.
            await self._log.append(record, [Entry()])

    async def _time_out(self, record: Record, seat: int) -> None:
        timed_out = PlatformEvent(timed_out=TimedOut(seat=seat))
        safe = await self._referee.safe_move(record, seat)
        reason = SEAT_LOST.get(record.created.clock.on_timeout)
        if reason is None or safe.declines_offer:
            await self._referee.move_for(record, seat, safe.move, timed_out)
        else:
            events = await self._referee.hand_over(record, [SeatChanged(seat=seat, reason=reason)])
            await self._log.append(record, [Entry(platform_events=[timed_out, *events])])
