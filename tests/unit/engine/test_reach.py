from random import Random

import pytest

from roundhouse_rail.connectivity import entered_edges, reachable_track
from roundhouse_rail.layout import Layout, Token
from roundhouse_rail.registry import rail_title
from roundhouse_rail.tiles import opposite
from roundhouse_rail.upgrades import replacements


def random_layout(board, random):
    layout = Layout.of(board, {}, ())
    for hex in random.choices(sorted(board.hexes), k=random.randrange(100, 220)):
        if fitting := replacements(board, hex, layout.faces[hex]):
            layout = layout.with_tile(hex, *random.choice(fitting)[:2])
    cities = [
        (hex, n) for hex, face in layout.faces.items() for n, s in enumerate(face.stops) if s.kind == "city"
    ]
    owners = ["CPR", "CPR", *["GT"] * 6]
    return layout.with_tokens(
        Token(owner, *city, 0) for owner, city in zip(owners, random.sample(cities, 8), strict=True)
    )


def every_way(layout, avoiding=frozenset()):
    """The sides and stops reached, and the edges entered, by walking every line that a train could run."""
    reached, entered, blocked = set(), set(), layout.blocking("CPR")

    def leave(hex, edge, used):
        there = layout.board.hexes[hex].neighbours[edge]
        if (side := frozenset((hex, there))) not in used:
            reached.add(side)
            face, entry = layout.faces[there], opposite(edge)
            entered.add((there, entry))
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
        depart(station.hex, station.city, avoiding)
    return reached, entered


@pytest.mark.parametrize("title", ["1882", "1830", "1889"])
@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 600), marks=pytest.mark.long)], ids=str)
def test_reach_is_what_walking_every_line_finds(title, seeds):
    board = rail_title(title).board
    for seed in seeds:
        layout = random_layout(board, Random(seed))
        reached, entered = every_way(layout)

        found = reachable_track(layout, "CPR")

        sides = {
            frozenset((hex, board.hexes[hex].neighbours[edge]))
            for hex in board.hexes
            for edge in found.edges(hex)
        }
        stops = {
            (hex, stop)
            for hex, face in layout.faces.items()
            for stop in range(len(face.stops))
            if found.stop(hex, stop)
        }
        assert sides | stops == reached, seed
        assert entered_edges(layout, "CPR") == entered, seed
        for hex, edge in sorted(entered)[:1]:
            side = frozenset((hex, board.hexes[hex].neighbours[edge]))
            assert entered_edges(layout, "CPR", (hex, edge)) == every_way(layout, {side})[1], seed
