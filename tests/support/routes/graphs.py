"""Seeded random graphs that mix every field, in their JSON form."""

import random
from collections import defaultdict
from copy import deepcopy
from itertools import combinations, pairwise
from math import prod

from tests.support.routes.graph_referee import clash, legal_routes

TRAIN_NAMES = ("a", "b", "c")
BOARD_LOOPS = 16
"""How many more sides than hexes a board has. The number of routes grows exponentially with it."""


class Draw(random.Random):
    """Random choices for one graph. It leaves some fields out altogether, as real titles do."""

    def __init__(self, seed):
        super().__init__(seed)
        share = self.choice([0.1, 0.3, 0.5, 0.5, 0.7, 0.9])
        self._in_use = defaultdict(lambda: self.random() < share)

    def uses(self, field, often=1.0):
        return self._in_use[field] and self.random() < often

    def fields(self, kind, **offered):
        """Some of the fields, each offered as how often it appears and its value."""
        return {name: value for name, (often, value) in offered.items() if self.uses((kind, name), often)}

    def some(self, items, most):
        return self.sample(items, self.randint(1, min(most, len(items))))

    def money(self):
        # Round sums make ties, and odd ones show an error of one.
        return self.choice([0, 10, 10, 20, 20, 30, 40, 50, 90, self.randint(1, 60)])

    def by_train(self, value):
        return {name: value() for name in self.some(TRAIN_NAMES, 2)}


def random_stops(draw, ids, groups, rarity=1):
    stations = [*draw.some(ids, 3), draw.choice(ids)] if draw.random() < 0.99 else []
    return [
        {"id": id, "revenue": draw.money()}
        | ({"station": True} if id in stations else {})
        | draw.fields(
            "stop",
            blocked=(0.3 / rarity, True),
            length=(0.5 / rarity, draw.choice([0, 0, 0, 1, 2, 3])),
            groups=(0.5 / rarity, draw.some(groups, 2)),
            revenue_by_train=(0.5, draw.by_train(draw.money)),
            length_by_train=(0.4 / rarity, draw.by_train(lambda: draw.randint(0, 2))),
            min_stops=(0.3 / rarity, draw.randint(1, 4)),
            always_paid=(0.5 / rarity, True),
        )
        for id in ids
    ]


def segment_fields(draw, groups, rarity=1):
    return draw.fields(
        "segment",
        revenue=(0.4 / rarity, draw.money()),
        length=(0.4 / rarity, draw.choice([0, 1, 1, 2])),
        length_by_train=(0.3 / rarity, draw.by_train(lambda: draw.randint(0, 2))),
        groups=(0.4 / rarity, draw.some(groups, 2)),
    )


def random_trains(draw, count, lengths):
    trains = []
    for _ in range(count):
        if trains and draw.random() < 0.3:
            twin = dict(draw.choice(trains))
            # Some differ from another train in nothing, and some in one field alone.
            change = draw.choice([{}, {}, {}, {"name": draw.choice(TRAIN_NAMES)}, train_fields(draw)])
            trains.append(twin | dict(draw.some([*change.items()], 1) if change else ()))
        else:
            length = draw.choice(lengths)
            name = {"name": draw.choice(TRAIN_NAMES)}
            trains.append(name | ({"length": length} if length else {}) | train_fields(draw))
    return trains


def train_fields(draw):
    return draw.fields(
        "train",
        pay=(0.7, draw.choice([1, 2, 2, 2, 3, 3, 4])),
        min_stops=(0.5, draw.choice([1, 1, 1, 1, 2, 3, 3, 4])),
        ends_at_stations=(0.3, True),
        layer=(0.5, draw.choice([0, 1, 1, 2])),
    )


def random_bonus(draw, ids):
    bonus = {"amount": draw.money()}
    if ends := draw.sample(ids, draw.choice([0, 1, 1, 2] if draw.uses("fewer ends") else [2])):
        bonus["ends"] = ends
    if draw.uses("via", 0.7):
        bonus["via"] = [draw.some(ids, 3) for _ in range(draw.choice([1, 1, 2, 2, 3]))]
        if draw.random() < 0.6:
            bonus.pop("ends", None)
    return bonus | draw.fields(
        "bonus",
        amount_by_train=(0.5, draw.by_train(draw.money)),
        per_stop=(0.4, True),
        once=(0.6, True),
        required=(0.3, True),
    )


def random_pins(draw, graph):
    """Routes that are legal together, though they may rule out a required bonus."""
    run = []
    for number in draw.some(range(len(graph["trains"])), 2):
        routes = [route for route in legal_routes(graph, number) if route.segments]
        if free := [route for route in routes if not any(clash(route, other) for other in run)]:
            run.append(draw.choice(free))
    return [{"train": route.number, "segments": route.segments[:: draw.choice([1, -1])]} for route in run]


def tangled_track(draw, ids, lines):
    """Lines between stops, direct or over sides. A line that crosses another's side makes a junction."""
    hexes_at, segments = {}, []
    for line in range(lines):
        # The first lines join each stop to an earlier one, so that most of the graph is in reach.
        ends = [ids[line + 1], draw.choice(ids[: line + 1])] if line + 1 < len(ids) else draw.sample(ids, 2)
        sides = []
        for _ in range(draw.choice([0, 0, 1, 1, 2, 3])):
            crossed = [side for side in hexes_at if side not in sides]
            sides.append(draw.choice(crossed) if crossed and draw.random() < 0.4 else f"e{len(hexes_at)}")
            hexes_at.setdefault(sides[-1], [])
        behind = None
        for pair in pairwise([ends[0], *sides, ends[1]]):
            touched = [hexes_at[point] for point in pair if point in hexes_at]
            # A number stands for the hex of a segment that names none.
            offered = [hex for hexes in touched for hex in hexes if isinstance(hex, str) and hex != behind]
            offered += [f"h{len(segments)}", f"h{len(segments)}", "h", len(segments)]
            fitting = [hex for hex in offered if all(len({*hexes, hex}) <= 2 for hexes in touched)]
            if fitting:
                behind = draw.choice(fitting)
                for hexes in touched:
                    hexes.append(behind)
                named = {"hex": behind} if isinstance(behind, str) else {}
                segments.append({"ends": draw.sample(pair, 2)} | named)
    return list(hexes_at), segments


def combinations_of_routes(graph):
    return prod(1 + len(legal_routes(graph, number)) for number in range(len(graph["trains"])))


def random_graph(seed):
    """Two to eight stops and up to four trains: small enough for brute force."""
    draw = Draw(seed)
    trains = draw.choice([1, 2, 2, 2, 3, 3, 4])
    stops = min(draw.choice([2, 3, 4, 5, 5, 6, 6, 7, 7, 8]), 10 - trains)
    ids = [f"s{number}" for number in range(stops)]
    sides, segments = tangled_track(draw, ids, stops + draw.randint(0, 6 - trains))
    graph = {
        "name": f"graph {seed}",
        # Stops and segments use the same names for their groups, which must not be confused.
        "stops": random_stops(draw, ids, ["g", "h", "i"]),
        "sides": sides,
        "segments": [segment | segment_fields(draw, ["g", "h", "i"]) for segment in segments],
        "trains": random_trains(draw, trains, [1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, None, None, None]),
    }
    # Trains in different layers never clash, so brute force would try the whole product of their routes.
    while any(train.get("layer") for train in graph["trains"]) and combinations_of_routes(graph) > 20_000:
        graph["trains"].pop()
    if draw.random() < 0.7:
        graph["bonuses"] = [random_bonus(draw, ids) for _ in range(draw.randint(1, 4))]
    if draw.random() < 0.15:
        graph["pinned"] = random_pins(draw, graph)
    return graph


def hex_track(draw, stops):
    """Track on a field of hexes, some with a stop. Returns the stops' ids, the sides and the segments."""
    width = 6
    hexes = [divmod(number, width) for number in range(stops * 3 // 2)]
    ids = {hex: f"s{number}" for number, hex in enumerate(draw.sample(hexes, stops))}
    borders = [
        (one, other)
        for one, other in combinations(hexes, 2)
        if (other[0] - one[0], other[1] - one[1]) in ((0, 1), (1, 0), (1, -1))
    ]
    crossed = {f"e{n}": pair for n, pair in enumerate(draw.sample(borders, len(hexes) + BOARD_LOOPS))}
    segments = []
    for hex in hexes:
        sides = [side for side, pair in crossed.items() if hex in pair]
        if hex in ids:
            pairs = [(ids[hex], side) for side in sides]
        else:
            pairs = list(combinations(sides, 2))
            pairs = draw.sample(pairs, min(len(pairs), 4))
        segments += [{"ends": list(pair), "hex": f"h{hex[0]}.{hex[1]}"} for pair in pairs]
    return list(ids.values()), list(crossed), segments


def random_board(seed):
    """A map of 15 to 25 stops, on which a train of no limit has up to some 100,000 routes."""
    draw = Draw(seed)
    ids, sides, segments = hex_track(draw, draw.randint(15, 25))
    groups = [f"g{number}" for number in range(5)]
    lengths = [2, 4, 6, 8, 10, 12, 12, 16, 16, None, None, None]
    return {
        "name": f"board {seed}",
        "stops": random_stops(draw, ids, groups, rarity=2),
        "sides": sides,
        "segments": [segment | segment_fields(draw, groups, rarity=5) for segment in segments],
        "trains": random_trains(draw, draw.choice([1, 2, 2, 3, 3]), lengths),
        "bonuses": [random_bonus(draw, ids) for _ in range(draw.randint(0, 4))],
    }


def shuffled(graph, seed):
    """The same graph with every list in another order."""
    draw, graph = random.Random(seed), deepcopy(graph)
    moved = {}
    for field in ("stops", "sides", "segments", "trains", "bonuses"):
        items = graph.get(field, [])
        moved[field] = draw.sample(range(len(items)), len(items))
        graph[field] = [items[index] for index in moved[field]]
    for segment in graph["segments"]:
        draw.shuffle(segment["ends"])
    for pin in graph.get("pinned", ()):
        pin["train"] = moved["trains"].index(pin["train"])
        pin["segments"] = [moved["segments"].index(index) for index in pin["segments"]]
    return graph


def variation(position, others, seed):
    """A real position with other stations, revenues or bonuses, or trains from `others` of its title."""
    draw, graph = Draw(seed), deepcopy(position)
    graph["name"] += f" variation {seed}"
    ids = [stop["id"] for stop in graph["stops"]]
    if draw.random() < 0.6:
        trains = [train for other in others for train in other["trains"]]
        graph["trains"] = draw.choices(trains, k=draw.choice([1, 2, 2, 3]))
    if draw.random() < 0.5:
        for stop in draw.some(graph["stops"], 3):
            stop["station"], stop["blocked"] = not stop.get("station"), False
    if draw.random() < 0.5:
        for stop in draw.some(graph["stops"], 10):
            stop["revenue"] = draw.money()
    if draw.random() < 0.5 and len(ids) > 1:
        graph.setdefault("bonuses", []).extend(random_bonus(draw, ids) for _ in range(draw.randint(1, 2)))
    return shuffled(graph, seed)
