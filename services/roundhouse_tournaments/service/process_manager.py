"""Keeping tournaments going. Every step is safe to repeat, so any wake-up at any replica will do."""

import asyncio
import heapq
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.games.uptime import parts_of, uptime
from roundhouse_eventstore.keys import ACCOUNT, GAME, Stream, tournament_stream
from roundhouse_eventstore.streams.store import Alarm
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.lobby.v1.director_pb2 import GetResultRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_runtime.scheduling.time_slicing import KeyedLock
from roundhouse_tournaments.rules import deadlines, outages, progress, reports
from roundhouse_tournaments.rules.state import OutboxItem, Tournament
from roundhouse_tournaments.service.account_watch import AccountWatch
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.no_shows import find_no_shows
from roundhouse_tournaments.service.old_corrections import OldCorrections
from roundhouse_tournaments.service.outbox import OutboxSender
from roundhouse_tournaments.service.players import PlayerDirectory
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.table_pacing import seats_only_bots
from roundhouse_tournaments.service.table_time import time_used_at

TABLES_A_TURN = 64
"""So that a large tournament does not keep the others waiting."""


class _Agenda(NamedTuple):
    version: int
    errands: list[OutboxItem]
    roll_calls: dict[str, float]
    due_tables: list[str]
    patience: int
    created_at: float
    alarm: float | None


class ProcessManager:
    def __init__(self, log: TournamentLog, games: GameLog, channels: Channels, ratings: Ratings) -> None:
        self._log = log
        self._games = games
        self._ratings = ratings
        self._director = DirectorServiceStub(channels["lobby"])
        self._people = PlayerDirectory(channels)
        self._accounts = AccountWatch(log, channels, ratings)
        self._runner = OutboxSender(channels, ratings)
        self._old_corrections = OldCorrections(log, channels)
        self._lock = KeyedLock()

    async def wake(self, stream: Stream) -> None:
        handlers = {GAME: self._take_result, ACCOUNT: self._accounts.account_changed}
        try:
            await handlers.get(stream.kind, self._advance)(stream.id)
        except NotFound:
            await self._log.store.dismiss(stream, 0, TOURNAMENTS)

    async def hurry(self, tournament: str, game: str) -> None:
        """Run one table's errands now, for an organiser who waits to hear how it went."""

        def first(state: Tournament) -> list[OutboxItem]:
            return list(islice(state.errands.get(game, ()), 1))

        async with self._lock(tournament):
            while await self._run(tournament, await self._log.read(tournament, first)):
                pass

    async def _take_result(self, game: str) -> None:
        record = await self._games.record(game)
        if record.finished:
            await self._log.store.confirm(game_stream(game), record.head)
            heard = await call(self._director.GetResult, GetResultRequest(game=game))
            if tournament := record.created.tournament:
                hear = partial(reports.hear_result, game=game, seats=heard.seats, result=heard.result)
                # A game may name a tournament that is not stored here.
                with suppress(NotFound):
                    await self._log.change(tournament, hear)
            elif heard.result.rated:
                rated = {
                    record.tenures[each.seat].player: each.place for each in heard.result.seats if each.rated
                }
                # A game in the archive may outlive a player who signed up after the backup was taken.
                known = await self._people.known(list(rated))
                places = [(player, place) for player, place in rated.items() if player in known]
                ended_at = datetime.fromtimestamp(record.ended_at, UTC)
                await self._ratings.rate(game, record.created.title, places, ended_at)
        await self._log.store.dismiss(game_stream(game), record.version, TOURNAMENTS)

    async def _advance(self, tournament: str) -> None:
        """One turn. Whatever it appends wakes the service for the next."""
        async with self._lock(tournament):
            now = await self._make_up_for_outages(tournament)
            agenda = await self._log.read(tournament, partial(_agenda, now=now))
            await self._run(tournament, agenda.errands)
            for game, due in agenda.roll_calls.items():
                called = await find_no_shows(self._games, game, agenda.patience, due, now, agenda.created_at)
                await self._log.change(tournament, partial(reports.note_roll_call, called=called, due=due))
            if used := {game: await time_used_at(self._games, game, now) for game in agenda.due_tables}:
                await self._log.change(tournament, partial(deadlines.judge, used=used, now=now))
            players = await self._log.read(tournament, progress.players_to_seat)
            await self._accounts.check(tournament, players)
            await self._log.change(tournament, partial(progress.react_vetted, now=now, vetted=set(players)))
            await self._accounts.check_newcomers(tournament)
            if not agenda.errands:
                await self._old_corrections.deliver(tournament)
                await self._rest(tournament, agenda)

    async def _make_up_for_outages(self, tournament: str) -> float:
        """Gives the last beat as the time to go by, so that nothing falls due while the platform is down."""
        since, title = await self._log.read(
            tournament, lambda state: (state.timed_from, state.regulations.title)
        )
        last_beat, down = await uptime(self._log.store, since, now := time.time(), parts_of(title))
        # A beat may be later than `now`, as after a stall of Redis, but the outages are known only up to it.
        last_beat = min(last_beat, now)
        await self._log.change(tournament, lambda state: outages.put_off(state, down, last_beat))
        return last_beat

    async def _rest(self, tournament: str, agenda: _Agenda) -> None:
        """It has no effect if the stream has grown since the agenda was drawn up."""
        stream = tournament_stream(tournament)
        if agenda.alarm is None:
            await self._log.store.dismiss(stream, agenda.version, TOURNAMENTS)
        else:
            await self._log.store.snooze(stream, agenda.version, Alarm(TOURNAMENTS, agenda.alarm))

    async def _run(self, tournament: str, errands: list[OutboxItem]) -> bool:
        """Whether any was run."""
        runs = [run for run in await asyncio.gather(*map(self._runner.run, errands)) if run]
        if runs:
            await self._log.change(tournament, partial(reports.note_errands, runs=runs))
        return bool(runs)


def _agenda(tournament: Tournament, now: float) -> _Agenda:
    running = tournament.paused_at is None
    due = ((game, at) for game, at in tournament.roll_calls.items() if running and at <= now)
    errands = (queue[0] for queue in tournament.errands.values())
    timed = (game for game in deadlines.due_tables(tournament, now) if game not in tournament.errands)
    return _Agenda(
        tournament.version,
        heapq.nsmallest(TABLES_A_TURN, errands, key=lambda errand: seats_only_bots(errand.request)),
        dict(islice(due, TABLES_A_TURN)),
        list(islice(timed, TABLES_A_TURN)),
        tournament.regulations.no_show_seconds,
        tournament.created_at,
        progress.next_alarm(tournament),
    )
