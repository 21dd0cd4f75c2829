"""CPU time of a whole what-if ranking, beside the baseline's time for the same searches.

Usage: python benchmarks/what_if.py ../shared/1882/routes
"""

import json
import runpy
import statistics
import sys
import time
from pathlib import Path

import roundhouse


def main(folder: str) -> None:
    baseline = runpy.run_path(str(Path(folder, "baseline.py")))["solve"]
    positions = [json.loads(line) for line in Path(folder, "real.jsonl").read_text().splitlines()]
    roundhouse.what_if(positions[0])
    ours, theirs, builds = [], [], []
    for position in positions:
        start = time.process_time()
        builds.append(len(roundhouse.what_if(position).builds))
        ours.append((time.process_time() - start) * 1000)
        theirs.append(baseline(position)["ms"] * (builds[-1] + 1))
    print(f"{len(positions)} positions, with a median of {statistics.median(builds):.0f} builds")
    print(f"a ranking: median {statistics.median(ours):.1f} ms, worst {max(ours):.1f} ms")
    print(f"the baseline, once for each build: median {statistics.median(theirs):.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
