"""Where tokens go on an upgrade: the rules, the bot and the published components must agree."""

import pytest

from roundhouse.bots.rail.network import with_tile
from roundhouse_map.rules.track import lay_events
from roundhouse_operations.rules.components_message import components
from roundhouse_rail.board import HEXES, tile_face
from roundhouse_rail.upgrades import cities_after_upgrade, replacements
from tests.support.rail.tables import lay, position

TWO_CITY_HEXES = [id for id, hex in HEXES.items() if hex.printed.label in ("OO", "R")]


def upgrades(hex, old_lay, old):
    """Every upgrade that can follow, as the old lay and tile and the new lay and tile."""
    for tile, rotation, new in replacements(hex, old):
        yield old_lay, old, f"{tile}/{rotation}", new
        yield from upgrades(hex, f"{tile}/{rotation}", new)


def test_tokens_come_off_a_printed_oo_hex_since_it_has_no_track_to_follow():
    printed = next(hex.printed for hex in HEXES.values() if hex.printed.label == "OO")
    assert cities_after_upgrade(printed, tile_face("59", 0)) is None


@pytest.mark.parametrize("hex", TWO_CITY_HEXES)
def test_a_token_follows_its_track_for_the_rules_the_bot_and_clients(hex):
    [shown] = [each for each in components().hexes if each.id == hex]
    published = {(move.from_lay, move.to_lay): move.cities for move in shown.token_moves}
    assert published
    for old_lay, old, new_lay, new in set(upgrades(hex, "", HEXES[hex].printed)):
        for city in (city for city, exits in enumerate(old.exits) if exits):
            table = position().found("GT").operate("GT").token("CPR", hex, city)
            table.tiles(**{hex: old_lay} if old_lay else {})
            move = lay(hex, new_lay)

            [laid] = lay_events(table.state, move, new)

            [token] = laid.tokens
            assert set(old.exits[city]) <= set(new.exits[token.city])
            assert published.get((old_lay, new_lay), (0, 1))[city] == token.city
            assert (
                with_tile(table.state.layout, hex, move.tile, move.rotation).token("CPR", hex).city
                == token.city
            )
