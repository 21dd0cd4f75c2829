"""`python -m roundhouse_notices`"""

from roundhouse_events import process, rpc
from roundhouse_events.log.feeds import Feeds
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.store import Store
from roundhouse_events.log.tidings import NOTICES
from roundhouse_events.settings import Settings
from roundhouse_notices.herald import Herald


async def main(settings: Settings) -> None:
    store = Store(settings.redis_url, settings.prefix)
    feeds = Feeds(store)
    servicers: list[rpc.Register] = []
    chores = [Inbox(store, NOTICES, Herald(GameLog(store), feeds).wake).run()]
    try:
        await rpc.serve(settings.listen, servicers, *chores)
    finally:
        await store.close()


if __name__ == "__main__":
    process.run(main)
