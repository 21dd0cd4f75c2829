"""What the lobby serves and runs for players."""

from functools import partial

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import Store
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_lobby.service.players.account import DEPARTURES
from roundhouse_lobby.service.players.barred_scan import wake_barred_players
from roundhouse_lobby.service.players.chat import Chat
from roundhouse_lobby.service.players.departures import Departures
from roundhouse_lobby.service.players.erasure import ERASURE, Erasure, keep_purging
from roundhouse_lobby.service.players.event_guests import EventGuests
from roundhouse_lobby.service.players.passwords import Passwords
from roundhouse_lobby.service.players.servicers import AccountsServicer, DirectoryServicer
from roundhouse_lobby.service.players.sign_in import SignIn
from roundhouse_lobby.service.players.usernames import Usernames
from roundhouse_proto.lobby.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from roundhouse_proto.lobby.v1.chat_pb2_grpc import add_ChatServiceServicer_to_server
from roundhouse_proto.lobby.v1.directory_pb2_grpc import add_DirectoryServiceServicer_to_server
from roundhouse_proto.lobby.v1.guests_pb2_grpc import add_GuestsServiceServicer_to_server
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.tasks import run_together


class Players:
    def __init__(self, settings: Settings, log: GameLog, accounts: Accounts) -> None:
        self._settings = settings
        usernames = Usernames(log.store, accounts)
        sign_in = SignIn(accounts, usernames, Passwords(log.store))
        self._erasure = Erasure(log.store, accounts, usernames)
        self._channels = rpc.Channels(settings)
        self._departures = Departures(log, accounts, GameActions(self._channels))
        desk = AccountsServicer(
            accounts, usernames, sign_in, self._erasure, self._departures, settings.operator_secret
        )
        self.servicers: list[rpc.Register] = [
            partial(add_AccountsServiceServicer_to_server, desk),
            partial(add_DirectoryServiceServicer_to_server, DirectoryServicer(accounts, usernames)),
            partial(add_ChatServiceServicer_to_server, Chat(log, accounts)),
            partial(add_GuestsServiceServicer_to_server, EventGuests(accounts)),
        ]

    async def run(self) -> None:
        """Until cancelled. An inbox holds many connections, so these have a pool of their own."""
        store = Store.open(self._settings)
        try:
            await run_together(
                Inbox(store, ERASURE, self._erasure.finish).run(),
                Inbox(store, DEPARTURES, self._departures.wake).run(),
                wake_barred_players(store),
                keep_purging(store),
            )
        finally:
            await self._channels.close()
            await store.close()
