"""Hex maps to test with, in their JSON form, and a brute-force solver that builds no graph."""

import json
import random
from functools import cache
from importlib.resources import files
from itertools import combinations

from tests.support.paths import ROOT
from tests.support.routes.referee import title

EXAMPLE = ROOT / "docs" / "hex-map-example.json"


def example_hex_map():
    """The manual's, which earns 240."""
    return json.loads(EXAMPLE.read_text())


def path(ends, **fields):
    """The ends are written as `e0 s0`."""
    return {"ends": ends.split(), **fields}


def city(revenue=10, *edges, **fields):
    """One stop, joined to the north and south of a flat hex unless other edges are given."""
    paths = [path(f"e{edge} s0") for edge in edges or (3, 0)]
    return {"stops": [{"revenue": revenue, **fields}], "paths": paths}


def column(*hexes, trains=({"name": "D"},), **fields):
    """The hexes A1, A3 and so on, from north to south, with a station on A1."""
    return {
        "hexes": {f"A{2 * place + 1}": hex for place, hex in enumerate(hexes)},
        "corporation": "Red",
        "tokens": [{"hex": "A1", "owner": "Red"}],
        "trains": [*trains],
    } | fields


@cache
def _board(name):
    return json.loads(files(f"roundhouse_t{name}").joinpath("board.json").read_text())


def from_position(position):
    """A position of one of our titles, as a site that knows only the title's data would send it."""
    board = _board(title(position))

    def tile(data):
        stops = [
            {
                "kind": stop["kind"],
                "revenue": stop.get("late_revenue" if position["phase"] in "56D" else "", stop["revenue"]),
                "slots": stop.get("slots", 0),
                "length": int(stop.get("counts", True)),
                "revenue_by_train": {"D": stop["diesel_revenue"]} if "diesel_revenue" in stop else {},
            }
            for stop in data.get("stops", ())
        ]
        paths = [{"ends": ends.split("-")} for ends in data.get("paths", ())]
        return {"colour": data["colour"], "label": data.get("label", ""), "stops": stops, "paths": paths}

    laid = {id: lay.split("/") for id, lay in position["tiles"].items()}
    hexes = {
        id: ({"tile": laid[id][0], "rotation": int(laid[id][1])} if id in laid else tile(hex))
        | {"name": hex.get("name", ""), "groups": [hex["area"]] if "area" in hex else []}
        for id, hex in board["hexes"].items()
    }
    return {
        "layout": "pointy" if board.get("pointy") else "flat",
        "letters": board.get("letters", "rows"),
        "tiles": {name: tile(board["tiles"][name]) for name, _ in laid.values()},
        "hexes": hexes,
        "corporation": "neutral" if position["corporation"] == "CN" else position["corporation"],
        "tokens": [
            {"hex": t["hex"], "stop": t["city"], "owner": t["owner"], "neutral": t["owner"] == "neutral"}
            for t in position["tokens"]
        ],
        "trains": [
            {"name": name} | ({} if name == "D" else {"length": int(name)}) for name in position["trains"]
        ],
        "bonuses": [
            {"ends": [one, other], "amount": bonus["revenue"]}
            for bonus in board.get("bonuses", ())
            for one in bonus["between"]
            for other in bonus["and"]
        ],
    }


# A flat hex and its neighbours, by edge, as (column, row).
_STEPS = [(0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)]
_FLOWER = {f"{'ABC'[1 + x]}{3 + y}": (x, y) for x, y in [(0, 0), *_STEPS]}


def odd_map(seed):
    """Seven hexes of random tiles, with gauges, lanes, terminal paths, borders and neutral tokens."""
    chance = random.Random(seed)

    def tile():
        stops = [
            {
                "kind": chance.choice(["city", "city", "city", "town", "offboard"]),
                "revenue": chance.randrange(99),
            }
            for _ in range(chance.choice([0, 1, 1, 2, 3]))
        ]
        points = [f"e{edge}" for edge in range(6)] + [f"s{stop}" for stop in range(len(stops))] * 3
        pairs = [chance.sample(pair, 2) for pair in combinations(points, 2) if pair[0] != pair[1]]
        paths = [
            {
                "ends": [end + chance.choice(lanes) * (end[0] == "e") for end in ends],
                "gauge": chance.choice(["broad", "broad", "narrow", "dual", "dual"]),
                "terminal": "s" in "".join(ends) and chance.random() < 0.15,
                "revenue": chance.randrange(3),
            }
            for ends in chance.sample(pairs, 9)
        ]
        impassable = chance.sample(range(6), chance.random() < 0.2)
        return {"stops": stops, "paths": paths, "rotation": chance.randrange(6), "impassable": impassable}

    lanes = chance.choice([[""], ["+1", "-1"]])
    hexes = {id: tile() for id in _FLOWER}
    tokens = [
        {"hex": id, "stop": index, "owner": owner, "neutral": owner == "nobody"}
        for id, hex in hexes.items()
        for index, stop in enumerate(hex["stops"])
        if stop["kind"] == "city" and (owner := chance.choice(["Red", "Red", "Blue", "nobody", None]))
    ]
    trains = [{"name": str(length), "length": length} for length in chance.choices([2, 3, 4], k=2)]
    return {"hexes": hexes, "corporation": "Red", "tokens": tokens, "trains": trains}


def best_on_odd_map(hex_map):
    """Walks from tile to tile. A route is its revenue, its stops and the track that it takes."""
    hexes, ids = hex_map["hexes"], {place: id for id, place in _FLOWER.items()}
    owners = {(token["hex"], f"s{token['stop']}"): token["owner"] for token in hex_map["tokens"]}
    routes = []

    def turned(id, end):
        return end if end[0] == "s" else ((int(end[1]) + hexes[id]["rotation"]) % 6, int(end[2:] or 0))

    def stop(id, end):
        return hexes[id]["stops"][int(end[1])]

    def walk(id, point, gauges, stops, track, earned):
        for index, each in enumerate(hexes[id]["paths"]):
            ends = [turned(id, end) for end in each["ends"]]
            left = gauges & ({"broad", "narrow"} if each["gauge"] == "dual" else {each["gauge"]})
            if point not in ends or not left or (id, index) in track:
                continue
            terminus = each["terminal"] and [end for end in ends if isinstance(end, str)][-1]
            if point == terminus and len(stops) > 1:
                continue
            far, used, total = ends[ends[0] == point], track | {(id, index)}, earned + each["revenue"]
            if isinstance(far, str):
                if (id, far) not in stops:
                    there, total = [*stops, (id, far)], total + stop(id, far)["revenue"]
                    routes.append((total, there, used))
                    ended = stop(id, far)["kind"] == "offboard" or owners.get((id, far)) == "Blue"
                    if len(there) < 4 and not ended and far != terminus:
                        walk(id, far, {"broad", "narrow"}, there, used, total)
                continue
            (x, y), (right, down), entry = _FLOWER[id], _STEPS[far[0]], ((far[0] + 3) % 6, -far[1])
            beyond = ids.get((x + right, y + down))
            if not beyond or far[0] in hexes[id]["impassable"] or entry[0] in hexes[beyond]["impassable"]:
                continue
            if (id, far) not in used:
                walk(beyond, entry, left, stops, used | {(id, far), (beyond, entry)}, total)

    for id, hex in hexes.items():
        for index, start in enumerate(hex["stops"]):
            walk(id, f"s{index}", {"broad", "narrow"}, [(id, f"s{index}")], frozenset(), start["revenue"])
    first, second = (
        [(0, frozenset())]
        + [
            (earned, track)
            for earned, stops, track in routes
            if len(stops) <= train["length"] and "Red" in map(owners.get, stops)
        ]
        for train in hex_map["trains"]
    )
    return max(one + other for one, track in first for other, more in second if track.isdisjoint(more))
