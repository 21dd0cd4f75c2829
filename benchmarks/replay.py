"""CPU time of a fully checked replay in process, beside the figure stated for 18xx.games.

Usage: python benchmarks/replay.py ../shared/1882/games/real/5236.json
"""

import statistics
import sys
import time
from pathlib import Path

import roundhouse

STATED_BASELINE_MS = 260
"""The best that the engine of 18xx.games needs for game 5236, warm, on the same kind of machine."""
RUNS = 21


def cpu_ms(data: bytes) -> float:
    start = time.process_time()
    roundhouse.import_game(data)
    return (time.process_time() - start) * 1000


def main(path: str) -> None:
    data = Path(path).read_bytes()
    first, *warm = (cpu_ms(data) for _ in range(RUNS))
    median = statistics.median(warm)
    print(f"first: {first:.0f} ms; warm: median {median:.0f} ms, best {min(warm):.0f} ms")
    print(
        f"18xx.games on game 5236: {STATED_BASELINE_MS} ms; ours is {median / STATED_BASELINE_MS:.2f} of that"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
