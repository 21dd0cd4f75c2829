"""The director's gRPC calls. Each call appends once, and decides again after a write conflict."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from copy import copy

from roundhouse_eventstore.games.access import players_of
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import result_of, verdict_on
from roundhouse_eventstore.servicers.admission import require_seats, require_under_way
from roundhouse_eventstore.streams.receipts import Receipt, proxy_move_receipt
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict, Forbidden, Malformed, player_has_moved
from roundhouse_kernel.messages import Refusal, Who
from roundhouse_lobby.rules import catalogue
from roundhouse_lobby.rules.seating import Events
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.lobby.v1 import director_pb2 as pb
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceServicer
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent, SeatChanged
from roundhouse_proto.service.v1.common_pb2 import Actor

MAX_ADDED_SECONDS = 14 * 86_400

Command = (
    pb.PauseRequest
    | pb.ResumeRequest
    | pb.AddTimeRequest
    | pb.ChangeSeatRequest
    | pb.AdjudicateRequest
    | pb.ResignRequest
    | pb.CorrectResultRequest
    | pb.MergePlayerRequest
)


class DirectorServicer(DirectorServiceServicer):
    def __init__(self, log: GameLog, actions: GameActions, accounts: Accounts) -> None:
        self._log = log
        self._actions = actions
        self._accounts = accounts

    async def Pause(self, request: pb.PauseRequest, context: object) -> pb.PauseResponse:
        async def pause(record: GameRecord) -> Events:
            if record.paused or record.finished:
                return []
            require_under_way(record)
            return [PlatformEvent(paused=log_pb2.Paused())]

        await self._write(request, pause)
        return pb.PauseResponse()

    async def Resume(self, request: pb.ResumeRequest, context: object) -> pb.ResumeResponse:
        async def resume(record: GameRecord) -> Events:
            return [PlatformEvent(resumed=log_pb2.Resumed())] if record.paused and not record.finished else []

        await self._write(request, resume)
        return pb.ResumeResponse()

    async def AddTime(self, request: pb.AddTimeRequest, context: object) -> pb.AddTimeResponse:
        if not 1 <= request.seconds <= MAX_ADDED_SECONDS:
            raise Refusal("added_time", "Add 1 to {most} seconds.", most=MAX_ADDED_SECONDS)

        async def add(record: GameRecord) -> Events:
            require_under_way(record)
            if record.clocks is None:
                raise Refusal("no_clock", "This game has no clock.")
            seats = [_seat(record, request.seat)] if request.HasField("seat") else range(len(record.seats))
            return [
                PlatformEvent(time_added=log_pb2.TimeAdded(seat=seat, seconds=request.seconds))
                for seat in seats
            ]

        await self._write(request, add)
        return pb.AddTimeResponse()

    async def ChangeSeat(self, request: pb.ChangeSeatRequest, context: object) -> pb.ChangeSeatResponse:
        async def change(record: GameRecord) -> Events:
            require_under_way(record)
            for each in request.changes:
                await self._check(record, each)
            if not request.changes:
                return []
            return await self._actions.change_seats(record, request.changes)

        await self._write(request, change)
        return pb.ChangeSeatResponse()

    async def Adjudicate(self, request: pb.AdjudicateRequest, context: object) -> pb.AdjudicateResponse:
        async def adjudicate(record: GameRecord) -> Events:
            if record.finished:
                return []
            require_under_way(record)
            return [await self._actions.adjudication(record)]

        await self._write(request, adjudicate)
        return pb.AdjudicateResponse()

    async def Resign(self, request: pb.ResignRequest, context: object) -> pb.ResignResponse:
        async def resign(record: GameRecord) -> Events:
            meant = Move(seat=request.seat if request.HasField("seat") else None)
            seats = require_seats(record, Actor(player=request.player), meant)
            require_under_way(record)
            changes = [SeatChanged(seat=seat, reason=log_pb2.SEAT_CHANGE_RESIGNED) for seat in seats]
            return await self._actions.change_seats(record, changes)

        return pb.ResignResponse(version=await self._write(request, resign, request.player))

    async def CorrectResult(
        self, request: pb.CorrectResultRequest, context: object
    ) -> pb.CorrectResultResponse:
        async def correct(record: GameRecord) -> Events:
            if not record.finished:
                raise Conflict("no_result_yet", "That table has no result to correct.")
            result = copy(request.result) if request.result.corrected else None
            if result and not result.ending:
                result.ending = verdict_on(record).ending
            recorded = PlatformEvent(result_recorded=log_pb2.ResultRecorded(result=result))
            return [] if record.result == result else [recorded]

        await self._write(request, correct)
        return pb.CorrectResultResponse()

    async def MergePlayer(self, request: pb.MergePlayerRequest, context: object) -> pb.MergePlayerResponse:
        async def merge(record: GameRecord) -> Events:
            involved = request.merged.guest in {record.created.organiser, *players_of(record)}
            return [PlatformEvent(player_merged=request.merged)] if involved else []

        await self._write(request, merge)
        return pb.MergePlayerResponse()

    async def MoveFor(self, request: pb.MoveForRequest, context: object) -> pb.MoveForResponse:
        while True:
            record = await self._log.record(request.game)
            if version := await self._log.version_of_receipt(record.id, proxy_move_receipt(request.key)):
                return pb.MoveForResponse(version=version)
            try:
                return pb.MoveForResponse(version=await self._move_for(record, request))
            except Conflict:
                # Retry only in the same position, as the move was chosen for it.
                latest = await self._log.record(request.game)
                if latest.version == record.version or latest.play_version != record.play_version:
                    raise

    async def GetResult(self, request: pb.GetResultRequest, context: object) -> pb.GetResultResponse:
        record = await self._log.record(request.game)
        result = pb.GetResultResponse(
            finished=record.finished, version=record.version, adjudicated=record.adjudicated is not None
        )
        standings = await self._actions.standings(record)
        if record.finished:
            result.result.CopyFrom(result_of(record, standings))
        for standing in standings:
            history = record.seat_histories[standing.seat]
            result.seats.add(
                seat=standing.seat,
                place=standing.place,
                score=standing.score,
                player=history.player,
                bot=record.seats[standing.seat].bot,
                change=history.change,
                given_up=history.given_up,
            )
        return result

    async def _write(
        self,
        request: Command,
        decide: Callable[[GameRecord], Awaitable[Sequence[PlatformEvent]]],
        player: str = "",
    ) -> int:
        receipt = Receipt.of(f"{request.DESCRIPTOR.name} {player}", request.key, request)
        while True:
            record = await self._log.record(request.game)
            if version := await self._log.version_of_receipt(record.id, receipt):
                return version
            if not (events := await decide(record)):
                return record.version
            with suppress(VersionConflict):
                entry = Entry(player=player, platform_events=events)
                return (await self._log.append(record, [entry], receipt)).version

    async def _move_for(self, record: GameRecord, request: pb.MoveForRequest) -> int:
        require_under_way(record)
        if record.settling:
            raise Conflict("settling", "The game is still settling after the last move.")
        named = request if request.HasField("seat") else request.move
        seat = _seat(record, named.seat) if named.HasField("seat") else record.turn.seats[0]
        if request.HasField("move"):
            move = request.move
        elif seat in record.turn.seats:
            move = (await self._actions.safe_move(record, seat)).move
        else:
            raise Refusal("seat_not_to_act", "It is not the turn of {player}.", player=Who(seat))
        cause = PlatformEvent(moved_for=log_pb2.MovedFor(seat=seat))
        return await self._actions.move_for(record, seat, move, cause, request.key)

    async def _check(self, record: GameRecord, change: SeatChanged) -> None:
        seat, holder = _seat(record, change.seat), change.holder
        if holder.HasField("open") or change.reason < log_pb2.SEAT_CHANGE_RESIGNED:
            raise Malformed("change_before_start", "Seats are opened, joined and left only before the start.")
        # The tournament found the no-show a moment ago, and the player may have moved since.
        if change.reason == log_pb2.SEAT_CHANGE_NO_SHOW and record.seat_histories[seat].holder_moved:
            raise player_has_moved()
        if holder.HasField("bot"):
            catalogue.require_bot(holder.bot)
        if holder.HasField("player"):
            await self._accounts.get(holder.player)
            if any(
                each.player == holder.player
                for other, each in enumerate(record.seat_histories)
                if other != seat
            ):
                raise Forbidden("substitute_at_table", "A substitute cannot have another seat at the table.")


def _seat(record: GameRecord, seat: int) -> int:
    if not 0 <= seat < len(record.seats):
        raise Refusal("seat_not_at_table", "This game has seats 0 to {last}.", last=len(record.seats) - 1)
    return seat
