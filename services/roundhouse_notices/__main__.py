"""`python -m roundhouse_notices`"""

from roundhouse_events import process, rpc
from roundhouse_events.log.feeds import Feeds
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.pulse import RESTORED
from roundhouse_events.log.store import Store
from roundhouse_events.log.tidings import NOTICES
from roundhouse_events.settings import Settings
from roundhouse_notices.delivery.options import Options
from roundhouse_notices.delivery.wiring import Deliveries
from roundhouse_notices.herald import Herald
from roundhouse_notices.restores import RestoreNotifier


async def main(settings: Settings) -> None:
    store = Store.open(settings)
    outward = Store.open(settings)
    deliveries = Deliveries(outward, Options.from_environment(settings.variables))
    log, feeds = GameLog(store), Feeds(store)
    inbox = Inbox(store, NOTICES, Herald(log, feeds).wake)
    restores = Inbox(store, RESTORED, RestoreNotifier(log, feeds).wake)
    try:
        await rpc.serve(settings, [deliveries.register], inbox.run(), restores.run_alarms(), deliveries.run())
    finally:
        await outward.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
