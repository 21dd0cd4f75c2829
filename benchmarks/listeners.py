"""Time from append to delivery for many listeners of one game on one gateway, beside one listener.

Usage: python benchmarks/listeners.py [--listeners 2000] [--moves 30] [--only PATTERN]

It starts a platform of its own. The listeners are bare sockets in this process, which notes when each read
returns and parses nothing until the end. A delay counts from the time that the log stamps on the entry as it
appends it. Stalled listeners ask for a long game's history and read none of it.
"""

import argparse
import asyncio
import os
import random
import re
import resource
import select
import socket
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from statistics import quantiles
from typing import Any, NamedTuple

import httpx
import psutil
from local_platform import local_platform

from roundhouse.local.folder import DataFolder
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.store import EventStore

OPENINGS = {
    "SSE": "Accept: text/event-stream\r\n",
    "WebSocket": "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n",
}
VERSION = re.compile(rb'\{"version":(\d+),"facts"')
HISTORY_MOVES = 300
"""More bytes than the buffers between the gateway and a stalled listener hold."""
PAUSE_SECONDS = 0.05


class Case(NamedTuple):
    transport: str
    listeners: int
    signed_in: bool = False
    stalled: int = 0

    def __str__(self) -> str:
        stalled = f", and {self.stalled} stalled" if self.stalled else ""
        return f"{self.listeners} by {self.transport}{', signed in' * self.signed_in}{stalled}"


class Table:
    """A game whose seats are all one player's."""

    def __init__(self, http: httpx.Client) -> None:
        self._http, self._chance = http, random.Random(1)
        player = guest(http)
        self._auth = {"Authorization": f"Bearer {player['token']}"}
        # A fixed set-up makes every case play the same game.
        options = {"rail": {"rebellion": "open", "rebellion_train": "5", "bonus_share": "QLL"}}
        seats = [{"player": player["id"]}] * 3
        self.id = self._post("/v1/games", {"title": "1882", "seats": seats, "options": options})["id"]
        self.version = 0
        self.play()

    def play(self) -> None:
        path = f"/v1/games/{self.id}/moves"
        listed = self._http.get(path, headers=self._auth).raise_for_status().json()
        moves = [each["move"] for each in listed["moves"] if "vote_to_end" not in each["move"]["rail"]]
        if not moves:
            sys.exit(f"The game is over at version {listed['version']}: ask for fewer moves.")
        answer = self._post(path, {"version": listed["version"], "move": self._chance.choice(moves)})
        self.version = answer["version"]

    def _post(self, path: str, body: object) -> Any:
        headers = self._auth | {"Idempotency-Key": uuid.uuid4().hex}
        while (
            answer := self._http.post(path, json=body, headers=headers)
        ).status_code == httpx.codes.ACCEPTED:
            pass  # The game is still settling. Each repeat waits for it.
        return answer.raise_for_status().json()


def guest(http: httpx.Client) -> Any:
    return http.post("/v1/players", json={"name": "Benchmark"}).raise_for_status().json()


def listen(url: httpx.URL, path: str, transport: str, token: str = "", window: int = 2**16) -> socket.socket:
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
    listener.connect((url.host, url.port))
    auth = f"Authorization: Bearer {token}\r\n" if token else ""
    listener.sendall(f"GET {path} HTTP/1.1\r\nHost: {url.host}\r\n{OPENINGS[transport]}{auth}\r\n".encode())
    if not (answer := listener.recv(1024)).startswith((b"HTTP/1.1 200", b"HTTP/1.1 101")):
        sys.exit(f"A listener was refused: {answer!r}")
    return listener


def hear(table: Table, listeners: list[socket.socket], moves: int) -> list[list[tuple[float, bytes]]]:
    """Each listener's reads, with their times. A move is made once all have heard the one before."""
    reads: dict[int, list[tuple[float, bytes]]] = {listener.fileno(): [] for listener in listeners}
    with select.epoll() as poll, ThreadPoolExecutor(1) as player:
        for descriptor in reads:
            poll.register(descriptor, select.EPOLLIN)
        for _ in range(moves):
            playing = player.submit(table.play)
            while (ready := poll.poll(PAUSE_SECONDS)) or not (playing.done() and _caught_up(table, reads)):
                for descriptor, _ in ready:
                    if not (data := os.read(descriptor, 2**16)):
                        sys.exit("The gateway dropped a listener.")
                    reads[descriptor].append((time.time(), data))
            playing.result()
    return list(reads.values())


def _caught_up(table: Table, reads: dict[int, list[tuple[float, bytes]]]) -> bool:
    last = b'{"version":%d,' % table.version
    return all(any(last in data for _, data in heard[-3:]) for heard in reads.values())


async def append_times(gateway: psutil.Process, game: str) -> list[float]:
    settings = gateway.environ()
    store = EventStore(settings["ROUNDHOUSE_REDIS_URL"], settings["ROUNDHOUSE_PREFIX"])
    entries = await GameLog(store).entries(game)
    await store.close()
    return [entry.time.ToNanoseconds() / 1e9 for entry in entries]


def measure(case: Case, http: httpx.Client, gateway: psutil.Process, moves: int) -> str:
    table = Table(http)
    for _ in range(HISTORY_MOVES if case.stalled else 0):
        table.play()
    tokens = [guest(http)["token"] if case.signed_in else "" for _ in range(case.listeners)]
    first, path, memory = table.version, f"/v1/games/{table.id}/events", gateway.memory_info().rss
    with ExitStack() as stack:
        live = f"{path}?after={first}"
        listeners = [
            stack.enter_context(listen(http.base_url, live, case.transport, each)) for each in tokens
        ]
        each = (gateway.memory_info().rss - memory) / case.listeners / 1024
        memory = gateway.memory_info().rss
        for _ in range(case.stalled):
            stack.enter_context(listen(http.base_url, path, case.transport, window=1024))
        time.sleep(1)
        busy = sum(gateway.cpu_times()[:2])
        heard = hear(table, listeners, moves)
        busy = sum(gateway.cpu_times()[:2]) - busy
        each_stalled = (gateway.memory_info().rss - memory) / (case.stalled or 1) / 1024
    appended, delays = asyncio.run(append_times(gateway, table.id)), []
    for reads in heard:
        arrivals = [(at, int(version)) for at, data in reads for version in VERSION.findall(data)]
        if [version for _, version in arrivals] != list(range(first + 1, table.version + 1)):
            sys.exit("A listener met a gap or a repeat.")
        delays += [(at - appended[version - 1]) * 1000 for at, version in arrivals]
    cuts = quantiles(delays, n=100, method="inclusive")
    line = f"{case!s:<38}{len(delays):>11}{cuts[49]:>9.1f}{cuts[98]:>9.1f}"
    line += f"{busy / len(delays) * 1e6:>12.1f}{each:>10.1f}" if case.listeners > 1 else ""
    return line + (f"{each_stalled:>15.1f}" if case.stalled else "")


def gateway_of(folder: DataFolder) -> psutil.Process:
    return psutil.Process(
        next(each["pid"] for each in folder.status()["processes"] if each["name"] == "gateway")
    )


def fresh_gateway(folder: DataFolder, http: httpx.Client) -> psutil.Process:
    """Restarts the gateway, since the memory that it keeps from one case would hide the cost of the next."""
    old = gateway_of(folder)
    old.terminate()
    while True:
        time.sleep(0.2)
        with suppress(httpx.TransportError, psutil.NoSuchProcess, StopIteration):
            if (new := gateway_of(folder)) != old and http.get("/readyz").is_success:
                return new


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listeners", type=int, default=2000)
    parser.add_argument("--moves", type=int, default=30)
    parser.add_argument("--only", default="", help="only the cases whose names match this pattern")
    options = parser.parse_args()
    if options.listeners < 10 or options.moves < 2:
        parser.error("It takes at least ten listeners and two moves.")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * options.listeners + 1024), hard))
    many = options.listeners
    cases = [
        Case(transport, *rest)
        for transport in OPENINGS
        for rest in ((1,), (many,), (many, True), (many, False, many // 10))
    ]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDHOUSE_")}
    # Bare sockets answer no pings.
    environment = inherited | {"ROUNDHOUSE_RATE_LIMIT": "off", "ROUNDHOUSE_HEARTBEAT_SECONDS": "300"}
    with (
        local_platform(environment=environment) as folder,
        httpx.Client(base_url=folder.status()["url"], timeout=60, trust_env=False) as http,
    ):
        print(f"{'listeners':<38} deliveries   p50 ms   p99 ms CPU µs each  KiB each  KiB a stalled")
        for case in cases:
            if re.search(options.only, str(case)):
                print(measure(case, http, fresh_gateway(folder, http), options.moves), flush=True)


if __name__ == "__main__":
    main()
