"""Builds a scenario's map."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from roundhouse_civilization.rules.board import TILES, Board, Land, Placement, fort_land, ready_made
from roundhouse_civilization.rules.components import (
    CITY_STATES,
    DIFFICULTY,
    NATURAL_WONDERS,
    RESOURCES,
    name_of,
)
from roundhouse_civilization.rules.hexes import Space, read_space, within, write_space
from roundhouse_civilization.rules.scenario import checks
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import pieces_pb2 as pieces
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario, ScenarioSpaces, ScenarioTile

MAX_SPACES = 600
MAX_RADIUS = 10
MAX_TILE_NAME_LENGTH = 20
LETTERS = tuple("ABCDEFGHIJK")
_FACES = tuple(tile + side for tile in TILES for side in "AB")
_ICONS: dict[str, Collection[str]] = {
    "natural_wonder": NATURAL_WONDERS,
    "city_state": CITY_STATES,
    "barbarian": LETTERS,
}
"""The ids that may appear only once on a map, by kind of icon."""
_FEATURES = ("fort", "resource", *_ICONS)
_KNOWN: dict[str, Collection[str]] = {"terrain": DIFFICULTY, "resource": RESOURCES, **_ICONS}


class ScenarioMap(NamedTuple):
    lands: dict[Space, pieces.Land]
    stars: list[Space]
    """The capitals' spaces on a ready-made map, in turn order."""

    def tiles(self) -> set[str]:
        return {land.tile for land in self.lands.values()}


def draw_map(scenario: Scenario, players: int) -> ScenarioMap:
    map = _ready_made(players) if scenario.ready_made else ScenarioMap({}, [])
    for field, tile in checks.items("tiles", scenario.tiles, len(TILES)):
        _lay(map, field, tile)
    for field, spaces in checks.items("spaces", scenario.spaces, MAX_SPACES):
        _draw(map, field, spaces)
        checks.at_most("spaces", map.lands, MAX_SPACES)
    seen: set[str] = set()
    for icon in icons(map.lands.values()):
        seen.add(checks.unused("spaces", icon, seen))
    return map


def icons(lands: Iterable[pieces.Land]) -> list[str]:
    """The natural wonders, city-states and barbarian icons on these spaces."""
    return [icon for land in lands for kind in _ICONS if (icon := getattr(land, kind))]


def printed_icons(tile: str) -> list[str]:
    """The icons on both sides of a tile."""
    return icons(land for side in "AB" for land in Placement(side, (0, 0), 0).lands(tile))


def _ready_made(players: int) -> ScenarioMap:
    layout = ready_made(players)
    map = ScenarioMap({}, [placement.star(tile) for tile, placement in layout.capitals])
    for tile, placement in layout.core + layout.capitals:
        _add(map, placement.lands(tile))
    _add(map, [fort_land(space, number) for number, space in enumerate(layout.forts, 1)])
    holes = Board(dict.fromkeys(map.lands, Land(""))).holes()
    _add(map, [pieces.Land(space=write_space(hole), terrain="water") for hole in holes])
    return map


def _add(map: ScenarioMap, lands: Sequence[pieces.Land]) -> None:
    map.lands.update((read_space(land.space), land) for land in lands)


def _lay(map: ScenarioMap, field: str, given: ScenarioTile) -> None:
    face = checks.one_of(f"{field}.tile", given.tile, _FACES)
    tile = checks.unused(f"{field}.tile", face[:-1], map.tiles())
    anchor = checks.parse_space(f"{field}.at", given.at)
    placement = Placement(face[-1], anchor, checks.between(f"{field}.rotation", given.rotation, 0, 5))
    if map.lands.keys() & placement.spaces():
        raise checks.no_room(field, Words("civ.part.another_tile", "another tile"))
    _add(map, placement.lands(tile))


def _draw(map: ScenarioMap, field: str, given: ScenarioSpaces) -> None:
    for name, known in _KNOWN.items():
        if value := getattr(given, name):
            checks.one_of(f"{field}.{name}", value, known)
    checks.at_most(f"{field}.tile", given.tile, MAX_TILE_NAME_LENGTH)
    _check_features(field, given)
    radius = checks.between(f"{field}.radius", given.radius, 0, MAX_RADIUS)
    centres = [checks.parse_space(*at) for at in checks.items(f"{field}.at", given.at or [""], MAX_SPACES)]
    spaces: set[Space] = set()
    for centre in set(centres):
        spaces |= within(centre, radius)
        checks.at_most(f"{field}.at", spaces, MAX_SPACES)
    _add(map, [_land(space, given, map.lands.get(space)) for space in sorted(spaces)])


def _check_features(field: str, given: ScenarioSpaces) -> None:
    features = [name for name in _FEATURES if getattr(given, name)]
    if len(features) > 1:
        first = given.resource if features[0] == "resource" else features[0]
        raise checks.no_room(f"{field}.{features[1]}", name_of(first))
    if features and given.terrain == "water":
        raise checks.no_room(f"{field}.{features[0]}", name_of("water"))
    if given.terrain and (fixed := _fixed_terrain(given)):
        checks.one_of(f"{field}.terrain", given.terrain, [fixed])
    if given.terrain == "natural_wonder" and not given.natural_wonder:
        raise checks.missing(f"{field}.natural_wonder")


def _fixed_terrain(given: ScenarioSpaces) -> str | None:
    terrains = {"fort": "forest", "city_state": "grassland", "natural_wonder": "natural_wonder"}
    return next((terrain for feature, terrain in terrains.items() if getattr(given, feature)), None)


def _land(space: Space, given: ScenarioSpaces, under: pieces.Land | None) -> pieces.Land:
    if given.fort or under is None:
        under = pieces.Land(tile="fort {},{}".format(*space) if given.fort else "drawn")
    return pieces.Land(
        space=write_space(space),
        terrain=given.terrain or _fixed_terrain(given) or "grassland",
        tile=given.tile or under.tile,
        capital_tile=given.capital_tile if given.HasField("capital_tile") else under.capital_tile,
        **{name: getattr(given, name) for name in _FEATURES},
    )
