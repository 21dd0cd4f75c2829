"""Game operations shared by time-outs, resignations and organisers' commands."""

import asyncio
from collections.abc import Sequence

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import standings_of
from roundhouse_eventstore.streams.store import Head
from roundhouse_kernel.envelope import move_kind, unwrap
from roundhouse_kernel.errors import empty_move
from roundhouse_proto.game.v1.game_pb2 import Move, Standing
from roundhouse_proto.log.v1.log_pb2 import Adjudicated, Entry, PlatformEvent, Seat, SeatChanged
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2 import (
    ChooseSafeMoveRequest,
    ChooseSafeMoveResponse,
    GetViewRequest,
)
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime.rpc import Channels, call

DEFAULT_BOT = "standard"


class GameActions:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def standings(self, record: GameRecord) -> Sequence[Standing]:
        title = TitleServiceStub(self._channels[record.created.title_service])
        return (await call(title.GetView, GetViewRequest(game=record.id, version=record.version))).standings

    async def adjudication(self, record: GameRecord) -> PlatformEvent:
        return PlatformEvent(adjudicated=Adjudicated(standings=await self.standings(record)))

    async def change_seats(self, record: GameRecord, changes: Sequence[SeatChanged]) -> list[PlatformEvent]:
        """Return the seat changes, with the default bot for an empty holder, and end an uncontested game."""
        events = [PlatformEvent(seat_changed=change) for change in changes]
        for event in events:
            if not event.seat_changed.holder.WhichOneof("holder"):
                event.seat_changed.holder.CopyFrom(Seat(bot=DEFAULT_BOT))
        after = record.after(Entry(platform_events=events), Head(record.version + 1))
        if not after.contested:
            standings = standings_of(after, await self.standings(record))
            events.append(PlatformEvent(adjudicated=Adjudicated(standings=standings)))
        return events

    async def safe_move(self, record: GameRecord, seat: int) -> ChooseSafeMoveResponse:
        question = ListMovesRequest(game=record.id, version=record.version, actor=Actor(for_seat=seat))
        deciders = [DecidingServiceStub(self._channels[service]) for service in record.turn.services]
        lists = await asyncio.gather(*(call(decider.ListMoves, question) for decider in deciders))
        moves = [each.move for listed in lists for each in listed.moves]
        title = TitleServiceStub(self._channels[record.created.title_service])
        choice = ChooseSafeMoveRequest(title=record.created.title, step=record.turn.step, moves=moves)
        return await call(title.ChooseSafeMove, choice)

    async def move_for(
        self, record: GameRecord, seat: int, move: Move, cause: PlatformEvent, key: str = ""
    ) -> int:
        """Make the move and return its version. Any append since `record` makes it stale."""
        bare = unwrap(move)
        if bare is None:
            raise empty_move()
        request = TakeMoveRequest(
            game=record.id,
            version=record.version,
            actor=Actor(for_seat=seat),
            move=move,
            cause=cause,
            idempotency_key=key,
        )
        decider = DecidingServiceStub(self._channels[move_kind(bare).service])
        return (await call(decider.TakeMove, request)).version
