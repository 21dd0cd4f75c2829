"""The map of a position, in two layers, so that routes can be drawn between them."""

from cmath import rect
from collections.abc import Sequence
from math import pi
from textwrap import wrap
from xml.etree.ElementTree import Element

from roundhouse.routes.svg import INK, WHITE, add, disc, follow, write, xy
from roundhouse_rail.board import HEXES, NEUTRAL, Hex, Stop, Tile
from roundhouse_rail.components import CORPORATION_COLOURS, PHASES
from roundhouse_rail.geometry import APOTHEM, RADIUS, clearance, curves, stop_centres
from roundhouse_rail.routes.position import Position

TRACK_WIDTH = 5.5
_SLOT_RADIUS = 11.7
_SMALL_TEXT = 7.4
_CORNERS = tuple(rect(RADIUS, pi / 3 + edge * pi / 3) for edge in range(6))
"""Edge e runs from corner e to corner e + 1."""
_RIVER_COLOUR = "#4a9fdc"
_TILE_COLOURS = {
    "white": "#f1efe2",
    "yellow": "#f8e27c",
    "green": "#93cc96",
    "brown": "#cfa277",
    "gray": "#c6c9cc",
    "red": "#eb9a8f",
    "blue": "#aed6f1",
}
_TOKEN_COLOURS = {**CORPORATION_COLOURS, NEUTRAL: CORPORATION_COLOURS["CN"]}
_NAME_PLACES = (27j, -24j, 33j, -11 + 28j, 11 + 28j, 12.5 - 23.5j, -12.5 - 22j)
_REVENUE_PLACES = tuple(corner * scale for scale in (0.72, 0.55) for corner in _CORNERS)
_ID_PLACE = -15.5 - 37.5j


def centre(hex: Hex) -> complex:
    return complex(RADIUS * (1 + 1.5 * hex.column), APOTHEM * (1 + hex.row))


def draw_tiles(page: Element, faces: dict[str, Tile]) -> None:
    """Tiles, rivers and track."""
    ground = add(page, "g", stroke="#4d4a40", stroke_opacity=0.3)
    rivers = add(page, "g", stroke=_RIVER_COLOUR, stroke_width=4, stroke_linecap="round")
    rails = add(page, "g", stroke=INK, stroke_width=TRACK_WIDTH, fill="none")
    for id, face in faces.items():
        hex, origin = HEXES[id], centre(HEXES[id])
        corners = [xy(origin + corner) for corner in _CORNERS]
        add(ground, "polygon", points=" ".join(corners), fill=_TILE_COLOURS[face.colour])
        # The other three edges are drawn from the hex across the river.
        if banks := [f"M{corners[edge]}L{corners[edge + 1]}" for edge in range(3) if hex.rivers[edge]]:
            add(rivers, "path", d="".join(banks))
        if face.edges:
            add(rails, "path", d="".join(f"M{xy(origin + c.start)}{follow(c, origin)}" for c in curves(face)))


def draw_stops_and_labels(page: Element, faces: dict[str, Tile], position: Position) -> None:
    layer = add(page, "g", text_anchor="middle")
    for id, face in faces.items():
        group = add(layer, "g", transform=f"translate({xy(centre(HEXES[id]))})")
        _draw_labels(group, HEXES[id], face, PHASES[position.phase].late)
        for index, (stop, at) in enumerate(zip(face.stops, stop_centres(face), strict=True)):
            owners = [token.owner for token in position.tokens if (token.hex, token.city) == (id, index)]
            _draw_stop(group, stop, at, owners)


def _draw_stop(group: Element, stop: Stop, at: complex, owners: Sequence[str]) -> None:
    if stop.kind == "town":
        disc(group, at, 6.3, INK, stroke=WHITE, stroke_width=1.6)
    elif stop.kind == "offboard":
        add(group, "path", d="M0,-10L10,0L0,10L-10,0Z", fill=INK, stroke=WHITE, stroke_width=1.6)
    elif stop.slots > 1:
        # The frame tells one city with two slots from two cities.
        half, corner = _SLOT_RADIUS * stop.slots + 1.6, _SLOT_RADIUS + 1.6
        box = {"x": at.real - half, "y": at.imag - corner, "width": 2 * half, "height": 2 * corner}
        add(group, "rect", rx=corner, fill=INK, **box)
    for slot, place in enumerate(_slot_centres(stop, at)):
        disc(group, place, _SLOT_RADIUS, WHITE, stroke=INK, stroke_width=1.6)
        if slot < len(owners):
            disc(group, place, _SLOT_RADIUS - 1.6, _TOKEN_COLOURS[owners[slot]])
            letters = "N" if owners[slot] == NEUTRAL else owners[slot]
            write(group, place, letters, _SMALL_TEXT, fill=WHITE, font_weight="bold")


def _slot_centres(stop: Stop, at: complex) -> list[complex]:
    return [at + _SLOT_RADIUS * (2 * slot + 1 - stop.slots) for slot in range(stop.slots)]


def _draw_labels(group: Element, hex: Hex, face: Tile, late: bool) -> None:
    """Each label takes whichever of its candidate places has most room."""
    write(group, _ID_PLACE, hex.id, _SMALL_TEXT, fill="#55544c")
    stops = [
        place + rim * _SLOT_RADIUS / abs(rim) * (0.8 if stop.slots else 0.3)
        for stop, at in zip(face.stops, stop_centres(face), strict=True)
        for place in _slot_centres(stop, at) or [at]
        for rim in _CORNERS
    ]
    taken = [*stops, *(point for track in curves(face) for point in track.points()), _ID_PLACE]
    if hex.name:
        at = max(_NAME_PLACES, key=lambda at: (min(_room(at, stops), 8.6), min(_room(at, taken), 4.7)))
        taken += _draw_name(group, hex.name, at, _TILE_COLOURS[face.colour])
    # The stops of one hex always pay alike.
    if face.stops and (revenue := face.stops[0].late_revenue if late else face.stops[0].revenue):
        at = max(_REVENUE_PLACES, key=lambda at: min(clearance(at, taken), 14) - clearance(at, stops) / 100)
        disc(group, at, 7.8, WHITE, stroke="#77756a")
        write(group, at, str(revenue), 8.6, font_weight="bold")
        taken.append(at)
    if label := face.label or (f"${hex.terrain_cost}" if hex.terrain_cost and face is hex.printed else ""):
        write(group, max(_REVENUE_PLACES, key=lambda at: round(clearance(at, taken))), label, 8.6)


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
