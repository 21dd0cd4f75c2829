"""One chaos run, from starting the site to reading the logs."""

import asyncio
import json
import pickle
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import pairwise
from typing import NamedTuple

import httpx
import uvloop
from redis import Redis, RedisError

from roundhouse.local.ports import HOST
from tests.support.chaos.checker import check, creation, is_over
from tests.support.chaos.clients import TIMEOUT_SECONDS, Clients
from tests.support.chaos.deployment import ARCHIVE, PREFIX, running_site
from tests.support.chaos.faults import Faults, schedule, whole_masters
from tests.support.chaos.ledger import Ledger
from tests.support.chaos.stores import Logs, read_archive, read_redis

STUCK_SECONDS = 90
"""Once the faults are over, the run gives up after this long without progress."""


class Outcome(NamedTuple):
    ledger: Ledger
    logs: Logs
    faults: Counter
    failovers: int
    seconds: float

    def figures(self):
        ledger, games = self.ledger, self.logs.games.values()
        waits = sorted(request.seconds for request in ledger.requests)
        entries = [entry for game in games for entry in game]
        moves = Counter(creation(game).title for game in games for e in game if e.batch.HasField("move"))
        return {
            "seconds of play": round(self.seconds),
            "faults": self.faults.total(),
            "by kind": dict(sorted(self.faults.items())),
            "failovers": self.failovers,
            "moves acknowledged": len(ledger.acknowledged_at),
            "moves sent more than once": sum(request.sendings > 1 for request in ledger.requests),
            "moves refused": sum(not request.acknowledged for request in ledger.requests),
            "bots' moves": sum(entry.batch.HasField("move") and not entry.player for entry in entries),
            "hand-overs": sum(bool(e.batch.turn.services) and not e.batch.turn.seats for e in entries),
            "updates heard": sum(map(len, ledger.heard.values())),
            "moves by title": dict(moves),
            "games": dict(Counter(creation(game).title for game in games)),
            "finished": dict(Counter(creation(game).title for game in games if is_over(game))),
            "archived": len(self.logs.marks),
            "games with a clock": sum(creation(game).HasField("clock") for game in games),
            "outages credited": sum(
                event.HasField("outage_credited") for entry in entries for event in entry.platform_events
            ),
            "tournaments": len(self.logs.tournaments),
            "longest stall": round(max(b - a for a, b in pairwise(ledger.acknowledged_at)), 1),
            "median wait for a move": round(waits[len(waits) // 2], 2),
            "longest wait for a move": round(waits[-1], 1),
        }


def judged(folder, **plan):
    """The outcome and its violations. The folder keeps the outcome, as timing makes no two runs alike."""
    outcome = uvloop.run(_run(folder, **plan))
    (folder / "outcome.pickle").write_bytes(pickle.dumps(outcome))
    violations = check(outcome.ledger, outcome.logs)
    print(json.dumps(plan | outcome.figures() | {"violations": len(violations)}, indent=2))
    print(*violations, sep="\n")
    return outcome, violations


async def _run(folder, *, seed, faults, topology, tables, brief=False):
    """`tables` of each title are in play at once. `folder` gets each process's log, and faults.log."""

    def note(text):
        with (folder / "faults.log").open("a") as file:
            print(time.strftime("%X"), f"[{len(clients.ledger.acknowledged_at)} moves]", text, file=file)

    async with (
        running_site(folder, topology) as site,
        httpx.AsyncClient(trust_env=False, timeout=TIMEOUT_SECONDS) as http,
    ):
        clients = Clients(http, site.gateways, seed)
        ledger, began = clients.ledger, time.monotonic()
        trouble = Faults(site, ledger, note)
        async with asyncio.timeout(STUCK_SECONDS):
            await clients.sign_up()
        async with asyncio.TaskGroup() as group:
            games = [
                clients.play_games(title, n, brief)
                for title in ("1882", "civilization")
                for n in range(tables)
            ]
            players = [group.create_task(each) for each in (*games, clients.play_tournaments())]
            await _while_progressing(ledger, lambda: len(ledger.acknowledged_at) >= len(players))
            await trouble.inflict(schedule(seed, faults))
            clients.calm = True
            note("calm")
            await _while_progressing(ledger, lambda: all(player.done() for player in players))
            for player in players:
                player.cancel()
        await _let_the_archiver_finish(site.redis)
        note("the end")
        for replica in site.replicas:
            if ending := replica.ending():
                ledger.surprises.append(ending)
            replica.kill()
        logs = await _read(site.redis)
        logs.copies = read_archive(folder / ARCHIVE)
        return Outcome(ledger, logs, trouble.done, trouble.failovers, time.monotonic() - began)


async def _read(redis):
    with ExitStack() as stack:
        ports = [node.port for node in await whole_masters(redis)]
        masters = [stack.enter_context(Redis(HOST, port, password=redis.password)) for port in ports]
        return read_redis(masters, PREFIX)


async def _let_the_archiver_finish(redis):
    """The checker reports any finished game that is still in Redis afterwards."""
    since = time.monotonic()
    while time.monotonic() - since < STUCK_SECONDS:
        with suppress(RedisError):
            if not any(map(is_over, (await _read(redis)).live.values())):
                return
        await asyncio.sleep(0.5)


async def _while_progressing(ledger, enough):
    """The checker reports whatever has still not happened afterwards."""
    known, since = None, time.monotonic()
    while not enough() and time.monotonic() - since < STUCK_SECONDS:
        if (news := sum(map(len, ledger.heard.values()))) != known:
            known, since = news, time.monotonic()
        await asyncio.sleep(0.1)
