"""`python -m roundhouse_notices`"""

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.games.uptime import RESTORED
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import Store
from roundhouse_notices.service.delivery.options import Options
from roundhouse_notices.service.delivery.wiring import Deliveries
from roundhouse_notices.service.fan_out import FanOut
from roundhouse_notices.service.restores import RestoreNotifier
from roundhouse_runtime import process, rpc
from roundhouse_runtime.settings import Settings


async def main(settings: Settings) -> None:
    store = Store.open(settings)
    outward = Store.open(settings)
    deliveries = Deliveries(outward, Options.from_environment(settings.variables))
    log, feeds = GameLog(store), Feeds(store)
    inbox = Inbox(store, NOTICES, FanOut(log, feeds).wake)
    restores = Inbox(store, RESTORED, RestoreNotifier(log, feeds).wake)
    try:
        await rpc.serve(settings, [deliveries.register], inbox.run(), restores.run_alarms(), deliveries.run())
    finally:
        await outward.close()
        await store.close()


if __name__ == "__main__":
    process.run(main)
