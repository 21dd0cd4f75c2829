"""Pages of game lists. The index supplies candidates, which are checked against each game's record."""

import asyncio
import re

from roundhouse_eventstore.archive.games import GameLost
from roundhouse_eventstore.games import index_keys
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_kernel.errors import Unauthenticated
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.service.index import GameIndex, game_at
from roundhouse_proto.lobby.v1.seating_pb2 import ListGamesRequest, ListGamesResponse
from roundhouse_proto.service.v1.common_pb2 import Actor

MAX_PAGE_SIZE = 100
PUBLIC_LISTS = {"open": index_keys.OPEN, "watch": index_keys.WATCH}
OWN_LISTS = {"mine": index_keys.games_of, "my_turn": index_keys.in_play_for}
_CURSOR = re.compile(r"[0-9]{17}-[\w-]{1,128}", re.ASCII)


class GameLists:
    def __init__(self, log: GameLog, index: GameIndex) -> None:
        self._log = log
        self._index = index

    async def page(self, request: ListGamesRequest) -> ListGamesResponse:
        index_key = _index_key(request.list, request.player)
        _require_page(request)
        # Turns are not indexed, as every move would then cost a write, so `my_turn` scans a full page.
        scan_count = MAX_PAGE_SIZE if request.list == "my_turn" else request.limit
        places = await self._index.places(index_key, request.cursor, scan_count + 1)
        records = await asyncio.gather(*(self._record(game_at(place)) for place in places[:scan_count]))
        page = ListGamesResponse()
        for scanned, record in enumerate(records, 1):
            listed = record is not None and index_key in index_keys.index_keys(record)
            if record and listed and (request.list != "my_turn" or _awaits(record, request)):
                page.games.append(record.id)
            page.next_cursor = places[scanned - 1] if scanned < len(places) else ""
            if len(page.games) == request.limit:
                break
        return page

    async def _record(self, game: str) -> GameRecord | None:
        """Return None for a lost game, which an older copy of the archive may still list."""
        try:
            return await self._log.record(game)
        except GameLost:
            return None


def _awaits(record: GameRecord, request: ListGamesRequest) -> bool:
    return not set(record.to_act).isdisjoint(record.seats_of(Actor(player=request.player)))


def _index_key(name: str, player: str) -> str:
    if name in PUBLIC_LISTS:
        return PUBLIC_LISTS[name]
    if name not in OWN_LISTS:
        raise Refusal(
            "unknown_list",
            "There is no list {name}. Choose from: {known}.",
            name=repr(shown(name)),
            known=", ".join([*PUBLIC_LISTS, *OWN_LISTS]),
        )
    if not player:
        raise Unauthenticated("list_needs_token", "Send a token to list your own games.")
    return OWN_LISTS[name](player)


def _require_page(request: ListGamesRequest) -> None:
    if not 1 <= request.limit <= MAX_PAGE_SIZE:
        raise Refusal("list_size", "`limit` is 1 to {most} games.", most=MAX_PAGE_SIZE)
    if request.cursor and not _CURSOR.fullmatch(request.cursor):
        raise Refusal("bad_list_cursor", "`cursor` takes the `next_cursor` of the page before.")
