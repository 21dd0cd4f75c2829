"""`python -m roundhouse_lobby`"""

from functools import partial

from roundhouse_eventstore.games.index_keys import LISTS
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import Store
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.archiver import Archiver
from roundhouse_lobby.service.creation import Creation
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_lobby.service.director.servicer import DirectorServicer
from roundhouse_lobby.service.director.timeouts import Timeouts
from roundhouse_lobby.service.director.walkovers import Walkovers
from roundhouse_lobby.service.index import Index
from roundhouse_lobby.service.lists import Lists
from roundhouse_lobby.service.players.wiring import Players
from roundhouse_lobby.service.seat_names import SeatNames
from roundhouse_lobby.service.seating import Seating
from roundhouse_lobby.service.seating_servicer import SeatingServicer
from roundhouse_lobby.service.servicer import LobbyServicer
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_lobby.service.storage_checks import refuse_unfit_redis, watch_storage
from roundhouse_lobby.service.table_validation import TableValidationServicer
from roundhouse_lobby.service.tables import TablesServicer
from roundhouse_lobby.service.undo import UndoServicer
from roundhouse_proto.lobby.v1.director_pb2_grpc import add_DirectorServiceServicer_to_server
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from roundhouse_proto.lobby.v1.seating_pb2_grpc import add_SeatingServiceServicer_to_server
from roundhouse_proto.lobby.v1.tables_pb2_grpc import add_TablesServiceServicer_to_server
from roundhouse_proto.lobby.v1.undo_pb2_grpc import add_UndoServiceServicer_to_server
from roundhouse_proto.lobby.v1.vetting_pb2_grpc import add_VettingServiceServicer_to_server
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    store = Store.open(settings)
    channels = rpc.Channels(settings)
    accounts = Accounts(store)
    log = GameLog(store)
    opening, names, index = GameSetup(accounts, channels), SeatNames(log, accounts), Index(log)
    seating = Seating(log, opening)
    lobby = LobbyServicer(accounts, Creation(log, opening, names, channels), seating, names)
    referee = GameActions(channels)
    servicers = [
        partial(add_DirectorServiceServicer_to_server, DirectorServicer(log, referee, accounts)),
        partial(add_UndoServiceServicer_to_server, UndoServicer(log, channels)),
        partial(add_LobbyServiceServicer_to_server, lobby),
        partial(add_SeatingServiceServicer_to_server, SeatingServicer(seating, Lists(log, index))),
        partial(add_TablesServiceServicer_to_server, TablesServicer(log, opening)),
        partial(add_VettingServiceServicer_to_server, TableValidationServicer(opening)),
    ]
    chores = [Inbox(store, LISTS, index.file).run(), index.keep_whole(), Timeouts(log, referee).run()]
    chores += Archiver(log, settings.archive_after_seconds).run(), watch_storage(store)
    chores.append(refuse_unfit_redis(settings))
    chores.append(Walkovers(log, referee).run())
    players = Players(settings, log, accounts)
    try:
        await rpc.serve(settings, [*servicers, *players.servicers], *chores, players.run())
    finally:
        await channels.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
