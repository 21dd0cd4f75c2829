"""Times `roundhouse routes --json` on each title's graphs beside the baseline, and prints a Markdown table.

Each file gets a fresh process, and each graph is solved once. An unproven, illegal or wrong answer is fatal.

Usage: python benchmarks/graphs.py FOLDER    The folder has baseline.py, hard.jsonl.gz and TITLE.jsonl.gz.
"""

import runpy
import sys
from pathlib import Path
from statistics import median
from typing import Any

from routes import proven, side_by_side

HARD = "hard.jsonl.gz"
COLUMNS = ["title", "positions", "median ms", "worst ms", "total ms", "baseline's total ms", "times faster"]


def check(baseline: Path, file: Path, ours: list[dict[str, Any]]) -> None:
    referee = runpy.run_path(str(baseline))
    for graph, answer in zip(referee["read"](file), ours, strict=True):
        if fault := referee["fault"](graph, answer):
            sys.exit(f"{graph['name']}: {fault}")
        if answer["revenue"] < graph["best" if "best" in graph else "at_least"]:
            sys.exit(f"{graph['name']}: a better run is known")


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_times(label: str, ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> None:
    times = [answer["ms"] for answer in ours]
    total, their_total = sum(times), sum(answer["ms"] for answer in theirs)
    beside = [f"{their_total:,.0f}", f"{their_total / total:,.1f}"] if theirs else ["not run", ""]
    print_row(label, len(times), f"{median(times):.2f}", f"{max(times):.2f}", f"{total:,.1f}", *beside)


def main(folder: Path) -> None:
    baseline = folder / "baseline.py"
    titles = sorted(file for file in folder.glob("*.jsonl.gz") if file.name != HARD)
    if not titles:
        sys.exit(f"{folder} has no TITLE.jsonl.gz")
    print_row(*COLUMNS)
    print_row(*["---"] * len(COLUMNS))
    all_ours, all_theirs = [], []
    for file in titles:
        ours, theirs = side_by_side(baseline, file)
        check(baseline, file, ours)
        print_times(file.name.split(".")[0], ours, theirs)
        all_ours += ours
        all_theirs += theirs
    print_times("all", all_ours, all_theirs)
    hard = proven(folder / HARD)
    check(baseline, folder / HARD, hard)
    print_times("hard", hard, [])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
