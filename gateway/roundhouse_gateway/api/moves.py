"""Listing and making moves, whichever services decide them."""

import asyncio
from contextlib import suppress

from roundhouse_eventstore.reader import GameRecord
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.problems import RefusalWithNames
from roundhouse_kernel.envelope import move_kind, unwrap
from roundhouse_kernel.errors import Conflict, Unavailable, empty_move
from roundhouse_kernel.messages import Refusal, Who
from roundhouse_kernel.wire import read_turn
from roundhouse_proto.api.v1 import games_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.game.v1.game_pb2 import ListedMove
from roundhouse_proto.service.v1 import deciding_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_runtime.rpc import DEADLINE

SETTLING_SECONDS = 2.0
"""How long a response waits for the turn to come back to a player."""
HAND_OVERS_PER_READ = 16


async def list_moves(
    backend: Backend, request: api.ListMovesRequest, caller: Player
) -> api.ListMovesResponse:
    record = await backend.games.record(request.id)
    actor = Actor(player=caller.id)
    # An organiser who plays at the table must not learn what a rival could do.
    if request.HasField("for_seat") and caller.id == record.created.organiser and not record.seats_of(actor):
        actor = Actor(for_seat=request.for_seat)
    elif request.HasField("for_seat"):
        return api.ListMovesResponse(version=record.version)
    while True:
        try:
            moves = await _moves_at(backend, record, actor)
            return api.ListMovesResponse(version=record.version, moves=moves)
        except Conflict:
            stale, record = record, await backend.games.record(request.id)
            if record.version == stale.version:
                raise


async def play_move(backend: Backend, request: api.PlayMoveRequest, caller: Player) -> api.PlayMoveResponse:
    move = unwrap(request.move)
    if move is None:
        raise empty_move()
    submission = deciding_pb2.TakeMoveRequest(
        game=request.id,
        version=request.version,
        actor=Actor(player=caller.id),
        move=request.move,
        idempotency_key=request.idempotency_key,
    )
    try:
        taken = await call(backend.decider(move_kind(move).service).TakeMove, submission)
    except Refusal as refusal:
        if any(isinstance(value, Who) for value in refusal.words.arguments.values()):
            record = await backend.games.record(request.id)
            raise RefusalWithNames(refusal, await backend.names(record)) from None
        raise
    if taken.settled:
        return api.PlayMoveResponse(version=taken.version)
    return await _outcome(backend, request.id, taken.version)


async def _moves_at(backend: Backend, record: GameRecord, actor: Actor) -> list[ListedMove]:
    if not (services := record.services_for(record.seats_of(actor))):
        return []
    names = await backend.names(record)
    query = deciding_pb2.ListMovesRequest(
        game=record.id,
        version=record.version,
        actor=actor,
        names=names,
        detailed=True,
        head_id=record.head.id,
    )
    lists = await asyncio.gather(
        *(call(backend.decider(service).ListMoves, query, DEADLINE) for service in services)
    )
    return [move for listed in lists for move in listed.moves]


async def _outcome(backend: Backend, game: str, stored_at: int) -> api.PlayMoveResponse:
    """Finds the first version, from the move on, at which no service had work. Retries find the same."""
    seen = stored_at - 1
    # The move is stored, so from here on an outage must not read as a failure.
    with suppress(TimeoutError, Unavailable):
        async with asyncio.timeout(SETTLING_SECONDS):
            while True:
                changed = backend.games.next_change(game)
                entries = await backend.games.entries(game, seen, HAND_OVERS_PER_READ)
                for entry in entries:
                    seen += 1
                    if entry.HasField("batch") and not read_turn(entry.batch.turn).settling:
                        return api.PlayMoveResponse(version=seen)
                if len(entries) < HAND_OVERS_PER_READ:
                    await changed.wait()
    return api.PlayMoveResponse(version=max(seen, stored_at), settling=True)
