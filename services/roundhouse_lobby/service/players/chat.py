"""Game chat, with one stream per game, and muting."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.keys import Stream, chat_stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import EMPTY_HEAD, Head, StreamEntry, VersionConflict
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.mutes import set_mute
from roundhouse_lobby.rules.names import checked_line
from roundhouse_lobby.rules.seating import require_seated
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_proto.lobby.v1 import chat_pb2 as pb
from roundhouse_proto.lobby.v1.account_pb2 import ChatEntry, MuteSet
from roundhouse_proto.lobby.v1.chat_pb2_grpc import ChatServiceServicer
from roundhouse_proto.player.v1.player_pb2 import ChatPage

MAX_LINES = 1000
"""Per player and game. The limit bounds what an erasure must rewrite."""
DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 100, 200
CHAT_CACHE_SIZE = 1000


class _LineCounts(NamedTuple):
    head: Head
    lines: Counter[str]
    """The number of lines by player."""


class ChatServicer(ChatServiceServicer):
    def __init__(self, log: GameLog, accounts: Accounts) -> None:
        self._log = log
        self._accounts = accounts
        self._counts = FoldCache(log.store, _fold, CHAT_CACHE_SIZE)

    async def PostChat(self, request: pb.PostChatRequest, context: object) -> pb.PostChatResponse:
        require_seated(await self._log.record(request.game), request.player)
        entry = ChatEntry(player=request.player, text=checked_line(request.text))
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        while True:
            with suppress(VersionConflict):
                return pb.PostChatResponse(number=await self._post(chat_stream(request.game), entry, receipt))

    async def ListChat(self, request: pb.ListChatRequest, context: object) -> pb.ListChatResponse:
        limit = request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE
        if not 1 <= limit <= MAX_PAGE_SIZE or request.after < 0:
            raise Refusal(
                "chat_page", "`limit` is 1 to {most} lines, and `after` is 0 or more.", most=MAX_PAGE_SIZE
            )
        found = await self._log.store.read(chat_stream(request.game), request.after, limit + 1)
        entries = {head.version: ChatEntry.FromString(body) for head, body in found[:limit]}
        muted = (await self._accounts.read(request.player)).muted
        names = await self._accounts.names({entry.player for entry in entries.values()} - muted)
        page = ChatPage(next_after=max(entries, default=request.after), has_more=len(found) > limit)
        for number, entry in entries.items():
            if name := names.get(entry.player):
                time = entry.time.ToJsonString()
                page.lines.add(number=number, time=time, player=entry.player, name=name, text=entry.text)
        return pb.ListChatResponse(page=page)

    async def SetMute(self, request: pb.SetMuteRequest, context: object) -> pb.SetMuteResponse:
        if request.muted:
            await self._accounts.get(request.target)
        mute = MuteSet(player=request.target, muted=request.muted)
        await self._accounts.change(request.player, lambda account: set_mute(account, mute))
        return pb.SetMuteResponse()

    async def ListMutes(self, request: pb.ListMutesRequest, context: object) -> pb.ListMutesResponse:
        account = await self._accounts.active(request.player)
        return pb.ListMutesResponse(names=await self._accounts.names(account.muted))

    async def _post(self, chat: Stream, entry: ChatEntry, receipt: Receipt | None) -> int:
        counts = await self._counts.get(chat) or _LineCounts(EMPTY_HEAD, Counter())
        if number := await self._log.store.version_of_receipt(chat, receipt):
            return number
        if counts.lines[entry.player] >= MAX_LINES:
            raise Refusal("chat_full", "A player may write {most} lines in one game.", most=MAX_LINES)
        await self._accounts.record_write(entry.player, chat)
        entry.time.GetCurrentTime()
        return (await self._log.store.append(chat, [entry], after=counts.head, receipt=receipt)).version


def _fold(stream: Stream, counts: _LineCounts | None, entries: Sequence[StreamEntry]) -> _LineCounts:
    new = Counter(ChatEntry.FromString(body).player for _, body in entries)
    return _LineCounts(entries[-1].head, counts.lines + new if counts else new)
