"""Accounts, the player's feed and bans."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from roundhouse.client.session import Session
from roundhouse_proto.api.v1 import feed_pb2, players_pb2
from roundhouse_proto.player.v1.player_pb2 import Credentials


class Players(Session):
    async def sign_up(self, username: str, password: str) -> Credentials:
        """A guest becomes the account, and keeps its games."""
        return (await self.call(players_pb2.SignUpRequest(username=username, password=password))).credentials

    async def sign_in(self, username: str, password: str) -> Credentials:
        """The client goes on as that player. If it was a guest, its games and entries move to the account."""
        return (await self.call(players_pb2.SignInRequest(username=username, password=password))).credentials

    async def watch_feed(self, after: int = 0) -> AsyncGenerator[feed_pb2.Notice, None]:
        """The caller's notices after this one, past and then live, for as long as the caller reads."""
        async with aclosing(self.stream(feed_pb2.WatchNoticesRequest(after=after))) as responses:
            async for answer in responses:
                yield answer.notice

    async def ban(self, player: str, operator_secret: str, reason: str = "") -> players_pb2.Player:
        """`player` is an id or a username."""
        request = players_pb2.BanPlayerRequest(player=player, operator_secret=operator_secret, reason=reason)
        return (await self.call(request)).player

    async def unban(self, player: str, operator_secret: str) -> players_pb2.Player:
        request = players_pb2.UnbanPlayerRequest(player=player, operator_secret=operator_secret)
        return (await self.call(request)).player
