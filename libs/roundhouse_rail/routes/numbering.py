"""The numbers by which the router knows a board's sides, stops and bonuses."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from roundhouse_rail.board import Board, Hex
from roundhouse_rail.routes.fitting import every_face

Place = tuple[str, int]
"""A hex, and the index of a stop on it."""


class Numbering:
    def __init__(self, board: Board) -> None:
        if mistakes := list(_unsupported(board)):
            raise ValueError(f"Routes cannot be found on this board: {'; '.join(mistakes)}.")
        hexes = board.hexes
        sides = sorted(
            (id, other) for id, hex in hexes.items() for other in hex.neighbours if other and id < other
        )
        self.side_count = len(sides)
        self.hex_numbers = {id: number for number, id in enumerate(hexes)}

        # In these two tables, a face is the router's: one hex's half of a side that two hexes share.
        self.hex_of_face = [hex for side in sides for hex in side]
        self.face_between = {
            (hex, self.hex_of_face[face ^ 1]): face for face, hex in enumerate(self.hex_of_face)
        }

        # No tile has more stops than the hex that it fits, so a stop keeps its number whatever is laid.
        # All hexes of an area share one stop, which is why no route touches the area twice.
        self.place_of_stop: list[Place] = []
        self.stop_at: dict[Place, int] = {}
        areas: dict[str, Hex] = {}
        for hex in hexes.values():
            first = areas.setdefault(hex.area, hex) if hex.area and hex.printed.stops else hex
            for index in range(len(hex.printed.stops)):
                if first is hex:
                    self.stop_at[hex.id, index] = len(self.place_of_stop)
                    self.place_of_stop.append((hex.id, index))
                else:
                    self.stop_at[hex.id, index] = self.stop_at[first.id, 0]

        # The router adds a bonus by the groups of a route's two ends. Group 0 is every hex that has none.
        named = {hex for bonus in board.bonuses for hex in (*bonus.between, *bonus.and_)}
        ends = ["", *(hex for hex in hexes if hex in named)]
        self.bonus_groups = {hex: group for group, hex in enumerate(ends)}
        self.bonuses = np.array([[board.route_bonus(a, b) for b in ends] for a in ends], np.int32)


@cache
def numbering(board: Board) -> Numbering:
    return Numbering(board)


def _unsupported(board: Board) -> Iterator[str]:
    """What would make the router's proofs false."""
    worth: dict[str, object] = {}
    for hex in board.hexes.values():
        if hex.area and (stops := hex.printed.stops):
            pays = stops, [board.route_bonus(hex.id, other) for other in board.hexes]
            if [stop.kind for stop in stops] != ["offboard"] or worth.setdefault(hex.area, pays) != pays:
                yield f"{hex.id} must be one off-board stop that pays as the rest of {hex.area} does"
    stops = tuple(stop for face in every_face(board) for stop in face.stops)
    if any(stop.pays(late, diesel=True) < stop.pays(late) for stop in stops for late in (False, True)):
        yield "no diesel_revenue may be less than its stop's other revenues"
