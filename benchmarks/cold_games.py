"""What it costs a service to load a whole game that is not in its cache.

Usage: python benchmarks/cold_games.py
"""

import asyncio
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from roundhouse.bench.scripts import SEATS, write_script
from roundhouse.bench.targets import own_redis
from roundhouse.engine import import_game
from roundhouse.titles import TITLES, load_title
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.wire import write_batch
from roundhouse_proto.log.v1.log_pb2 import GameCreated, Seat

GAMES = 3


async def loaded(log: GameLog, title: str, seed: int) -> tuple[int, float]:
    script, game = write_script(title, seed), f"{title}-{seed}"
    batches = [write_batch(batch) for batch in import_game(script.file, title)._table.batches]
    await log.create(game, GameCreated(title=title, seats=[Seat(player="one")] * SEATS), batches)
    start = time.process_time()
    await Snapshots(log, load_title(title).title.fold).latest(game)
    return len(script.steps), (time.process_time() - start) * 1000


async def main(url: str) -> None:
    log = GameLog(EventStore(url, "bench"))
    for title in TITLES:
        moves, load = map(mean, zip(*[await loaded(log, title, n) for n in range(GAMES)], strict=True))
        print(f"{title}: {moves:.0f} moves, {load:.1f} ms of CPU to load")
    await log.store.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, own_redis(Path(folder)) as (url, _):
        asyncio.run(main(url))
