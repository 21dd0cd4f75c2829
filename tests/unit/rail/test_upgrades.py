"""Where tokens go on an upgrade: the rules, the bot and the published components must agree."""

from functools import cache

import pytest

from roundhouse.bots.rail.network import with_tile
from roundhouse_map.rules.tile_laying import with_tokens
from roundhouse_operations.rules.components_message import components
from roundhouse_proto.rail.v1.events_pb2 import TileLaid
from roundhouse_rail.registry import rail_title
from roundhouse_rail.upgrades import cities_after_upgrade, replacements
from tests.support.rail.tables import lay, position

TWO_CITY_HEXES = [
    (title, id)
    for title in ("1882", "1830")
    for id, hex in rail_title(title).board.hexes.items()
    if hex.printed.label in ("OO", "R", "NY")
]
published_components = cache(components)


def upgrades(board, hex, old_lay, old):
    """Every upgrade that can follow, as the old lay and tile and the new lay and tile."""
    for tile, rotation, new in replacements(board, hex, old):
        yield old_lay, old, f"{tile}/{rotation}", new
        yield from upgrades(board, hex, f"{tile}/{rotation}", new)


def test_tokens_come_off_a_printed_oo_hex_since_it_has_no_track_to_follow():
    board = rail_title("1882").board
    printed = next(hex.printed for hex in board.hexes.values() if hex.printed.label == "OO")
    assert cities_after_upgrade(printed, board.face("59", 0)) is None


@pytest.mark.parametrize(("title", "hex"), TWO_CITY_HEXES)
def test_a_token_follows_its_track_for_the_rules_the_bot_and_clients(title, hex):
    spec = rail_title(title)
    board = spec.board
    [shown] = [each for each in published_components(spec).hexes if each.id == hex]
    published = {(move.from_lay, move.to_lay): move.cities for move in shown.token_moves}
    assert published or board.hexes[hex].printed.label == "NY"
    for old_lay, old, new_lay, new in set(upgrades(board, hex, "", board.hexes[hex].printed)):
        for city in (city for city, exits in enumerate(old.exits) if exits):
            table = position(title=title).token("CPR", hex, city)
            table.tiles(**{hex: old_lay} if old_lay else {})
            move = lay(hex, new_lay)

            [laid] = with_tokens(table.state, TileLaid(hex=hex, tile=move.tile, rotation=move.rotation))

            [token] = laid.tokens
            assert set(old.exits[city]) <= set(new.exits[token.city])
            assert published.get((old_lay, new_lay), (0, 1))[city] == token.city
            assert (
                with_tile(table.state.layout, hex, move.tile, move.rotation).token("CPR", hex).city
                == token.city
            )
