"""Undoes moves: unilaterally, by the other players' consent, or on an organiser's command."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from roundhouse_eventstore.games.history import backwards
from roundhouse_eventstore.games.limits import MAX_GAME_VERSIONS, UNDOS_AND_VOTES, game_too_long
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.quotas import Quotas
from roundhouse_eventstore.servicers.admission import require_open
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.reveals import across_reveal
from roundhouse_lobby.rules import undo_votes
from roundhouse_lobby.rules.seating import require_seated
from roundhouse_proto.lobby.v1 import undo_pb2 as pb
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceServicer
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.service.v1.title_pb2 import GetLastRevealRequest, RedrawRequest
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob


class UndoServicer(UndoServiceServicer):
    def __init__(self, log: GameLog, channels: Channels) -> None:
        self._log = log
        self._channels = channels
        self._quotas = Quotas(log.store)
        self._undoing = KeyedLock()

    async def Undo(self, request: pb.UndoRequest, context: object) -> pb.UndoResponse:
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        # Serialise a player's calls, so that together they get one job's share of the lobby and the title.
        async with self._undoing(request.player):
            version = await self._write(
                request.game, receipt, lambda record: self._undo(record, request), request.player
            )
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
        self,
        game: str,
        receipt: Receipt | None,
        decide: Callable[[GameRecord], Awaitable[Entry]],
        payer: str = "",
    ) -> int:
        """`payer` is the player whose quota is charged, if any."""
        while True:
            record = await self._log.record(game)
            if version := await self._log.version_of_receipt(game, receipt):
                return version
            entry = await decide(record)
            with suppress(VersionConflict):
                async with self._quotas.spending(UNDOS_AND_VOTES, payer, 1 if payer else 0):
                    return (await self._log.append(record, [entry], receipt)).version

    async def _undo(self, record: GameRecord, request: pb.UndoRequest) -> Entry:
        player = request.player
        seats = require_seated(record, player)
        require_open(record, request.version)
        _require_in_play(record)
        if record.version >= MAX_GAME_VERSIONS:
            raise game_too_long()

        def is_own(entry: Entry) -> bool:
            return entry.player == player and entry.batch.HasField("move") and entry.batch.move.seat in seats

        target = (
            request.to_version
            if request.HasField("to_version")
            else await self._before_last_move(record, is_own)
        )
        rewinding = Entry(player=player)
        undone = await self._add_rewind(record, target, rewinding)
        _require_no_rival_bot(record, undone)
        await self._require_no_reveal(record, target)
        others = [number for number, seat in enumerate(record.seats) if seat.player not in ("", player)]
        if not others or all(map(is_own, undone)):
            return rewinding
        if record.undo:
            raise Conflict("undo_open", "A request to undo is open already. It must be answered first.")
        asked = log_pb2.UndoRequested(seat=seats[0], to_version=target, awaited=others)
        return Entry(player=player, platform_events=[log_pb2.PlatformEvent(undo_requested=asked)])

    async def _answer(self, record: GameRecord, request: pb.AnswerUndoRequest) -> Entry:
        seats, undo = require_seated(record, request.player), record.undo
        if undo is None or undo.version != request.request:
            raise Conflict("undo_not_open", "That request to undo is not open. Look at the game again.")
        vote = undo_votes.vote(undo.seat, undo.awaited, seats, request.agree)
        entry = Entry(player=request.player, platform_events=[vote])
        if request.agree:
            require_open(record, record.version)
            if undo.awaited.issubset(seats):
                await self._add_rewind(record, undo.to_version, entry)
        return entry

    async def _rewind(self, record: GameRecord, request: pb.RewindRequest) -> Entry:
        """Rewind, and in the same entry redraw whatever the undone moves rolled or revealed."""
        _require_in_play(record)
        entry = Entry()
        await self._add_rewind(record, request.to_version, entry)
        question = RedrawRequest(game=record.id, version=record.version, to_version=request.to_version)
        title = TitleServiceStub(self._channels[record.created.title_service])
        entry.batch.events.extend((await call(title.Redraw, question)).events)
        return entry

    async def _before_last_move(self, record: GameRecord, is_own: Callable[[Entry], bool]) -> int:
        """Return the version before the player's last move."""
        async for head, entry in backwards(
            self._log.store, record.id, record.version, SlicedJob(urgent=True)
        ):
            if is_own(entry):
                return head.version - 1
        raise Refusal("nothing_to_undo", "You have made no move that could be taken back.")

    async def _add_rewind(self, record: GameRecord, target: int, entry: Entry) -> list[Entry]:
        """Add the rewind to `entry`, and return the moves that it undoes.

        The entry's batch restores the turn, which makes older moves stale and notifies any bot.
        """
        undone, found, turn = [], False, log_pb2.Turn()
        start = record.version if 1 <= target <= record.version else 0
        async for head, earlier in backwards(self._log.store, record.id, start, SlicedJob(urgent=True)):
            found = found or head.version == target
            if head.version > target:
                undone += [earlier] if earlier.batch.HasField("move") else []
            elif not found or earlier.HasField("batch"):
                turn = earlier.batch.turn
                break
        if not found:
            raise Refusal(
                "undo_target", "The game has no version {version}, or it was taken back.", version=target
            )
        if not turn.seats:
            raise Refusal("undo_between_moves", "Nobody was to move at version {version}.", version=target)
        if not undone:
            raise Refusal("no_move_since", "No move has been made since version {version}.", version=target)
        entry.platform_events.add(rewound=log_pb2.Rewound(to_version=target))
        entry.batch.turn.CopyFrom(turn)
        return undone

    async def _require_no_reveal(self, record: GameRecord, target: int) -> None:
        question = GetLastRevealRequest(game=record.id, version=record.version, after=target)
        title = TitleServiceStub(self._channels[record.created.title_service])
        reveal = await call(title.GetLastReveal, question)
        if reveal.version > target:
            raise across_reveal(reveal.version)


def _require_no_rival_bot(record: GameRecord, undone: Iterable[Entry]) -> None:
    """A bot cannot consent for an entrant or an absent player, and the requester has seen its reply."""
    created = record.created
    for seat in {entry.batch.move.seat for entry in undone}.intersection(record.bot_seats):
        if created.tournament or (created.rated and record.seat_histories[seat].player):
            raise Refusal(
                "undo_bot_move",
                "A bot has moved since, and in this game it cannot agree to an undo for its seat.",
            )


def _require_in_play(record: GameRecord) -> None:
    """A finished game has published its seed, and its result may have been counted."""
    if not record.started or record.finished or record.parked:
        raise Conflict("not_in_play", "Moves can be taken back only while a game is being played.")
