"""Chat and muting."""

from roundhouse_events.rpc import call
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import chat_pb2 as api
from roundhouse_proto.api.v1 import players_pb2 as players
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1 import chat_pb2 as lobby


async def post_chat(backend: Backend, request: api.PostChatRequest, caller: Player) -> api.PostChatResponse:
    line = lobby.PostChatRequest(
        player=caller.id, game=request.id, text=request.text, idempotency_key=request.idempotency_key
    )
    return api.PostChatResponse(number=(await call(backend.chat.PostChat, line, PROMPT)).number)


async def list_chat(backend: Backend, request: api.ListChatRequest, caller: Player) -> api.ListChatResponse:
    limit = request.limit if request.HasField("limit") else None
    asked = lobby.ListChatRequest(player=caller.id, game=request.id, after=request.after, limit=limit)
    return api.ListChatResponse(page=(await call(backend.chat.ListChat, asked, PROMPT)).page)


async def mute_player(
    backend: Backend, request: players.MutePlayerRequest, caller: Player
) -> players.MutePlayerResponse:
    await call(
        backend.chat.SetMute, lobby.SetMuteRequest(player=caller.id, target=request.id, muted=True), PROMPT
    )
    return players.MutePlayerResponse()


async def unmute_player(
    backend: Backend, request: players.UnmutePlayerRequest, caller: Player
) -> players.UnmutePlayerResponse:
    await call(
        backend.chat.SetMute, lobby.SetMuteRequest(player=caller.id, target=request.id, muted=False), PROMPT
    )
    return players.UnmutePlayerResponse()


async def list_mutes(
    backend: Backend, request: players.ListMutesRequest, caller: Player
) -> players.ListMutesResponse:
    found = await call(backend.chat.ListMutes, lobby.ListMutesRequest(player=caller.id), PROMPT)
    return players.ListMutesResponse(
        players=[Player(id=player, name=name) for player, name in sorted(found.names.items())]
    )
