"""The lobby's wiring and entry point: `python -m roundhouse_lobby`."""

from collections.abc import Awaitable, Callable
from functools import partial

from roundhouse_eventstore.games.index_keys import LISTS
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.parking import run_or_park
from roundhouse_eventstore.games.record import CLOCKS, WALKOVERS
from roundhouse_eventstore.streams.inbox import Inbox, repeat
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGES, Accounts
from roundhouse_lobby.service.archiver import Archiver
from roundhouse_lobby.service.creation import GameCreator
from roundhouse_lobby.service.director.alarms import check_clocks, end_walkover
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_lobby.service.director.servicer import DirectorServicer
from roundhouse_lobby.service.index import REBUILD_CHECK_SECONDS, GameIndex
from roundhouse_lobby.service.lists import GameLists
from roundhouse_lobby.service.players.account_changes import AccountChanges
from roundhouse_lobby.service.players.chat import ChatServicer
from roundhouse_lobby.service.players.erasure import ERASURE, PURGE_SECONDS, Erasure, purge
from roundhouse_lobby.service.players.format_1_bans import queue_banned_players
from roundhouse_lobby.service.players.servicers import AccountsServicer, DirectoryServicer
from roundhouse_lobby.service.players.tournament_guests import GuestsServicer
from roundhouse_lobby.service.players.usernames import Usernames
from roundhouse_lobby.service.seat_names import SeatNames
from roundhouse_lobby.service.seating import SeatingServicer
from roundhouse_lobby.service.servicer import LobbyServicer
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_lobby.service.storage_checks import refuse_unfit_redis, watch_storage
from roundhouse_lobby.service.table_validation import TableValidationServicer
from roundhouse_lobby.service.tables import TablesServicer
from roundhouse_lobby.service.undo import UndoServicer
from roundhouse_proto.lobby.v1.accounts_pb2_grpc import add_AccountsServiceServicer_to_server
from roundhouse_proto.lobby.v1.chat_pb2_grpc import add_ChatServiceServicer_to_server
from roundhouse_proto.lobby.v1.director_pb2_grpc import add_DirectorServiceServicer_to_server
from roundhouse_proto.lobby.v1.directory_pb2_grpc import add_DirectoryServiceServicer_to_server
from roundhouse_proto.lobby.v1.guests_pb2_grpc import add_GuestsServiceServicer_to_server
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from roundhouse_proto.lobby.v1.seating_pb2_grpc import add_SeatingServiceServicer_to_server
from roundhouse_proto.lobby.v1.table_validation_pb2_grpc import add_TableValidationServiceServicer_to_server
from roundhouse_proto.lobby.v1.tables_pb2_grpc import add_TablesServiceServicer_to_server
from roundhouse_proto.lobby.v1.undo_pb2_grpc import add_UndoServiceServicer_to_server
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    store, channels = EventStore.open(settings), rpc.Channels(settings)
    # An inbox holds many connections, so the account consumers get a pool of their own.
    account_store = EventStore.open(settings)
    log, accounts, actions = GameLog(store), Accounts(store), GameActions(channels)
    setup, names, index = GameSetup(accounts, channels), SeatNames(log, accounts), GameIndex(log)
    seating = SeatingServicer(log, setup, GameLists(log, index))
    lobby = LobbyServicer(accounts, GameCreator(log, setup, names, channels), seating, names)
    usernames = Usernames(store, accounts)
    erasure, changes = Erasure(store, accounts, usernames), AccountChanges(log, index, accounts, actions)
    servicers = [
        partial(
            add_AccountsServiceServicer_to_server,
            AccountsServicer(accounts, usernames, erasure, changes, settings.operator_secret),
        ),
        partial(add_ChatServiceServicer_to_server, ChatServicer(log, accounts)),
        partial(add_DirectorServiceServicer_to_server, DirectorServicer(log, actions, accounts)),
        partial(add_DirectoryServiceServicer_to_server, DirectoryServicer(accounts, usernames)),
        partial(add_GuestsServiceServicer_to_server, GuestsServicer(accounts)),
        partial(add_LobbyServiceServicer_to_server, lobby),
        partial(add_SeatingServiceServicer_to_server, seating),
        partial(add_TablesServiceServicer_to_server, TablesServicer(log, setup)),
        partial(add_UndoServiceServicer_to_server, UndoServicer(log, channels)),
        partial(add_TableValidationServiceServicer_to_server, TableValidationServicer(setup)),
    ]

    async def on_alarms(consumer: str, handle: Callable[[str], Awaitable[None]]) -> None:
        await Inbox(store, consumer, lambda game: run_or_park(log, consumer, game.id, handle)).run_alarms()

    tasks = (
        Inbox(store, LISTS, index.update).run(),
        Inbox(account_store, ERASURE, erasure.finish).run(),
        Inbox(account_store, ACCOUNT_CHANGES, changes.handle).run(),
        repeat(index.rebuild_missing, REBUILD_CHECK_SECONDS),
        on_alarms(CLOCKS, partial(check_clocks, log, actions)),
        on_alarms(WALKOVERS, partial(end_walkover, log, actions)),
        Archiver(log, settings.archive_after_seconds).run(),
        watch_storage(store),
        refuse_unfit_redis(settings),
        queue_banned_players(account_store),
        repeat(partial(purge, account_store), PURGE_SECONDS),
    )
    try:
        await rpc.serve(settings, servicers, *tasks)
    finally:
        await channels.close()
        await account_store.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
