"""Reads the recorded games in ../shared."""

import gzip
import json

from roundhouse.replay import LocalTable, trace
from roundhouse_operations.rules.exports.reading import read
from tests.support.paths import SHARED

TITLES = ("1882", "1830", "1889")
WALKTHROUGH = SHARED / "1882" / "walkthrough.json"


def exports(title):
    return sorted((SHARED / title).glob("games/*/*.json")) + [WALKTHROUGH] * (title == "1882")


EXPORTS = [path for title in TITLES for path in exports(title)]


def name_of(export):
    """Such as `1830/26855`."""
    return f"{export.relative_to(SHARED).parts[0]}/{export.stem}"


def expected_trace(export):
    return [
        json.loads(line)
        for line in gzip.decompress(export.with_suffix(".trace.jsonl.gz").read_bytes()).splitlines()
    ]


def traced(data):
    export = read(data, TITLES)
    return trace(export, LocalTable(export))


def illegal_moves():
    return [
        {**json.loads(line), "title": title}
        for title in TITLES
        if SHARED.is_dir()
        for line in (SHARED / title / "illegal.jsonl").read_text().splitlines()
    ]


def cut_short(title, game, after, then=()):
    """An export with only its actions up to an id, and then some others."""
    export = json.loads((SHARED / title / "games" / f"{game}.json").read_bytes())
    export["actions"] = [action for action in export["actions"] if action["id"] <= after]
    export["actions"] += [{**action, "id": after + n} for n, action in enumerate(then, 1)]
    return json.dumps(export).encode()


def assert_same_trace(lines, expected):
    for line, wanted in zip(lines, expected, strict=True):
        assert line == wanted, f"after action {wanted.get('id', 'the last')}"
