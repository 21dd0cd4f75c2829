"""The map of a position, in two layers, so that routes can be drawn between them."""

from collections.abc import Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element

from roundhouse.routes.geometry import CORNERS, centre, clearance, pair, stop_places, tracks
from roundhouse.routes.markup import INK, WHITE, add, disc, write
from roundhouse_rail.board import HEXES, NEUTRAL, Hex, Stop, Tile
from roundhouse_rail.components import LIVERIES, PHASES
from roundhouse_rail.routes.position import Position

TRACK_WIDTH = 7
_SLOT = 15
_RIVER = "#4a9fdc"
_GROUND = {
    "white": "#f1efe2",
    "yellow": "#f8e27c",
    "green": "#93cc96",
    "brown": "#cfa277",
    "gray": "#c6c9cc",
    "red": "#eb9a8f",
    "blue": "#aed6f1",
}
_LIVERY = {**LIVERIES, NEUTRAL: LIVERIES["CN"]}
_NAME_PLACES = (35j, -31j, 42j, -14 + 36j, 14 + 36j, 16 - 30j, -16 - 28j)
_REVENUE_PLACES = tuple(corner * reach for reach in (0.72, 0.55) for corner in CORNERS)
_ID_PLACE = -20 - 48j


def draw_ground(page: Element, faces: dict[str, Tile]) -> None:
    """Tiles, rivers and track."""
    ground = add(page, "g", stroke="#4d4a40", stroke_opacity=0.3)
    rivers = add(page, "g", stroke=_RIVER, stroke_width=5, stroke_linecap="round")
    rails = add(page, "g", stroke=INK, stroke_width=TRACK_WIDTH, fill="none")
    for id, face in faces.items():
        hex, origin = HEXES[id], centre(HEXES[id])
        corners = [pair(origin + corner) for corner in CORNERS]
        add(ground, "polygon", points=" ".join(corners), fill=_GROUND[face.colour])
        # The other three edges are drawn from the hex across the river.
        if banks := [f"M{corners[edge]}L{corners[edge + 1]}" for edge in range(3) if hex.rivers[edge]]:
            add(rivers, "path", d="".join(banks))
        if face.edges:
            add(rails, "path", d="".join(f"M{pair(origin + t.start)}{t.step(origin)}" for t in tracks(face)))


def draw_stops_and_labels(page: Element, faces: dict[str, Tile], position: Position) -> None:
    layer = add(page, "g", text_anchor="middle")
    for id, face in faces.items():
        group = add(layer, "g", transform=f"translate({pair(centre(HEXES[id]))})")
        _draw_labels(group, HEXES[id], face, PHASES[position.phase].late)
        for index, (stop, at) in enumerate(zip(face.stops, stop_places(face), strict=True)):
            owners = [token.owner for token in position.tokens if (token.hex, token.city) == (id, index)]
            _draw_stop(group, stop, at, owners)


def _draw_stop(group: Element, stop: Stop, at: complex, owners: Sequence[str]) -> None:
    if stop.kind == "town":
        disc(group, at, 8, INK, stroke=WHITE, stroke_width=2)
    elif stop.kind == "offboard":
        add(group, "path", d="M0,-13L13,0L0,13L-13,0Z", fill=INK, stroke=WHITE, stroke_width=2)
    elif stop.slots > 1:
        # The frame tells one city with two slots from two cities.
        half, corner = _SLOT * stop.slots + 2, _SLOT + 2
        box = {"x": at.real - half, "y": at.imag - corner, "width": 2 * half, "height": 2 * corner}
        add(group, "rect", rx=corner, fill=INK, **box)
    for slot, place in enumerate(_slot_places(stop, at)):
        disc(group, place, _SLOT, WHITE, stroke=INK, stroke_width=2)
        if slot < len(owners):
            disc(group, place, _SLOT - 2, _LIVERY[owners[slot]])
            letters = "N" if owners[slot] == NEUTRAL else owners[slot]
            write(group, place, letters, 9.5, fill=WHITE, font_weight="bold")


def _slot_places(stop: Stop, at: complex) -> list[complex]:
    return [at + _SLOT * (2 * slot + 1 - stop.slots) for slot in range(stop.slots)]


def _draw_labels(group: Element, hex: Hex, face: Tile, late: bool) -> None:
    """Each takes the clearest of its places."""
    write(group, _ID_PLACE, hex.id, 9.5, fill="#55544c")
    stops = [
        place + rim * _SLOT / abs(rim) * (0.8 if stop.slots else 0.3)
        for stop, at in zip(face.stops, stop_places(face), strict=True)
        for place in _slot_places(stop, at) or [at]
        for rim in CORNERS
    ]
    taken = [*stops, *(point for track in tracks(face) for point in track.samples()), _ID_PLACE]
    if hex.name:
        at = max(_NAME_PLACES, key=lambda at: (min(_room(at, stops), 11), min(_room(at, taken), 6)))
        taken += _draw_name(group, hex.name, at, _GROUND[face.colour])
    # The stops of one hex always pay alike.
    if face.stops and (revenue := face.stops[0].late_revenue if late else face.stops[0].revenue):
        at = max(_REVENUE_PLACES, key=lambda at: min(clearance(at, taken), 18) - clearance(at, stops) / 100)
        disc(group, at, 10, WHITE, stroke="#77756a")
        write(group, at, str(revenue), 11, font_weight="bold")
        taken.append(at)
    if mark := face.label or (f"${hex.terrain_cost}" if hex.terrain_cost and face is hex.printed else ""):
        write(group, max(_REVENUE_PLACES, key=lambda at: round(clearance(at, taken))), mark, 11)


def _room(at: complex, obstacles: Sequence[complex]) -> float:
    """Around a name, which is wider than it is high."""
    return min(clearance(at + aside, obstacles) for aside in (-28, -14, 0, 14, 28))


def _draw_name(group: Element, name: str, at: complex, ground: str) -> list[complex]:
    """Gives points that the name covers. A rim in the tile's colour keeps it legible over track."""
    lines = name.replace(" & ", "\n& ").splitlines() if "&" in name else wrap(name, 14)
    covered: list[complex] = []
    for number, line in enumerate(lines):
        middle = at + 10j * (number - (len(lines) - 1) / 2)
        write(group, middle, line, 9.5, stroke=ground, stroke_width=3.5, stroke_linejoin="round")
        write(group, middle, line, 9.5)
        covered += [middle + 5.5 * (letter - len(line) / 2) for letter in range(len(line) + 1)]
    return covered
