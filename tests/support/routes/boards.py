"""Positions to test with, in their JSON form."""

import json
import random
from functools import cache
from itertools import pairwise

from roundhouse_rail.registry import rail_title
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from tests.support.paths import ROOT
from tests.support.routes.referee import BYPASSES, assert_legal, face, hexes_of

TITLES = ("1882", "1830", "1889")
COLOURS = ["white", "yellow", "green", "brown"]


def position(trains, tiles, *tokens, phase="2", corporation="CPR", **title):
    """A token is written as `CPR@G7`, in the hex's first city."""
    placed = [{"hex": hex, "city": 0, "owner": owner} for owner, hex in (t.split("@") for t in tokens)]
    return {
        "phase": phase,
        "corporation": corporation,
        "trains": [*trains],
        "tiles": tiles,
        "tokens": placed,
    } | title


def solved(position, **limit):
    """The router's answer, once the referee has passed it."""
    answer = solve(Position.from_json(position), **limit).document()
    assert_legal(position, answer)
    return answer


# Prince Albert ($30) to Saskatoon ($20) by way of E7.
SHORT_LINE = position("2", {"E7": "8/4", "G7": "57/0"}, "CPR@G7")


# The city of 1830's Altoona ($10), or its bypass, lies between two cities ($20 each).
PAST_ALTOONA = position(
    "2", {"H10": "57/1", "H14": "9/1", "H16": "57/1"}, "PRR@H10", corporation="PRR", title="1830"
)
# Matsuyama ($20) to Imabari, which pays ¥30, later ¥60, and ¥100 to a diesel.
TO_IMABARI = position("2", {"E2": "57/1"}, "IR@E2", corporation="IR", title="1889")


@cache
def lays(title, hex):
    """Each tile that fits a hex, with its face."""
    board = rail_title(title).board
    printed = board.hexes[hex].printed
    kinds = [stop.kind for stop in printed.stops]
    faces = {f"{tile}/{turn}": board.face(tile, turn) for tile in board.tile_counts for turn in range(6)}
    return {
        laid: face
        for laid, face in faces.items()
        if printed.colour in COLOURS[: COLOURS.index(face.colour)]
        and face.label == printed.label
        and (face.label or [stop.kind for stop in face.stops] == kinds)
        and face.edges <= board.hexes[hex].open_edges
    }


def grown(seed, size, choices, title="1882", around=()):
    """Tiles spread from some hexes or a random city, each the best joined of so many random choices."""
    chance = random.Random(seed)
    board = position("", {}) | ({} if title == "1882" else {"title": title})
    hexes = hexes_of(board)

    def joins(hex, laid):
        beyond = [
            (hexes[hex].neighbours[edge], (edge + 3) % 6) for edge in sorted(lays(title, hex)[laid].edges)
        ]
        return sum(edge in face(board, other).edges for other, edge in beyond) + len(beyond) / 10

    cities = [id for id, hex in hexes.items() if lays(title, id) and hex.printed.stops]
    frontier = [*around] or [chance.choice(cities)]
    while frontier and len(board["tiles"]) < size:
        hex = frontier.pop(chance.randrange(len(frontier)))
        if hex not in board["tiles"] and lays(title, hex):
            offered = chance.choices(list(lays(title, hex)), k=choices)
            board["tiles"][hex] = max(offered, key=lambda laid: joins(hex, laid))
            frontier += [hexes[hex].neighbours[edge] for edge in sorted(face(board, hex).edges)]
    return board


def slots(board, hexes):
    return [
        {"hex": hex, "city": city}
        for hex in hexes
        for city, stop in enumerate(face(board, hex).stops)
        for _ in range(stop.slots)
    ]


# For each title: who runs, who holds a slot, and where boards grow from so that its own rules matter.
DRAWS = {
    "1882": (["CPR", "CPR", "CN"], ["CPR", "CPR", "GT", "GT", "neutral", None, None], [()]),
    "1830": (
        ["PRR"],
        ["PRR", "PRR", "NYC", "ERIE", None],
        [(), ("H10", "H14"), ("B10", "B12"), ("I3", "J4")],
    ),
    "1889": (["IR"], ["IR", "IR", "AR", "KO", None], [(), ("E2", "I2"), ("F9", "I4")]),
}


def small_board(seed, title="1882"):
    corporations, owners, starts = DRAWS[title]
    chance = random.Random(seed)
    trains = chance.choices("223456D", k=chance.randint(1, 4))
    # Brute force takes the number of routes to the power of the number of trains.
    board = grown(seed, chance.randint(8, 42 - 7 * len(trains)), 6, title, starts[seed % len(starts)])
    corporation = chance.choice(corporations)
    holders = chance.choices(owners, k=99)
    hexes = [*board["tiles"], *sorted(BYPASSES.get(title, ()))]
    return board | {
        "phase": chance.choice("23456D"),
        "corporation": corporation,
        "trains": trains,
        "tokens": [s | {"owner": o} for s, o in zip(slots(board, hexes), holders, strict=False) if o],
    }


def dense_board(trains, choices):
    """Track on every hex, regardless of the supply, and every city open."""
    board = grown(1882, size=len(rail_title("1882").board.hexes), choices=choices)
    stations = [slot | {"owner": "CPR"} for slot in slots(board, ["G7", "J8", "D6"])[::2]]
    return board | {"phase": "D", "trains": [*trains], "tokens": stations}


GRAPH = {
    "name": "two towns",
    "stops": [{"id": "Here", "revenue": 30, "station": True}, {"id": "There", "revenue": 40}],
    "segments": [{"ends": ["Here", "There"]}],
    "trains": [{"name": "express", "length": 2}],
}

NO_RUN = GRAPH | {
    "stops": [*GRAPH["stops"], {"id": "Away", "revenue": 10}],
    "segments": [*GRAPH["segments"], {"ends": ["Here", "Away"]}],
    "bonuses": [{"ends": ["Here", "Away"], "required": True}],
    "pinned": [{"train": 0, "segments": [0]}],
}
"""Its only train is pinned to a route that misses the required bonus."""


TOWARDS_SASKATOON = {
    "phase": "2",
    "corporation": "CNR",
    "trains": ["2"],
    "tiles": {"E7": "8/4"},
    "tokens": [{"hex": "D8", "city": 0, "owner": "CNR"}],
}


def line_graph(*ids, **fields):
    stops = [{"id": id, "revenue": 10, "station": id == ids[0], **fields.get(id, {})} for id in ids]
    return {"stops": stops, "segments": [{"ends": list(pair)} for pair in pairwise(ids)]}


def example_graph():
    """The manual's: a junction, a halt and a bonus."""
    return json.loads((ROOT / "docs" / "graph-example.json").read_text())
