"""The numbers by which the router knows a board's sides, stops and bonuses."""

from functools import cache
from itertools import combinations

import numpy as np

from roundhouse_rail.board import Board
from roundhouse_rail.routes.fitting import every_face
from roundhouse_rail.routes.position import train_types
from roundhouse_rail.spec import Spec
from roundhouse_router.graph import BONUS, MAX_CONDITIONS, Train


class Numbering:
    def __init__(self, board: Board) -> None:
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
        self.place_of_stop = [
            (id, index) for id, hex in hexes.items() for index in range(len(hex.printed.stops))
        ]
        self.stop_at = {place: stop for stop, place in enumerate(self.place_of_stop)}

        areas = sorted({hex.area for hex in hexes.values() if hex.area})
        members = [
            (areas.index(area), stop) for (id, _), stop in self.stop_at.items() if (area := hexes[id].area)
        ]
        self.stop_groups = np.array(sorted(members), np.int32).reshape(-1, 2)

        # Each hex that a bonus names is a condition, and each pair that pays is a bonus of the router's.
        named = [id for id in hexes if any(id in (*bonus.between, *bonus.and_) for bonus in board.bonuses)]
        if len(named) >= MAX_CONDITIONS or any(board.route_bonus(id, id) for id in named):
            raise ValueError(
                f"Routes cannot be found on this board: its bonuses must name fewer than {MAX_CONDITIONS}"
                " hexes, and none at both ends."
            )
        self.end_conditions = {id: 1 << bit for bit, id in enumerate(named)}
        bonuses = [
            (self.end_conditions[one] | self.end_conditions[other], 0, amount, 0, 0)
            for one, other in combinations(named, 2)
            if (amount := board.route_bonus(one, other))
        ]
        has_diesel_revenues = any(
            s.diesel_revenue is not None for face in every_face(board) for s in face.stops
        )
        self.diesel_tariff = int(has_diesel_revenues)
        """The tariff of a train with no limit on its stops. That of any other is 0."""
        self.bonuses = np.array([bonuses] * (1 + self.diesel_tariff), BONUS)


@cache
def numbering(board: Board) -> Numbering:
    return Numbering(board)


@cache
def router_trains(spec: Spec) -> dict[str, Train]:
    diesel = Train(tariff=numbering(spec.board).diesel_tariff)
    return {id: Train(train.stops) if train.stops else diesel for id, train in train_types(spec).items()}
