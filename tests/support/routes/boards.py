"""Positions to test with, in their JSON form."""

import json
import random
from functools import cache
from itertools import pairwise

from roundhouse_rail.board import HEXES, TILE_COUNTS, tile_face
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from tests.support.paths import ROOT
from tests.support.routes.referee import assert_legal, face


def position(trains, tiles, *tokens, phase="2", corporation="CPR"):
    """A token is written as `CPR@G7`, in the hex's first city."""
    placed = [{"hex": hex, "city": 0, "owner": owner} for owner, hex in (t.split("@") for t in tokens)]
    return {"phase": phase, "corporation": corporation, "trains": [*trains], "tiles": tiles, "tokens": placed}


def solved(position, **limit):
    """The router's answer, once the referee has passed it."""
    answer = solve(Position.from_json(position), **limit).document()
    assert_legal(position, answer)
    return answer


# Prince Albert ($30) to Saskatoon ($20) by way of E7.
SHORT_LINE = position("2", {"E7": "8/4", "G7": "57/0"}, "CPR@G7")


@cache
def lays(hex):
    """Each tile that fits a hex, with its face."""
    printed = HEXES[hex].printed
    kinds = [stop.kind for stop in printed.stops]
    faces = {f"{tile}/{turn}": tile_face(tile, turn) for tile in TILE_COUNTS for turn in range(6)}
    return {
        laid: face
        for laid, face in faces.items()
        if printed.colour in {"white", "yellow"} - {face.colour}
        and face.label == printed.label
        and (face.label or [stop.kind for stop in face.stops] == kinds)
        and face.edges <= HEXES[hex].open_edges
    }


def grown(seed, size, choices):
    """Tiles spread from a random city, each the best joined of so many random choices."""
    chance = random.Random(seed)
    board = position("", {})

    def joins(hex, laid):
        beyond = [(HEXES[hex].neighbours[edge], (edge + 3) % 6) for edge in sorted(lays(hex)[laid].edges)]
        return sum(edge in face(board, other).edges for other, edge in beyond) + len(beyond) / 10

    frontier = [chance.choice([id for id, hex in HEXES.items() if lays(id) and hex.printed.stops])]
    while frontier and len(board["tiles"]) < size:
        hex = frontier.pop(chance.randrange(len(frontier)))
        if hex not in board["tiles"] and lays(hex):
            offered = chance.choices(list(lays(hex)), k=choices)
            board["tiles"][hex] = max(offered, key=lambda laid: joins(hex, laid))
            frontier += [HEXES[hex].neighbours[edge] for edge in sorted(face(board, hex).edges)]
    return board


def slots(board, hexes):
    return [
        {"hex": hex, "city": city}
        for hex in hexes
        for city, stop in enumerate(face(board, hex).stops)
        for _ in range(stop.slots)
    ]


def small_board(seed):
    chance = random.Random(seed)
    trains = chance.choices("223456D", k=chance.randint(1, 4))
    # Brute force takes the number of routes to the power of the number of trains.
    board = grown(seed, size=chance.randint(8, 42 - 7 * len(trains)), choices=6)
    corporation = chance.choice(["CPR", "CPR", "CN"])
    holders = chance.choices(["CPR", "CPR", "GT", "GT", "neutral", None, None], k=99)
    return board | {
        "phase": chance.choice("23456D"),
        "corporation": corporation,
        "trains": trains,
        "tokens": [
            s | {"owner": o} for s, o in zip(slots(board, board["tiles"]), holders, strict=False) if o
        ],
    }


def dense_board(trains, choices):
    """Track on every hex, regardless of the supply, and every city open."""
    board = grown(1882, size=len(HEXES), choices=choices)
    stations = [slot | {"owner": "CPR"} for slot in slots(board, ["G7", "J8", "D6"])[::2]]
    return board | {"phase": "D", "trains": [*trains], "tokens": stations}


GRAPH = {
    "name": "two towns",
    "stops": [{"id": "Here", "revenue": 30, "station": True}, {"id": "There", "revenue": 40}],
    "segments": [{"ends": ["Here", "There"]}],
    "trains": [{"name": "express", "length": 2}],
}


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
