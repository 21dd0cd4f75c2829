"""What a bystander notices of one guest's load.

Usage: fair_shares.py [LOAD ...], or all loads. Each gets a platform of its own, on default settings. The
bystander's calls are timed before the load and beside it. It exits 1 if a median grows more than threefold.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from statistics import median

from bystander import Bystander, Guest
from guest_loads import LOADS, Load
from local_platform import local_platform

SECONDS = 6.0
WARM_UP_SECONDS = 2.0
THINKING_SECONDS = 0.01
MAX_SLOWDOWN = 3.0

Timings = dict[str, list[float]]


def measure(probes: dict[str, Callable[[], float]], seconds: float) -> Timings:
    timings: Timings = {name: [] for name in probes}
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for name, probe in probes.items():
            time.sleep(THINKING_SECONDS)
            timings[name].append(probe())
    return timings


def beside(load: Load) -> tuple[Timings, Timings, Guest]:
    """The idle timings, those beside the load, and the guest who caused it."""
    with local_platform() as folder:
        url = folder.status()["url"]
        guest, probes, stop = Guest(url), Bystander(url).probes(), threading.Event()
        begin = load(guest)
        measure(probes, WARM_UP_SECONDS)
        idle = measure(probes, SECONDS)
        guest.answers.clear()
        loading = threading.Thread(target=begin, args=(stop,))
        loading.start()
        try:
            return idle, measure(probes, SECONDS), guest
        finally:
            stop.set()
            loading.join()


def report(name: str, idle: Timings, loaded: Timings, guest: Guest) -> float:
    """Returns the worst slowdown of a median."""
    print(f"\n{name}: the guest's answers by status were {dict(guest.answers)}{guest.remark}")
    print(f"  {'ms':<28}{'idle':>7}{'loaded':>8}{'ratio':>7}{'idle 90%':>10}{'loaded 90%':>12}{'most':>8}")
    ratios = []
    for probe in idle:
        calm, busy = (sorted(1000 * each for each in timings[probe]) for timings in (idle, loaded))
        ratios.append(median(busy) / median(calm))
        print(
            f"  {probe:<28}{median(calm):7.1f}{median(busy):8.1f}{ratios[-1]:7.1f}"
            f"{calm[len(calm) * 9 // 10]:10.1f}{busy[len(busy) * 9 // 10]:12.1f}{busy[-1]:8.1f}",
            flush=True,
        )
    return max(ratios)


def main(names: list[str]) -> None:
    if unknown := set(names).difference(LOADS):
        sys.exit(f"There is no load {min(unknown)}. A load is one of: {', '.join(LOADS)}.")
    worst = max(report(name, *beside(LOADS[name])) for name in names or LOADS)
    print(f"\nworst slowdown {worst:.1f}; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    sys.exit(worst > MAX_SLOWDOWN)


if __name__ == "__main__":
    main(sys.argv[1:])
