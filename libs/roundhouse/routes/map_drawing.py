"""The map of a position, in two layers, so that routes can be drawn between them."""

from collections.abc import Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element

from roundhouse.routes.grid import Grid
from roundhouse.routes.svg import INK, WHITE, add, disc, follow, write, xy
from roundhouse_rail.geometry import clearance
from roundhouse_rail.routes.position import Position
from roundhouse_rail.spec import Spec
from roundhouse_rail.tiles import Stop, Tile

TRACK_WIDTH = 5.5
_SLOT_RADIUS = 11.7
_SMALL_TEXT = 7.4
_RIVER_COLOUR = "#4a9fdc"
_IMPASSABLE_COLOUR = "#8c1c13"
_MARKER_COLOUR = "#666c74"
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


def draw_tiles(page: Element, grid: Grid, faces: dict[str, Tile]) -> None:
    """Tiles, rivers, impassable sides and track."""
    ground = add(page, "g", stroke="#4d4a40", stroke_opacity=0.3)
    rivers = add(page, "g", stroke=_RIVER_COLOUR, stroke_width=4, stroke_linecap="round")
    barriers = add(page, "g", stroke=_IMPASSABLE_COLOUR, stroke_width=6, stroke_linecap="square")
    rails = add(page, "g", stroke=INK, stroke_width=TRACK_WIDTH, fill="none")
    for id, face in faces.items():
        hex, origin = grid.board.hexes[id], grid.centre(id)
        corners = [xy(origin + corner) for corner in grid.corners]
        add(ground, "polygon", points=" ".join(corners[:6]), fill=_TILE_COLOURS[face.colour])
        # The other three edges are drawn from the hex beyond them.
        for edge in range(3):
            side = f"M{corners[edge]}L{corners[edge + 1]}"
            if hex.rivers[edge]:
                add(rivers, "path", d=side)
            if edge in hex.impassable:
                add(barriers, "path", d=side)
        if track := grid.curves(face):
            add(rails, "path", d="".join(f"M{xy(origin + c.start)}{follow(c, origin)}" for c in track))


def draw_stops_and_labels(page: Element, grid: Grid, faces: dict[str, Tile], position: Position) -> None:
    layer = add(page, "g", text_anchor="middle")
    for id, face in faces.items():
        group = add(layer, "g", transform=f"translate({xy(grid.centre(id))})")
        _draw_labels(group, grid, id, face, position)
        for index, (stop, at) in enumerate(zip(face.stops, grid.stop_centres(face), strict=True)):
            _draw_stop(group, stop, at)
            owners = [token.owner for token in position.tokens if (token.hex, token.city) == (id, index)]
            for owner, place in zip(owners, _slot_centres(stop, at), strict=False):
                _draw_token(group, position.spec, owner, place)


def _draw_stop(group: Element, stop: Stop, at: complex) -> None:
    if stop.kind == "town":
        disc(group, at, 6.3, INK, stroke=WHITE, stroke_width=1.6)
    elif stop.kind == "offboard":
        add(group, "path", d="M0,-10L10,0L0,10L-10,0Z", fill=INK, stroke=WHITE, stroke_width=1.6)
    elif stop.slots > 1:
        # The frame tells one city with several slots from several cities.
        half, corner = _SLOT_RADIUS * stop.slots + 1.6, _SLOT_RADIUS + 1.6
        box = {"x": at.real - half, "y": at.imag - corner, "width": 2 * half, "height": 2 * corner}
        add(group, "rect", rx=corner, fill=INK, **box)
    for place in _slot_centres(stop, at):
        disc(group, place, _SLOT_RADIUS, WHITE, stroke=INK, stroke_width=1.6)


def _draw_token(group: Element, spec: Spec, owner: str, at: complex) -> None:
    """A marker shows its initial, in the colour of the corporation whose station it is."""
    colours = (each.colour for each in spec.corporations.values() if each.token_owner == owner)
    disc(group, at, _SLOT_RADIUS - 1.6, next(colours, _MARKER_COLOUR))
    letters = owner[0].upper() if owner in spec.board.markers else owner
    write(group, at, letters, min(_SMALL_TEXT, 23 / len(letters)), fill=WHITE, font_weight="bold")


def _slot_centres(stop: Stop, at: complex) -> list[complex]:
    return [at + _SLOT_RADIUS * (2 * slot + 1 - stop.slots) for slot in range(stop.slots)]


def _draw_labels(group: Element, grid: Grid, id: str, face: Tile, position: Position) -> None:
    """Each label takes whichever of its candidate places has most room."""
    spec, hex = position.spec, grid.board.hexes[id]
    id_place = _POINTY_ID_PLACE if grid.board.pointy else _FLAT_ID_PLACE
    write(group, id_place, id, _SMALL_TEXT, fill="#55544c")
    stops = [
        place + rim * _SLOT_RADIUS / abs(rim) * (0.8 if stop.slots else 0.3)
        for stop, at in zip(face.stops, grid.stop_centres(face), strict=True)
        for place in _slot_centres(stop, at) or [at]
        for rim in grid.corners
    ]
    taken = [*stops, *(point for track in grid.curves(face) for point in track.points()), id_place]
    places = [corner * scale for scale in (0.72, 0.55) for corner in grid.corners]

    def take_place() -> complex:
        taken.append(max(places, key=lambda at: round(clearance(at, taken))))
        return taken[-1]

    if name := hex.name or hex.area:
        at = max(_NAME_PLACES, key=lambda at: (min(_room(at, stops), 8.6), min(_room(at, taken), 4.7)))
        taken += _draw_name(group, name, at, _TILE_COLOURS[face.colour])
    late = spec.phases[position.phase].late
    for revenue in dict.fromkeys(stop.pays(late) for stop in face.stops if stop.pays(late)):
        at = max(places, key=lambda at: min(clearance(at, taken), 14) - clearance(at, stops) / 100)
        disc(group, at, 7.8, WHITE, stroke="#77756a")
        write(group, at, str(revenue), 8.6, font_weight="bold")
        taken.append(at)
    diesel = [f"{spec.last_train.id} {stop.diesel_revenue}" for stop in face.stops if stop.diesel_revenue]
    for label in filter(None, (face.label, *diesel)):
        write(group, take_place(), label, 8.6)
    if face.terrain_cost:
        terrain = hex.terrain if face is hex.printed else ()
        at = take_place() if face.stops or face.edges else 0j
        _draw_terrain(group, at, terrain, f"{spec.currency}{face.terrain_cost}")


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
