"""Creating, joining, viewing, importing and exporting games."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from roundhouse_eventstore.reader import GameRecord
from roundhouse_gateway.api.moves import SETTLING_SECONDS
from roundhouse_gateway.api.undo import open_undo
from roundhouse_gateway.backend import CALL_TIMEOUT, Backend, call
from roundhouse_gateway.throttle.clients import limited_address, one_read_at_a_time
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.outcomes import standings_in
from roundhouse_proto.api.v1 import games_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.game.v1.clock_pb2 import ClockReading
from roundhouse_proto.lobby.v1 import lobby_pb2
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor

IMPORT_SECONDS = 45.0
EXPORT_SECONDS = 30.0
STATUSES = {stored: api.Status.Value(name) for name, stored in log_pb2.Status.items()}


async def create_game(
    backend: Backend, request: api.CreateGameRequest, caller: Player
) -> api.CreateGameResponse:
    creation = lobby_pb2.CreateGameRequest(
        player=caller.id,
        title=request.title,
        seats=[
            log_pb2.Seat(open=True, link=True) if seat.link else log_pb2.Seat(**_holder(seat))
            for seat in request.seats
        ],
        options=request.options,
        private=request.private,
        rated=request.rated,
        clock=request.clock if request.HasField("clock") else None,
        idempotency_key=request.idempotency_key,
        names=names if any(names := [seat.name for seat in request.seats]) else (),
        address=limited_address(),
    )
    created = await call(backend.lobby.CreateGame, creation)
    await wait_until_settled(backend, created.game)
    linked = any(seat.link for seat in request.seats)
    secret = backend.games.link_secret(await backend.games.record(created.game)) if linked else None
    return api.CreateGameResponse(id=created.game, link_secret=secret)


async def import_game(
    backend: Backend, request: api.ImportGameRequest, caller: Player
) -> api.ImportGameResponse:
    file = lobby_pb2.ImportGameRequest(
        player=caller.id,
        title=request.title,
        file=request.file,
        idempotency_key=request.idempotency_key,
        public=request.HasField("private") and not request.private,
        address=limited_address(),
    )
    return api.ImportGameResponse(id=(await call(backend.lobby.ImportGame, file, IMPORT_SECONDS)).game)


async def accept_game(
    backend: Backend, request: api.AcceptGameRequest, caller: Player
) -> api.AcceptGameResponse:
    await call(backend.lobby.AcceptSeats, lobby_pb2.AcceptSeatsRequest(player=caller.id, game=request.id))
    await wait_until_settled(backend, request.id)
    record = await backend.games.record(request.id)
    return api.AcceptGameResponse(version=record.version, status=STATUSES[record.status])


async def get_game(backend: Backend, request: api.GetGameRequest, caller: Player) -> api.GetGameResponse:
    # A past version may need a replay, which must not hold up the same client's view of the present.
    if request.HasField("version"):
        return await _view(backend, request, caller)
    async with one_read_at_a_time(request.id, CALL_TIMEOUT):
        return await _view(backend, request, caller)


async def _view(backend: Backend, request: api.GetGameRequest, caller: Player) -> api.GetGameResponse:
    record = await backend.games.record(request.id)
    # The record says who has accepted, so until the start the view must match the record's version.
    latest = None if record.started else record.version
    version = request.version if request.HasField("version") else latest
    query = title_pb2.GetViewRequest(
        game=record.id, actor=Actor(player=caller.id), version=version, head_id=record.head.id
    )
    view = await call(backend.title(record).GetView, query)
    if view.version != record.version:
        record = await backend.games.record(record.id)
    past = request.HasField("version") and view.version < record.version
    finished = view.status == log_pb2.STATUS_FINISHED
    result = backend.games.result(record, view.standings) if finished else None
    game = api.Game(
        id=record.id,
        title=record.created.title,
        version=view.version,
        status=STATUSES[view.status],
        finished=finished,
        to_act=view.turn.seats if view.status == log_pb2.STATUS_ACTIVE else (),
        seats=await public_seats(backend, record),
        seed_hash=view.seed_hash,
        seed=view.seed,
        private=record.created.private,
        rated=record.created.rated,
        tournament=record.created.tournament,
        embargoed=record.embargoed,
        creator=record.created.creator,
        link_secret=backend.games.link_secret(record)
        if caller.id == record.created.creator and not record.started
        else "",
        undo=None if past else open_undo(record),
        clock=record.clocks.rule if record.clocks else None,
        clocks=None if past else await _read_clocks(backend, record),
        paused=view.status == log_pb2.STATUS_PAUSED if past else record.paused,
        adjudicated=finished and record.adjudicated is not None,
        standings=standings_in(result) if result else (),
        result=result,
    )
    response = api.GetGameResponse(game=game)
    # A constructor copies its messages by serialising them, so the large one is added last.
    response.game.state.CopyFrom(view.view)
    response.game.state.SetInParent()
    return response


async def _read_clocks(backend: Backend, record: GameRecord) -> ClockReading | None:
    clocks, now = record.clocks, time.time()
    if clocks is None:
        return None
    uncounted = await backend.games.uncounted_time(record, now)
    held = bool(uncounted) and uncounted[-1].end >= now
    return ClockReading(
        seconds_left=[round(left, 3) for left in clocks.left_at(now, uncounted)],
        running=() if held else clocks.ticking(now, uncounted),
        held=held,
        held_seconds=round(uncounted[-1].end - now, 3) if held else 0,
    )


async def export_game(
    backend: Backend, request: api.ExportGameRequest, caller: Player
) -> api.ExportGameResponse:
    record = await backend.games.record(request.id)
    query = title_pb2.ExportGameRequest(game=record.id, names=await backend.names(record))
    exported = await call(backend.title(record).ExportGame, query, EXPORT_SECONDS)
    return api.ExportGameResponse(file=exported.file)


async def wait_until_settled(backend: Backend, game: str) -> None:
    """Waits for the services to finish the set-up, since the caller expects a seat to be ready to act."""
    with suppress(TimeoutError, Unavailable):
        async with asyncio.timeout(SETTLING_SECONDS):
            await backend.games.wait_settled(game, (await backend.games.record(game)).version)


async def public_seats(backend: Backend, record: GameRecord) -> list[api.Seat]:
    names = await backend.names(record)
    return [
        api.Seat(
            name=names[number],
            accepted=number not in record.unaccepted,
            change=api.SeatChange.Value(log_pb2.SeatChange.Name(record.seat_histories[number].change)),
            played_for=record.seat_histories[number].player if seat.bot else "",
            present=record.seat_histories[number].present or record.seat_histories[number].is_bot,
            **_holder(seat),
        )
        for number, seat in enumerate(record.seats)
    ]


def _holder(seat: api.Invitation | log_pb2.Seat) -> dict[str, Any]:
    holder = "link" if seat.link else seat.WhichOneof("holder")
    return {holder: getattr(seat, holder)} if holder else {}
