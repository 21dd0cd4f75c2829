"""Time from append to delivery for many listeners of one game on one gateway, beside one listener.

Usage: python benchmarks/listeners.py [--listeners 2000] [--moves 30]

It starts a platform of its own. The listeners are strangers on WebSockets, all in this process, so the times
include its own queue. A delay counts from the time that the log stamps on the entry as it appends it.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import psutil
from websockets.asyncio.client import ClientConnection, connect

from roundhouse.client import Client
from roundhouse.local.folder import DataFolder
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.store import Store

Arrival = tuple[float, str | bytes]


async def note(listener: ClientConnection, arrivals: asyncio.Queue[Arrival]) -> None:
    async for message in listener:
        arrivals.put_nowait((time.time(), message))


def play_one(client: Client, game: str, chance: random.Random) -> int:
    listed = client.moves(game)
    return client.play(game, listed.version, chance.choice(listed.moves).move)


async def measure(url: str, gateway: psutil.Process, log: GameLog, count: int, moves: int) -> None:
    with Client(url, name="Benchmark") as client:
        game, chance = client.create_game("1882", seats=3), random.Random(1)
        version = play_one(client, game, chance)
        address = f"{url.replace('http', 'ws', 1)}/v1/games/{game}/events?after={version}"
        before = gateway.memory_info().rss
        listeners = [await connect(address, proxy=None) for _ in range(count)]
        queue: asyncio.Queue[Arrival] = asyncio.Queue()
        readers = [asyncio.create_task(note(listener, queue)) for listener in listeners]
        arrivals = []
        for _ in range(moves):
            last, version = version, await asyncio.to_thread(play_one, client, game, chance)
            async with asyncio.timeout(60):
                arrivals += [await queue.get() for _ in range((version - last) * count)]
        grown = gateway.memory_info().rss - before
        await asyncio.gather(*(listener.close() for listener in listeners), *readers)
    appended = [entry.time.ToNanoseconds() / 1e9 for entry in await log.entries(game)]
    delays = [(at - appended[json.loads(message)["version"] - 1]) * 1000 for at, message in arrivals]
    cuts = quantiles(delays, n=100, method="inclusive")
    print(f"{count:>10}{len(delays):>12}{cuts[49]:>10.1f}{cuts[98]:>10.1f}{grown / count / 1024:>18.1f}")


async def compare(folder: DataFolder, listeners: int, moves: int) -> None:
    status = folder.status()
    gateway = psutil.Process(next(part["pid"] for part in status["processes"] if part["name"] == "gateway"))
    settings = gateway.environ()
    store = Store(settings["ROUNDHOUSE_REDIS_URL"], settings["ROUNDHOUSE_PREFIX"])
    print(f"{'listeners':>10}{'deliveries':>12}{'p50 ms':>10}{'p99 ms':>10}{'KiB a listener':>18}")
    for count in 1, listeners:
        await measure(status["url"], gateway, GameLog(store), count, moves)
    await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listeners", type=int, default=2000)
    parser.add_argument("--moves", type=int, default=30)
    options = parser.parse_args()
    if options.listeners < 1 or options.moves < 2:
        parser.error("It takes at least one listener and two moves.")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, options.listeners + 1024), hard))
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "roundhouse", "up", "--port", "0", "--data", data]
        ours = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDHOUSE_")}
        environment = ours | {"ROUNDHOUSE_RATE_LIMIT": "off"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as platform:
            try:
                if not (platform.stdout and platform.stdout.readline()):
                    sys.exit("The platform did not start.")
                asyncio.run(compare(DataFolder(Path(data)), options.listeners, options.moves))
            finally:
                platform.terminate()


if __name__ == "__main__":
    main()
