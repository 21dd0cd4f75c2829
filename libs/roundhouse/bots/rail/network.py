"""What a corporation's track is worth: an estimate cheap enough to make for every legal build."""

from collections import deque
from functools import cache

from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.board import HEXES, opposite, tile_face
from roundhouse_rail.components import PHASES
from roundhouse_rail.layout import PRINTED, Layout, Token
from roundhouse_rail.upgrades import cities_after_upgrade

_LENGTH = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 7, "D": 9}
"""By phase, the stops beyond a station that are worth reaching, with the next trains in mind."""
_WEIGHTS = (1.0, 0.8, 0.4, 0.25, 0.1, 0.1, 0.1, 0.1)
"""Of the best lines, since only so many have a train."""
_BREADTH = 0.1
"""Of every stop in reach: a choice of routes survives a rival's station."""
_TOWN = 0.5
"""A town takes a stop that a city could have had."""
_FADE = 0.6
"""What is left of a stop's pull for each tile that must be laid to reach it."""
_EMPTY_CITY = 25
_SIGHT = 4


def layout_of(state: View) -> Layout:
    tiles = {laid.hex: (laid.tile, laid.rotation) for laid in state.tiles}
    faces = {**PRINTED.faces, **{hex: tile_face(*laid) for hex, laid in tiles.items()}}
    return Layout(tiles, faces, tuple(Token(t.owner, t.hex, t.city, t.slot) for t in state.tokens))


def with_tile(layout: Layout, hex: str, tile: str, rotation: int) -> Layout:
    """The map after a tile lay. Where the player would choose the tokens' cities, the first is assumed."""
    old, laid = layout.faces[hex], layout.with_tile(hex, tile, rotation)
    if len(old.stops) < 2:
        return laid
    cities = cities_after_upgrade(old, laid.faces[hex]) or (0, 0)
    return laid.with_tokens(t._replace(city=cities[t.city]) if t.hex == hex else t for t in layout.tokens)


class Appraiser:
    """It crosses each hex side at most once for each station, so the map bounds its effort."""

    def __init__(self, layout: Layout, corporation: str, phase: str) -> None:
        self._blocked = set(layout.blocking(corporation))
        self._corporation = corporation
        self._late = PHASES[phase].late
        self._length = _LENGTH[phase]

    def worth(self, layout: Layout) -> float:
        """About the revenue of one run."""
        lines: list[float] = []
        reached: dict[tuple[str, int], float] = {}
        for station in layout.stations(self._corporation):
            lines += self._lines(layout, station, reached)
        lines.sort(reverse=True)
        return sum(map(float.__mul__, _WEIGHTS, lines)) + _BREADTH * sum(reached.values())

    def _lines(self, layout: Layout, station: Token, reached: dict[tuple[str, int], float]) -> list[float]:
        """For each way out of the station, the best that a train could earn there, now or soon."""
        faces, start = layout.faces, (station.hex, station.city)
        home = faces[station.hex]
        fare = reached[start] = float(home.stops[station.city].revenue)
        best = dict.fromkeys(home.exits[station.city], 0.0)
        origin: tuple[tuple[str, int], ...] = (start,)
        trails = deque((station.hex, edge, edge, fare, origin) for edge in best)
        crossed: set[tuple[str, int]] = set()
        while trails:
            hex, edge, line, earned, stops = trails.popleft()
            into, entry = HEXES[hex].neighbours[edge], opposite(edge)
            if into is None or (hex, edge) in crossed:
                continue
            crossed.update(((hex, edge), (into, entry)))
            face = faces[into]
            index = face.stop_at[entry]
            if entry not in face.edges:
                pull = _pull(into, entry, stops) * (1 if face.colour == "white" else _FADE)
                best[line] = max(best[line], pull + (earned if len(stops) > 1 else pull / 2))
            elif index is None:
                trails.extend((into, onward, line, earned, stops) for onward in face.onward[entry])
            elif (place := (into, index)) not in stops:
                stop = face.stops[index]
                revenue = stop.late_revenue if self._late else stop.revenue
                reached[place] = revenue * _TOWN if stop.kind == "town" else revenue
                earned += reached[place]
                best[line] = max(best[line], earned)
                if stop.kind != "offboard" and place not in self._blocked and len(stops) < self._length:
                    further = (*stops, place)
                    trails.extend((into, onward, line, earned, further) for onward in face.exits[index])
        return list(best.values()) or [fare / 2]


def _pull(hex: str, entry: int, visited: tuple[tuple[str, int], ...]) -> float:
    """The promise of track that ends at this side of a hex."""
    for pull, target in _targets(hex, entry):
        if (target, 0) not in visited and (target, 1) not in visited:
            return pull
    return 0


@cache
def _targets(hex: str, entry: int) -> list[tuple[float, str]]:
    """The stops within a few tiles on the printed map, the most attractive first."""
    pulls: dict[str, float] = {}
    ends = {(hex, entry)}
    for distance in range(1, _SIGHT + 1):
        beyond = set()
        for id, edge in ends:
            here = HEXES[id]
            if here.printed.stops:
                revenue = max(
                    stop.revenue or (_EMPTY_CITY if stop.kind == "city" else 5) for stop in here.printed.stops
                )
                pulls.setdefault(id, revenue * _FADE**distance)
            if here.printed.colour == "white":
                exits = ((here.neighbours[out], opposite(out)) for out in here.open_edges - {edge})
                beyond |= {(other, side) for other, side in exits if other}
        ends = beyond
    return sorted(((pull, id) for id, pull in pulls.items()), reverse=True)
