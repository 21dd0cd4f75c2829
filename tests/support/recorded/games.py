"""Reads the recorded games in ../shared."""

import gzip
import json

from roundhouse.replay import LocalTable, trace
from roundhouse_operations.rules.exports.reading import read
from tests.support.paths import SHARED

FOLDER = SHARED / "1882"
EXPORTS = [*sorted(FOLDER.glob("games/*/*.json")), FOLDER / "walkthrough.json"]


def expected_trace(export):
    return [
        json.loads(line)
        for line in gzip.decompress(export.with_suffix(".trace.jsonl.gz").read_bytes()).splitlines()
    ]


def traced(data):
    export = read(data)
    return trace(export, LocalTable(export))


def illegal_moves():
    lines = (FOLDER / "illegal.jsonl").read_text().splitlines() if FOLDER.is_dir() else []
    return [json.loads(line) for line in lines]


def cut_short(game, after, then=()):
    """An export with only its actions up to an id, and then some others."""
    export = json.loads((FOLDER / "games" / f"{game}.json").read_bytes())
    export["actions"] = [action for action in export["actions"] if action["id"] <= after]
    export["actions"] += [{**action, "id": after + n} for n, action in enumerate(then, 1)]
    return json.dumps(export).encode()


def assert_same_trace(lines, expected):
    for line, wanted in zip(lines, expected, strict=True):
        assert line == wanted, f"after action {wanted.get('id', 'the last')}"
