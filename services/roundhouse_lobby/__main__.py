"""`python -m roundhouse_lobby`"""

from functools import partial

from roundhouse_events import process, rpc
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.store import Store
from roundhouse_events.settings import Settings
from roundhouse_lobby.accounts import Accounts
from roundhouse_lobby.seating import Seating
from roundhouse_lobby.servicer import Lobby
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import add_LobbyServiceServicer_to_server


async def main(settings: Settings) -> None:
    store = Store(settings.redis_url, settings.prefix)
    channels = rpc.Channels(settings)
    accounts = Accounts(store)
    lobby = Lobby(accounts, Seating(GameLog(store), accounts, channels))
    try:
        await rpc.serve(settings.listen, [partial(add_LobbyServiceServicer_to_server, lobby)])
    finally:
        await channels.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
