"""Times `roundhouse routes --json` beside the baseline, each in a fresh process and each position once.

Usage: python benchmarks/routes.py FOLDER [ROUNDS]    The folder has baseline.py, real.jsonl and hard.jsonl.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any


def answers(*command: str | Path) -> list[dict[str, Any]]:
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def summary(found: list[dict[str, Any]]) -> str:
    times = [answer["ms"] for answer in found]
    return f"total {sum(times):.1f} ms, median {median(times):.3f}, worst {max(times):.3f}"


def proven(file: Path) -> list[dict[str, Any]]:
    ours = answers(Path(sys.executable).with_name("roundhouse"), "routes", file, "--json")
    for answer in ours:
        if not answer["optimal"]:
            sys.exit(f"{answer['name']}: not proven")
    return ours


def side_by_side(baseline: Path, file: Path) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Our answers and the baseline's. Exits unless they agree."""
    theirs, ours = answers(sys.executable, baseline, file), proven(file)
    for answer, expected in zip(ours, theirs, strict=True):
        if answer["revenue"] != expected["revenue"]:
            sys.exit(f"{answer['name']}: not the baseline's revenue")
    return ours, theirs


def compare(folder: Path, file: str) -> None:
    ours, theirs = side_by_side(folder / "baseline.py", folder / file)
    ratio = sum(answer["ms"] for answer in theirs) / sum(answer["ms"] for answer in ours)
    print(f"{file}: {ratio:.0f} times faster\n  Roundhouse {summary(ours)}\n  baseline   {summary(theirs)}")


if __name__ == "__main__":
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        compare(Path(sys.argv[1]), "real.jsonl")
        compare(Path(sys.argv[1]), "hard.jsonl")
