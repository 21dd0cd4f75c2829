"""Taking moves back."""

from roundhouse_eventstore.games.record import Record
from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import undo_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1 import undo_pb2 as lobby
from roundhouse_runtime.rpc import call


async def undo(backend: Backend, request: api.UndoRequest, caller: Player) -> api.UndoResponse:
    wish = lobby.UndoRequest(
        player=caller.id,
        game=request.id,
        version=request.version,
        to_version=request.to_version if request.HasField("to_version") else None,
        idempotency_key=request.idempotency_key,
    )
    version = (await call(backend.undo.Undo, wish, PROMPT)).version
    return api.UndoResponse(version=version, awaits_consent=not await _undone(backend, request.id, version))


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
    version = (await call(backend.undo.AnswerUndo, answer, PROMPT)).version
    return api.AnswerUndoResponse(version=version, undone=await _undone(backend, request.id, version))


def open_undo(record: Record) -> api.OpenUndo | None:
    if (asked := record.undo) is None:
        return None
    return api.OpenUndo(
        request=asked.version, seat=asked.seat, to_version=asked.to_version, awaited=sorted(asked.awaited)
    )


async def _undone(backend: Backend, game: str, version: int) -> bool:
    """Read from the log, so that a repeat gets the first answer."""
    (entry,) = await backend.log.entries(game, version - 1, 1)
    return rewound_to(entry) is not None
