"""Times concurrent clients, and measures each process's CPU and memory meanwhile."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypedDict

import psutil

from roundhouse.local.errors import CannotRun
from roundhouse_runtime.tasks import run_together

LOAD_GENERATOR = "load generator"
SAMPLE_SECONDS, MAX_SAMPLES, IDLE_CORES = 0.1, 100, 0.35

Turn = Callable[[], Awaitable[int]]
"""Makes one move, and returns the number of hand-overs that followed it."""


class Usage(TypedDict):
    cpu_ms_per_move: float
    memory_mib: float


class Result(TypedDict):
    name: str
    clients: int
    games: int
    moves: int
    hand_overs: int
    moves_per_second: float
    p50_ms: float
    p99_ms: float
    cpu_ms_per_move: float | None
    """The sum over the server's processes. None for a server that we did not start."""
    processes: dict[str, Usage]


class _Reading(NamedTuple):
    cpu: float
    memory: int


async def measure(
    name: str, clients: Sequence[Iterable[Turn]], games: int, pids: Mapping[str, int]
) -> Result:
    """Each client makes its next move as soon as the last is answered."""
    times: list[float] = []
    hand_overs = 0

    async def client(turns: Iterable[Turn]) -> None:
        nonlocal hand_overs
        for turn in turns:
            sent = time.perf_counter()
            followed = await turn()
            times.append(time.perf_counter() - sent)
            hand_overs += followed

    before, start = _read(pids), time.perf_counter()
    await run_together(*map(client, clients))
    seconds, after = time.perf_counter() - start, _read(pids)
    processes = {
        process: Usage(
            cpu_ms_per_move=round((cpu - before[process].cpu) * 1000 / len(times), 3),
            memory_mib=round(memory / 2**20, 1),
        )
        for process, (cpu, memory) in after.items()
    }
    return Result(
        name=name,
        clients=len(clients),
        games=games,
        moves=len(times),
        hand_overs=hand_overs,
        moves_per_second=round(len(times) / seconds, 1),
        p50_ms=round(percentile(times, 50) * 1000, 2),
        p99_ms=round(percentile(times, 99) * 1000, 2),
        cpu_ms_per_move=round(sum(processes[each]["cpu_ms_per_move"] for each in pids), 3) if pids else None,
        processes=processes,
    )


async def until_idle(pids: Mapping[str, int]) -> None:
    """Waits out the work that set-up leaves behind, such as an AOF rewrite, which is no part of a move."""
    for _ in range(MAX_SAMPLES):
        before = sum(reading.cpu for name, reading in _read(pids).items() if name != LOAD_GENERATOR)
        await asyncio.sleep(SAMPLE_SECONDS)
        after = sum(reading.cpu for name, reading in _read(pids).items() if name != LOAD_GENERATOR)
        if after - before < IDLE_CORES * SAMPLE_SECONDS:
            return


def percentile(values: Sequence[float], percent: int) -> float:
    """Uses the nearest rank, so the result is always a measured value."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def _read(pids: Mapping[str, int]) -> dict[str, _Reading]:
    readings = {}
    for name, pid in pids.items():
        try:
            process = psutil.Process(pid)
            own, children = process.cpu_times(), process.children(recursive=True)
            # Children that have ended count too: Redis forks one to rewrite its file.
            cpu = own.user + own.system + own.children_user + own.children_system
            memory = process.memory_info().rss
        except psutil.NoSuchProcess:
            raise CannotRun(f"The {name} process ended during the run.") from None
        for child in children:
            with suppress(psutil.NoSuchProcess):
                cpu += sum(child.cpu_times()[:2])
        readings[name] = _Reading(cpu, memory)
    readings[LOAD_GENERATOR] = _Reading(time.process_time(), psutil.Process().memory_info().rss)
    return readings
