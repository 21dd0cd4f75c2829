"""What is face down in a scenario: the tile stack, the wonder decks and the coming dice."""

from roundhouse_civilization.rules.board import CAPITAL_TILES, TILES
from roundhouse_civilization.rules.components import WONDER_TYPES, WONDERS
from roundhouse_civilization.rules.scenario import checks
from roundhouse_civilization.rules.scenario.map import ScenarioMap, icons, printed_icons
from roundhouse_civilization.rules.setup import shuffled, wonder_decks
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario

MAX_DICE = 1000


def dice(scenario: Scenario) -> list[int]:
    return [checks.between(field, die, 1, 6) for field, die in checks.items("dice", scenario.dice, MAX_DICE)]


def stack(scenario: Scenario, map: ScenarioMap, seed: bytes) -> list[str]:
    """The tile stack from top to bottom, without tiles that would repeat an icon already on the map."""
    laid, taken = map.tiles(), {*icons(map.lands.values()), *scenario.barbarians}
    spare = [
        t for t in TILES if t not in laid and t not in CAPITAL_TILES and taken.isdisjoint(printed_icons(t))
    ]
    coming = checks.distinct("coming_tiles", scenario.coming_tiles, spare, len(TILES))
    order = coming + [tile for tile in shuffled(spare, seed, "tile") if tile not in coming]
    if scenario.HasField("stack_size"):
        order = order[: checks.between("stack_size", scenario.stack_size, len(coming), len(order))]
    return order[::-1]


def wonders(scenario: Scenario, seed: bytes) -> list[str]:
    """The wonders of one type form its deck, top first, including the face-up card."""
    unbuilt = [id for id in WONDERS if id not in scenario.wonders]
    offered = checks.distinct("on_offer", scenario.on_offer, unbuilt, len(WONDER_TYPES))
    types: set[str] = set()
    for field, id in checks.items("on_offer", offered, len(WONDER_TYPES)):
        types.add(checks.unused(field, WONDERS[id].type, types))
    hidden = [id for id in unbuilt if id not in offered]
    coming = checks.distinct("coming_wonders", scenario.coming_wonders, hidden)
    named = {WONDERS[id].type for id in coming}
    return (
        offered + coming + [id for id in wonder_decks(seed) if id in hidden and WONDERS[id].type not in named]
    )
