"""Taking moves back: alone, by consent, or on an organiser's word."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from roundhouse_events.errors import Conflict, Forbidden
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.receipts import Receipt
from roundhouse_events.log.record import Record
from roundhouse_events.log.store import Behind
from roundhouse_events.log.undo import in_force
from roundhouse_events.play.reveals import across_reveal
from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import Channels, call
from roundhouse_events.service.admission import require_open
from roundhouse_proto.lobby.v1 import undo_pb2 as pb
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceServicer
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.title_pb2 import GetLastRevealRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub

Line = dict[int, Entry]
"""The entries in force, by version."""


class Undoing(UndoServiceServicer):
    def __init__(self, log: GameLog, channels: Channels) -> None:
        self._log = log
        self._channels = channels

    async def Undo(self, request: pb.UndoRequest, context: object) -> pb.UndoResponse:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        version = await self._write(request.game, receipt, lambda record: self._undo(record, request))
        return pb.UndoResponse(version=version)

    async def AnswerUndo(self, request: pb.AnswerUndoRequest, context: object) -> pb.AnswerUndoResponse:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        version = await self._write(request.game, receipt, lambda record: self._answer(record, request))
        return pb.AnswerUndoResponse(version=version)

    async def Rewind(self, request: pb.RewindRequest, context: object) -> pb.RewindResponse:
        receipt = Receipt.of("rewind", request.key, request)
        version = await self._write(request.game, receipt, lambda record: self._rewind(record, request))
        return pb.RewindResponse(version=version)

    async def _write(
        self, game: str, receipt: Receipt | None, decide: Callable[[Record], Awaitable[Entry]]
    ) -> int:
        while True:
            record = await self._log.record(game)
            if version := await self._log.recall(game, receipt):
                return version
            with suppress(Behind):
                return (await self._log.append(record, [await decide(record)], receipt)).version

    async def _undo(self, record: Record, request: pb.UndoRequest) -> Entry:
        player = request.player
        seats = _seats(record, player)
        require_open(record, request.version)
        _require_in_play(record)
        line = await self._line(record)
        moves = {version: entry for version, entry in line.items() if entry.batch.HasField("move")}
        own = {at for at, entry in moves.items() if entry.player == player and entry.batch.move.seat in seats}
        if not (own or request.HasField("to_version")):
            raise Refusal("nothing_to_undo", "You have made no move that could be taken back.")
        target = request.to_version if request.HasField("to_version") else max(own) - 1
        rewinding = _rewinding(line, target, Entry(player=player))
        await self._require_no_reveal(record, target)
        others = [number for number, seat in enumerate(record.seats) if seat.player not in ("", player)]
        if not others or own.issuperset(version for version in moves if version > target):
            return rewinding
        if record.undo:
            raise Conflict("undo_open", "A request to undo is open already. It must be answered first.")
        asked = log_pb2.UndoRequested(seat=seats[0], to_version=target, awaited=others)
        return Entry(player=player, platform_events=[log_pb2.PlatformEvent(undo_requested=asked)])

    async def _answer(self, record: Record, request: pb.AnswerUndoRequest) -> Entry:
        seats, undo = _seats(record, request.player), record.undo
        if undo is None or undo.version != request.request:
            raise Conflict("undo_not_open", "That request to undo is not open. Look at the game again.")
        entry = Entry(player=request.player)
        if not request.agree:
            if undo.seat in seats:
                entry.platform_events.add(undo_withdrawn=log_pb2.UndoWithdrawn(seat=undo.seat))
            else:
                entry.platform_events.add(undo_declined=log_pb2.UndoDeclined(seat=seats[0]))
            return entry
        if undo.awaited.isdisjoint(seats):
            raise Conflict("undo_agreed", "You have agreed already. The request waits for others.")
        require_open(record, record.version)
        entry.platform_events.add(undo_agreed=log_pb2.UndoAgreed(seats=seats))
        if undo.awaited.difference(seats):
            return entry
        return _rewinding(await self._line(record), undo.to_version, entry)

    async def _rewind(self, record: Record, request: pb.RewindRequest) -> Entry:
        _require_in_play(record)
        return _rewinding(await self._line(record), request.to_version, Entry())

    async def _line(self, record: Record) -> Line:
        return in_force(await self._log.entries(record.id, count=record.version))

    async def _require_no_reveal(self, record: Record, target: int) -> None:
        title = TitleServiceStub(self._channels[record.created.title_service])
        reveal = await call(title.GetLastReveal, GetLastRevealRequest(game=record.id, version=record.version))
        if reveal.version > target:
            raise across_reveal(reveal.version)


def _seats(record: Record, player: str) -> tuple[int, ...]:
    if seats := record.seats_of(Actor(player=player)):
        return seats
    raise Forbidden("not_seated", "You have no seat in this game.")


def _require_in_play(record: Record) -> None:
    """A finished game has published its seed, and its result may have been counted."""
    if not record.started or record.finished or record.parked:
        raise Conflict("not_in_play", "Moves can be taken back only while a game is being played.")


def _rewinding(line: Line, target: int, entry: Entry) -> Entry:
    """Completes the entry. Its batch restores the turn, which makes older moves stale and wakes any bot."""
    if target not in line:
        raise Refusal(
            "undo_target", "The game has no version {version}, or it was taken back.", version=target
        )
    turns = [each.batch.turn for at, each in line.items() if at <= target and each.HasField("batch")]
    if not (turns and turns[-1].seats):
        raise Refusal("undo_between_moves", "Nobody was to move at version {version}.", version=target)
    if not any(each.batch.HasField("move") for at, each in line.items() if at > target):
        raise Refusal("no_move_since", "No move has been made since version {version}.", version=target)
    entry.platform_events.add(rewound=log_pb2.Rewound(to_version=target))
    entry.batch.turn.CopyFrom(turns[-1])
    return entry
