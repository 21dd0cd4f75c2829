from random import Random

import pytest

from roundhouse_rail.board import HEXES, opposite
from roundhouse_rail.connectivity import reachable_track
from roundhouse_rail.layout import EMPTY_LAYOUT, Token
from roundhouse_rail.upgrades import replacements


def random_layout(random):
    layout = EMPTY_LAYOUT
    for hex in random.choices(sorted(HEXES), k=random.randrange(100, 220)):
        if fitting := replacements(hex, layout.faces[hex]):
            layout = layout.with_tile(hex, *random.choice(fitting)[:2])
    cities = [
        (hex, n) for hex, face in layout.faces.items() for n, s in enumerate(face.stops) if s.kind == "city"
    ]
    owners = ["CPR", "CPR", *["GT"] * 6]
    return layout.with_tokens(
        Token(owner, *city, 0) for owner, city in zip(owners, random.sample(cities, 8), strict=True)
    )


def every_way(layout):
    """The sides and stops on all the lines that a train could run, by walking each of them."""
    reached, blocked = set(), layout.blocking("CPR")

    def leave(hex, edge, used):
        there = HEXES[hex].neighbours[edge]
        if (side := frozenset((hex, there))) not in used:
            reached.add(side)
            face, entry = layout.faces[there], opposite(edge)
            for onward in face.onward[entry]:
                leave(there, onward, used | {side})
            if (stop := face.stop_at[entry]) is not None and (there, stop) not in used:
                reached.add((there, stop))
                if face.stops[stop].kind != "offboard" and (there, stop) not in blocked:
                    depart(there, stop, used | {side})

    def depart(hex, stop, used):
        reached.add((hex, stop))
        for edge in layout.faces[hex].exits[stop]:
            leave(hex, edge, used | {(hex, stop)})

    for station in layout.stations("CPR"):
        depart(station.hex, station.city, frozenset())
    return reached


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_reach_is_what_walking_every_line_finds(first):
    for seed in range(first, first + 100):
        layout = random_layout(Random(seed))

        found = reachable_track(layout, "CPR")

        sides = {frozenset((hex, HEXES[hex].neighbours[edge])) for hex in HEXES for edge in found.edges(hex)}
        stops = {(hex, stop) for hex in HEXES for stop in range(2) if found.stop(hex, stop)}
        assert sides | stops == every_way(layout), seed
