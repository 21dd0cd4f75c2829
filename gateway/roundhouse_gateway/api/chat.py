"""Chat and muting."""

from collections.abc import AsyncIterator, Collection
from functools import partial

from roundhouse_eventstore.keys import account_stream, chat_stream
from roundhouse_gateway.api.cursors import resume_after
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.live.items import SharedItem
from roundhouse_gateway.live.shared_reads import retry_while_unavailable
from roundhouse_kernel.errors import Forbidden, NotFound, Unauthenticated
from roundhouse_proto.api.v1 import chat_pb2 as api
from roundhouse_proto.api.v1 import players_pb2 as players
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1 import chat_pb2 as lobby


async def post_chat(backend: Backend, request: api.PostChatRequest, caller: Player) -> api.PostChatResponse:
    line = lobby.PostChatRequest(
        player=caller.id, game=request.id, text=request.text, idempotency_key=request.idempotency_key
    )
    return api.PostChatResponse(number=(await call(backend.chat.PostChat, line)).number)


async def list_chat(backend: Backend, request: api.ListChatRequest, caller: Player) -> api.ListChatResponse:
    limit = request.limit if request.HasField("limit") else None
    query = lobby.ListChatRequest(player=caller.id, game=request.id, after=request.after, limit=limit)
    return api.ListChatResponse(page=(await call(backend.chat.ListChat, query)).page)


async def watch_chat(
    backend: Backend, request: api.WatchChatRequest, caller: Player
) -> AsyncIterator[SharedItem]:
    return _follow(backend, request.id, caller.id, resume_after(request))


async def _follow(backend: Backend, game: str, player: str, after: int) -> AsyncIterator[SharedItem]:
    """All listeners share one anonymous read, and each filters out the players that it has muted."""
    muted: Collection[str] = ()
    changed = None
    while True:
        read = partial(_next_lines, backend, game, after)
        after, entries = await backend.live_pages.get(("chat", game, after), read)
        try:
            await retry_while_unavailable(partial(backend.games.require_visible, game, player))
            if player and (changed is None or changed()):
                changed = backend.games.next_change(account_stream(player)).is_set
                muted = await retry_while_unavailable(partial(_muted_by, backend, player))
        except (NotFound, Unauthenticated, Forbidden):  # The listener has lost their seat or their account.
            return
        for entry in entries:
            if entry.body.player not in muted:
                yield entry


async def _next_lines(backend: Backend, game: str, after: int) -> tuple[int, list[SharedItem]]:
    limit = await backend.live_page_size(chat_stream(game), after)
    query = lobby.ListChatRequest(game=game, after=after, limit=limit)
    page = (await call(backend.chat.ListChat, query)).page
    return page.next_after, [SharedItem(api.WatchChatResponse(line=line)) for line in page.lines]


async def _muted_by(backend: Backend, player: str) -> Collection[str]:
    return set((await call(backend.chat.ListMutes, lobby.ListMutesRequest(player=player))).names)


async def mute_player(
    backend: Backend, request: players.MutePlayerRequest, caller: Player
) -> players.MutePlayerResponse:
    await call(backend.chat.SetMute, lobby.SetMuteRequest(player=caller.id, target=request.id, muted=True))
    return players.MutePlayerResponse()


async def unmute_player(
    backend: Backend, request: players.UnmutePlayerRequest, caller: Player
) -> players.UnmutePlayerResponse:
    await call(backend.chat.SetMute, lobby.SetMuteRequest(player=caller.id, target=request.id, muted=False))
    return players.UnmutePlayerResponse()


async def list_mutes(
    backend: Backend, request: players.ListMutesRequest, caller: Player
) -> players.ListMutesResponse:
    found = await call(backend.chat.ListMutes, lobby.ListMutesRequest(player=caller.id))
    return players.ListMutesResponse(
        players=[Player(id=player, name=name) for player, name in sorted(found.names.items())]
    )
