"""`python -m roundhouse_lobby`"""

from functools import partial

from roundhouse_events import process, rpc
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.shelves import LISTS
from roundhouse_events.log.store import Store
from roundhouse_events.settings import Settings
from roundhouse_lobby.accounts import Accounts
from roundhouse_lobby.archiver import Archiver
from roundhouse_lobby.creation import Creation
from roundhouse_lobby.director.referee import Referee
from roundhouse_lobby.director.servicer import Director
from roundhouse_lobby.director.timekeeper import Timekeeper
from roundhouse_lobby.director.walkovers import Walkovers
from roundhouse_lobby.index import Index
from roundhouse_lobby.lists import Lists
from roundhouse_lobby.opening import Opening
from roundhouse_lobby.players.wiring import Players
from roundhouse_lobby.seat_names import SeatNames
from roundhouse_lobby.seating import Seating
from roundhouse_lobby.seating_servicer import SeatingServicer
from roundhouse_lobby.servicer import Lobby
from roundhouse_lobby.storage_checks import refuse_unfit_redis, watch_storage
from roundhouse_lobby.tables import Tables
from roundhouse_lobby.undo import Undoing
from roundhouse_lobby.vetting import Vetting
from roundhouse_proto.lobby.v1.director_pb2_grpc import add_DirectorServiceServicer_to_server
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server
from roundhouse_proto.lobby.v1.seating_pb2_grpc import add_SeatingServiceServicer_to_server
from roundhouse_proto.lobby.v1.tables_pb2_grpc import add_TablesServiceServicer_to_server
from roundhouse_proto.lobby.v1.undo_pb2_grpc import add_UndoServiceServicer_to_server
from roundhouse_proto.lobby.v1.vetting_pb2_grpc import add_VettingServiceServicer_to_server


async def main(settings: Settings) -> None:
    store = Store.open(settings)
    channels = rpc.Channels(settings)
    accounts = Accounts(store)
    log = GameLog(store)
    opening, names, index = Opening(accounts, channels), SeatNames(log, accounts), Index(log)
    seating = Seating(log, opening)
    lobby = Lobby(accounts, Creation(log, opening, names, channels), seating, names)
    referee = Referee(channels)
    servicers = [
        partial(add_DirectorServiceServicer_to_server, Director(log, referee, accounts)),
        partial(add_UndoServiceServicer_to_server, Undoing(log, channels)),
        partial(add_LobbyServiceServicer_to_server, lobby),
        partial(add_SeatingServiceServicer_to_server, SeatingServicer(seating, Lists(log, index))),
        partial(add_TablesServiceServicer_to_server, Tables(log, opening)),
        partial(add_VettingServiceServicer_to_server, Vetting(opening)),
    ]
    chores = [Inbox(store, LISTS, index.file).run(), index.keep_whole(), Timekeeper(log, referee).run()]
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
