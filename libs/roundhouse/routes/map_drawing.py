"""A map, in two layers, so that routes can be drawn between them."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from xml.etree.ElementTree import Element

from roundhouse.routes.grid import Grid
from roundhouse.routes.scene import HexShape, Scene, StopShape, TokenShape
from roundhouse.routes.svg import INK, WHITE, add, disc, follow, write, xy
from roundhouse_rail.geometry import Curve, clearance

TRACK_WIDTH = 5.5
_SLOT_RADIUS = 11.7
_MAX_SLOTS_IN_A_ROW = 3
_SMALL_TEXT = 7.4
_RIVER_COLOUR = "#4a9fdc"
_IMPASSABLE_COLOUR = "#8c1c13"
_TILE_COLOURS = {
    "white": "#f1efe2",
    "yellow": "#f8e27c",
    "green": "#93cc96",
    "brown": "#cfa277",
    "gray": "#c6c9cc",
    "red": "#eb9a8f",
    "blue": "#aed6f1",
}
_TERRAIN_SIGNS = {
    "mountain": ("m-4.5,3l4.5,-7l4.5,7z", {"fill": "#8a6240"}),
    "water": (
        "m-4.5,0q2.25,-4 4.5,0t4.5,0",
        {"fill": "none", "stroke": _RIVER_COLOUR, "stroke-width": "1.6"},
    ),
}
"""A path from the sign's centre, and its style."""
_NAME_PLACES = (27j, -24j, 33j, -11 + 28j, 11 + 28j, 12.5 - 23.5j, -12.5 - 22j)
_FLAT_ID_PLACE, _POINTY_ID_PLACE = -15.5 - 37.5j, -39j


def draw_tiles(page: Element, scene: Scene) -> None:
    """Tiles, rivers, impassable sides and track."""
    ground = add(page, "g", stroke="#4d4a40", stroke_opacity=0.3)
    rivers = add(page, "g", stroke=_RIVER_COLOUR, stroke_width=4, stroke_linecap="round")
    barriers = add(page, "g", stroke=_IMPASSABLE_COLOUR, stroke_width=6, stroke_linecap="square")
    rails = add(page, "g", stroke=INK, stroke_width=TRACK_WIDTH, fill="none")
    for id, hex in scene.hexes.items():
        origin = scene.grid.centre(id)
        corners = [xy(origin + corner) for corner in scene.grid.corners]
        add(ground, "polygon", points=" ".join(corners[:6]), fill=_fill(hex))
        for layer, edges in (rivers, hex.rivers), (barriers, hex.impassable):
            for edge in edges:
                add(layer, "path", d=f"M{corners[edge]}L{corners[edge + 1]}")
        _draw_track(rails, origin, hex.track)
        _draw_track(rails, origin, hex.dual_track, stroke=WHITE, stroke_width=2)
        _draw_track(rails, origin, hex.narrow_track, stroke=WHITE, stroke_width=3, stroke_dasharray="5 5")


def draw_stops_and_labels(page: Element, scene: Scene) -> None:
    layer = add(page, "g", text_anchor="middle")
    for id, hex in scene.hexes.items():
        group = add(layer, "g", transform=f"translate({xy(scene.grid.centre(id))})")
        _draw_labels(group, scene.grid, hex)
        for stop in hex.stops:
            _draw_stop(group, stop)
            for token, place in zip(stop.tokens, _slot_centres(stop), strict=False):
                _draw_token(group, token, place)


def _fill(hex: HexShape) -> str:
    return _TILE_COLOURS.get(hex.colour, _TILE_COLOURS["white"])


def _draw_track(rails: Element, origin: complex, track: Sequence[Curve], **style: str | float) -> None:
    if track:
        add(rails, "path", d="".join(f"M{xy(origin + c.start)}{follow(c, origin)}" for c in track), **style)


def _draw_stop(group: Element, stop: StopShape) -> None:
    places = _slot_centres(stop)
    if len(places) > 1:
        # The frame tells one city with several slots from several cities.
        corner = _SLOT_RADIUS + 1.6
        start = places[0] - corner * (1 + 1j)
        size = 2 * (stop.centre - start)
        add(group, "rect", rx=corner, fill=INK, x=start.real, y=start.imag, width=size.real, height=size.imag)
    elif stop.kind == "offboard":
        diamond = f"M{xy(stop.centre - 10j)}l10,10l-10,10l-10,-10Z"
        add(group, "path", d=diamond, fill=INK, stroke=WHITE, stroke_width=1.6)
    elif not places:
        disc(group, stop.centre, 6.3, INK, stroke=WHITE, stroke_width=1.6)
    for place in places:
        disc(group, place, _SLOT_RADIUS, WHITE, stroke=INK, stroke_width=1.6)


def _draw_token(group: Element, token: TokenShape, at: complex) -> None:
    disc(group, at, _SLOT_RADIUS - 1.6, token.colour)
    if letters := token.letters:
        write(group, at, letters, min(_SMALL_TEXT, 23 / len(letters)), fill=WHITE, font_weight="bold")


def _slot_centres(stop: StopShape) -> list[complex]:
    rows = ceil(stop.slots / _MAX_SLOTS_IN_A_ROW)
    columns = rows and ceil(stop.slots / rows)
    first = stop.centre - _SLOT_RADIUS * complex(columns - 1, rows - 1)
    return [first + 2 * _SLOT_RADIUS * complex(slot % columns, slot // columns) for slot in range(stop.slots)]


def _draw_labels(group: Element, grid: Grid, hex: HexShape) -> None:
    """Each label takes whichever of its candidate places has most room."""
    id_place = _POINTY_ID_PLACE if grid.pointy else _FLAT_ID_PLACE
    write(group, id_place, hex.id, _SMALL_TEXT, fill="#55544c")
    stops = [
        place + rim * _SLOT_RADIUS / abs(rim) * (0.8 if stop.slots else 0.3)
        for stop in hex.stops
        for place in _slot_centres(stop) or [stop.centre]
        for rim in grid.corners
    ]
    taken = [*stops, *(point for track in hex.track for point in track.points()), id_place]
    places = [corner * scale for scale in (0.72, 0.55) for corner in grid.corners]

    def take_place() -> complex:
        taken.append(max(places, key=lambda at: round(clearance(at, taken))))
        return taken[-1]

    if hex.name:
        at = max(_NAME_PLACES, key=lambda at: (min(_room(at, stops), 8.6), min(_room(at, taken), 4.7)))
        taken += _draw_name(group, hex.name, at, _fill(hex))
    for revenue in dict.fromkeys(stop.revenue for stop in hex.stops if stop.revenue):
        at = max(places, key=lambda at: min(clearance(at, taken), 14) - clearance(at, stops) / 100)
        disc(group, at, 7.8, WHITE, stroke="#77756a")
        write(group, at, str(revenue), 8.6, font_weight="bold")
        taken.append(at)
    for label in filter(None, hex.labels):
        write(group, take_place(), label, 8.6)
    if hex.terrain_cost:
        _draw_terrain(group, take_place() if hex.stops or hex.track else 0j, hex.terrain, hex.terrain_cost)


def _draw_terrain(group: Element, at: complex, terrain: Sequence[str], cost: str) -> None:
    """The cost, under a sign for each kind of terrain that has one."""
    signs = [_TERRAIN_SIGNS[kind] for kind in terrain if kind in _TERRAIN_SIGNS]
    for number, (path, style) in enumerate(signs):
        middle = at - 4.5j + 10 * (number - (len(signs) - 1) / 2)
        add(group, "path", d=f"M{xy(middle)}{path}", **style)
    write(group, at + 4j * bool(signs), cost, 8.6)


def _room(at: complex, obstacles: Sequence[complex]) -> float:
    """The clearance around a name, which is wider than it is high."""
    return min(clearance(at + aside, obstacles) for aside in (-22, -11, 0, 11, 22))


def _draw_name(group: Element, name: str, at: complex, ground: str) -> list[complex]:
    """Returns points that the name covers. An outline in the tile's colour keeps it legible over track."""
    lines = name.replace(" & ", "\n& ").splitlines() if "&" in name else wrap(name, 14)
    covered: list[complex] = []
    for number, line in enumerate(lines):
        middle = at + 7.8j * (number - (len(lines) - 1) / 2)
        write(group, middle, line, _SMALL_TEXT, stroke=ground, stroke_width=2.7, stroke_linejoin="round")
        write(group, middle, line, _SMALL_TEXT)
        covered += [middle + 4.3 * (letter - len(line) / 2) for letter in range(len(line) + 1)]
    return covered
