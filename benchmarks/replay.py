"""CPU time of a fully checked replay in process, beside the figure stated for 18xx.games.

    python benchmarks/replay.py ../shared/1882/games/real/5236.json [CHECKOUT]

A checkout is another copy of the repository with its own .venv. The two then take turns at each replay,
because a machine's speed drifts.
"""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

STATED_BASELINE_MS = 260
"""The best that the engine of 18xx.games needs for game 5236, warm, on the same kind of machine."""
RUNS = 41

# Replays the game for each line of input, and prints the milliseconds of CPU that it took.
TIMER = """
import sys, time, roundhouse
data = open(sys.argv[1], "rb").read()
for _ in sys.stdin:
    start = time.process_time()
    roundhouse.import_game(data)
    print((time.process_time() - start) * 1000, flush=True)
"""


def cpu_ms(timer: subprocess.Popen) -> float:
    print(file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def main(path: str, checkout: str | None = None) -> None:
    pythons = {"this checkout": sys.executable}
    if checkout:
        pythons[checkout] = Path(checkout, ".venv/bin/python")
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        commands = ([python, "-c", TIMER, path] for python in pythons.values())
        timers = [stack.enter_context(subprocess.Popen(command, **pipes)) for command in commands]
        first, *warm = ([cpu_ms(timer) for timer in timers] for _ in range(RUNS))
    for name, cold, times in zip(pythons, first, zip(*warm, strict=True), strict=True):
        print(f"{name}: first {cold:.0f} ms; warm: median {median(times):.0f} ms, best {min(times):.0f} ms")
    share = median(times[0] for times in warm) / STATED_BASELINE_MS
    print(f"18xx.games on game 5236: {STATED_BASELINE_MS} ms; this checkout takes {share:.2f} of that")
    if checkout:
        print(f"this checkout takes {median(ours / theirs for ours, theirs in warm):.2f} of the other's time")


if __name__ == "__main__":
    main(*sys.argv[1:])
