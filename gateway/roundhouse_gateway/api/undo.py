"""Taking moves back."""

from roundhouse_eventstore.reader import GameRecord
from roundhouse_gateway.backend import Backend, call
from roundhouse_proto.api.v1 import undo_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1 import undo_pb2 as lobby


async def undo(backend: Backend, request: api.UndoRequest, caller: Player) -> api.UndoResponse:
    undo_request = lobby.UndoRequest(
        player=caller.id,
        game=request.id,
        version=request.version,
        to_version=request.to_version if request.HasField("to_version") else None,
        idempotency_key=request.idempotency_key,
    )
    version = (await call(backend.undo.Undo, undo_request)).version
    # The outcome is read from the log, so that a repeated request gets the same response.
    return api.UndoResponse(
        version=version, awaits_consent=not await backend.games.is_rewind(request.id, version)
    )


async def answer_undo(
    backend: Backend, request: api.AnswerUndoRequest, caller: Player
) -> api.AnswerUndoResponse:
    answer = lobby.AnswerUndoRequest(
        player=caller.id,
        game=request.id,
        request=request.request,
        agree=request.agree,
        idempotency_key=request.idempotency_key,
    )
    version = (await call(backend.undo.AnswerUndo, answer)).version
    return api.AnswerUndoResponse(version=version, undone=await backend.games.is_rewind(request.id, version))


def open_undo(record: GameRecord) -> api.OpenUndo | None:
    if (pending := record.undo) is None:
        return None
    return api.OpenUndo(
        request=pending.version,
        seat=pending.seat,
        to_version=pending.to_version,
        awaited=sorted(pending.awaited),
    )
