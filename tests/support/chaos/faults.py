"""The faults to inject. Each affects only processes that the run started, and ends with them recovered."""

import asyncio
import random
import shutil
from collections import Counter
from contextlib import AsyncExitStack, suppress

MAX_CONCURRENT_FAULTS = 4
MOVES_PER_FAULT = 3
"""A fault lasts until this many more moves are acknowledged, and the next waits for as many."""
MAX_FAULT_SECONDS = 8
"""In seconds. Several faults together may stop all play, and must end even so."""
RECOVERY_SECONDS = 180

WEIGHTS = {
    "kill service": 8,
    "freeze service": 6,
    "kill worker": 2,
    "freeze worker": 2,
    "stall worker": 1,
    "kill gateway": 2,
    "freeze gateway": 2,
    "kill redis": 1,
    "freeze redis": 1,
    "cut redis": 2,
    "empty redis": 1,
    "restart redis": 1,
    "cut service": 4,
    "cut gateway": 2,
    "deafen service": 3,
    "deafen gateway": 3,
    "silence service": 1,
    "silence gateway": 1,
}


def schedule(seed, faults):
    """Every kind once, and the rest by weight. Each comes with the draw that picks its victim."""
    chance = random.Random(f"{seed} faults")
    kinds = [*WEIGHTS, *chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=max(faults - len(WEIGHTS), 0))]
    chance.shuffle(kinds)
    return [(kind, chance.randrange(2**16)) for kind in kinds]


class Faults:
    def __init__(self, site, ledger, note):
        self.done, self.failovers = Counter(), 0
        self._site, self._ledger, self._note = site, ledger, note
        self._locks = {victim: asyncio.Lock() for victim in (site.redis, *site.replicas)}
        self._room = asyncio.Semaphore(MAX_CONCURRENT_FAULTS)

    async def inflict(self, planned):
        async with asyncio.TaskGroup() as group:
            for kind, draw in planned:
                # Redis's faults queue for one another, and would take every slot meanwhile.
                if kind.endswith("redis"):
                    group.create_task(self._one(kind, draw))
                    continue
                await self._room.acquire()
                group.create_task(self._one(kind, draw)).add_done_callback(lambda _: self._room.release())
                await self._progress(longest=1.5)

    async def _one(self, kind, draw):
        verb, target = kind.split()
        victims = [each for each in self._site.replicas if each.kind == target] or [self._site.redis]
        victim = victims[draw % len(victims)]
        # A stall freezes every replica of a worker, so that none takes over.
        struck = [each for each in victims if each.part == victim.part] if verb == "stall" else [victim]
        async with AsyncExitStack() as held:
            for each in struck:
                await held.enter_async_context(self._locks[each])
            name = victim.part if verb == "stall" else getattr(victim, "name", target)
            self._note(f"{verb} {name}")
            if target == "redis":
                await self._redis(verb, draw)
            else:
                await asyncio.gather(*(self._replica(verb, each) for each in struck))
            self._note(f"over: {verb} {name}")
        self.done[kind] += 1

    async def _replica(self, verb, replica):
        if verb == "kill":
            assert not replica.ending(), replica.ending()
            replica.kill()
            await self._progress()
            replica.start()
            await self._site.ready(replica)
        elif verb in ("freeze", "stall"):
            replica.freeze()
            await self._progress(3 * MOVES_PER_FAULT)
            replica.thaw()
        elif verb == "deafen":
            replica.proxy.lose_answers()
            await self._progress(longest=2)
            replica.proxy.cut()
        elif verb == "silence":
            replica.proxy.silence()
        else:
            replica.proxy.cut()

    async def _redis(self, verb, draw):
        redis = self._site.redis
        masters = await whole_masters(redis)
        master = masters[draw % len(masters)]
        if verb == "cut":
            # Sentinel hands out the servers' own addresses, so no proxy can stand between.
            for kind in "normal", "pubsub":
                await asyncio.to_thread(master.ask, "CLIENT", "KILL", "TYPE", kind)
            return
        others = [node for node in redis.nodes if node not in masters]
        if verb == "restart":
            await asyncio.to_thread(redis.restart_all)
            await _until(redis.is_whole)
            return
        if verb == "empty":
            if others:
                await self._empty(others[draw % len(others)])
            return
        (redis.kill if verb == "kill" else redis.freeze)(master)
        if others:
            await _until(lambda: any(node.info().get("role") == "master" for node in others))
            self.failovers += 1
        # A frozen master resumes still believing that it is the master, with clients' writes in its sockets.
        await self._progress(longest=2)
        await asyncio.to_thread(redis.restart if verb == "kill" else redis.thaw, master)
        await _until(redis.is_whole)

    async def _empty(self, replica):
        redis = self._site.redis
        redis.kill(replica)
        shutil.rmtree(replica.folder / "appendonlydir")
        await self._progress(longest=2)
        await asyncio.to_thread(redis.restart, replica)
        await _until(lambda: redis.is_whole() and replica.info().get("aof_rewrite_in_progress") == 0)

    async def _progress(self, moves=MOVES_PER_FAULT, longest=MAX_FAULT_SECONDS):
        wanted = len(self._ledger.acknowledged_at) + moves
        with suppress(TimeoutError):
            async with asyncio.timeout(longest):
                while len(self._ledger.acknowledged_at) < wanted:
                    await asyncio.sleep(0.05)


async def whole_masters(redis):
    """Once no failover is under way: a busy machine can start one by itself."""
    return await _until(lambda: redis.is_whole() and redis.masters())


async def _until(condition):
    async with asyncio.timeout(RECOVERY_SECONDS):
        while not (value := await asyncio.to_thread(condition)):
            await asyncio.sleep(0.2)
    return value
