"""The chapter on graphs names every field, and its recipes earn what it says."""

import json
import re
from itertools import pairwise

import pytest

from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from tests.support.paths import ROOT
from tests.support.routes.graph_answers import proven_revenue
from tests.support.routes.graph_referee import brute_force

CHAPTER = (ROOT / "docs/graphs.md").read_text()
PARTS = {"Stop": "stops", "Segment": "segments", "Train": "trains", "Bonus": "bonuses"}
MESSAGES = {"Graph": Graph.DESCRIPTOR, "The answer": GraphAnswer.DESCRIPTOR} | {
    heading: Graph.DESCRIPTOR.fields_by_name[field].message_type for heading, field in PARTS.items()
}


def rows(heading):
    """The cells of the table under a heading, without its header."""
    section = CHAPTER.split(f"# {heading}\n")[1].split("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def example_line():
    """The first example's map, and its parts by the words that the recipes use for them."""
    shown = re.findall(r'^    (\{"id".*\}),  # a (.*)', CHAPTER, re.MULTILINE)
    stops = [json.loads(stop.replace("True", "true")) for stop, _ in shown]
    segments = [{"ends": [one["id"], other["id"]]} for one, other in pairwise(stops)]
    parts = {"stops": stops, "segments": segments, "stations": [s for s in stops if s.get("station")]}
    for stop, (_, kind) in zip(stops, shown, strict=True):
        parts[stop["id"]] = [stop]
        parts.setdefault("cities" if kind == "city" else f"{kind}s", []).append(stop)
    return {"stops": stops, "segments": segments}, parts


def recipe_graph(trains, changes):
    graph, parts = example_line()
    graph["trains"] = [json.loads(train) for train in re.findall("`(.*?)`", trains)]
    graph["bonuses"] = parts["bonus"] = [{}] if "bonus:" in changes else []
    for change in filter(None, changes.split("; ")):
        names, fields = re.fullmatch("(.*?): `(.*)`", change).groups()
        for part in (part for name in names.split(", ") for part in parts[name]):
            part |= json.loads(fields.replace("2R", str(2 * part.get("revenue", 0))))
    return graph


@pytest.mark.parametrize("heading", MESSAGES)
def test_a_table_names_every_field(heading):
    named = [name for row in rows(heading) for name in re.findall(r"`(\w+)`", row[0])]

    assert sorted(named) == sorted(MESSAGES[heading].fields_by_name)


@pytest.mark.parametrize("row", rows("Trains") + rows("Bonuses and special places"), ids=lambda row: row[0])
def test_a_recipe_earns_what_its_row_says(row):
    _, trains, changes, earns = row
    graph = recipe_graph(trains, changes)

    assert brute_force(graph) == int(earns)
    assert proven_revenue(graph) == int(earns)


@pytest.mark.parametrize("text", re.findall(r"```json\n(.*?)```", CHAPTER, re.DOTALL), ids=lambda _: "")
def test_a_whole_graph_earns_its_best_and_would_earn_more_without_its_groups(text):
    graph = json.loads(text)
    ungrouped = json.loads(re.sub(r', "groups": \[.*?\]', "", text))

    assert brute_force(graph) == graph["best"] < brute_force(ungrouped)
    assert proven_revenue(graph) == graph["best"]
