"""Our components against the reference data."""

import json

import pytest

from roundhouse_rail import components
from roundhouse_rail.board import HEXES, TILE_COUNTS, tile_face
from roundhouse_rail.stock_market import CELLS
from roundhouse_rail.upgrades import fit_refusal, replacements
from tests.support.paths import SHARED

OPEN_COUNTRY = HEXES["H8"]


@pytest.fixture(scope="module")
def board():
    return json.loads((SHARED / "1882" / "board.json").read_bytes())


def our_face(face):
    paths = {frozenset((f"e{edge}", f"e{to}")) for edge in range(6) for to in face.onward[edge]}
    paths |= {frozenset((f"e{edge}", f"s{stop}")) for stop, edges in enumerate(face.exits) for edge in edges}
    stops = [(s.kind, [s.revenue] * 3 + [s.late_revenue] * 3, s.slots, s.counts) for s in face.stops]
    return face.colour, face.label, stops, paths


def their_face(data):
    stops = [
        (s["kind"], list(s["revenue"].values()), s["slots"], s["counts_for_length"]) for s in data["stops"]
    ]
    return data["colour"], data["label"], stops, set(map(frozenset, data["paths"]))


@pytest.mark.recorded
def test_the_money_and_the_stock_market_are_as_printed(board):
    assert board["bank"] == components.BANK_CASH
    assert {int(n): cash for n, cash in board["starting_cash"].items()} == components.STARTING_CASH
    assert {int(n): limit for n, limit in board["certificate_limit"].items()} == components.CERTIFICATE_LIMIT
    assert {place: (cell.price, cell.zone) for place, cell in CELLS.items()} == {
        (row, column): (cell["price"], cell["zone"])
        for row, cells in enumerate(board["market"])
        for column, cell in enumerate(cells)
    }


@pytest.mark.recorded
def test_the_trains_and_phases_are_as_printed(board):
    assert [train[:5] for train in components.TRAINS.values()] == [
        (t["name"], t["price"], t["max_stops"], t["count"], t["rusted_by"]) for t in board["trains"]
    ]
    assert {t.id: t.trade_in for t in components.TRAINS.values() if t.trade_in} == board["trains"][-1][
        "trade_in"
    ]
    assert [phase[:5] for phase in components.PHASES.values()] == [
        (
            p["name"],
            p["train_limit"],
            tuple(p["tile_colours"]),
            p["operating_rounds"],
            p["corporations_buy_privates"],
        )
        for p in board["phases"]
    ]


@pytest.mark.recorded
def test_the_privates_and_corporations_are_as_printed(board):
    assert [
        (*p[:6], [p.lowest_price, p.highest_price] if p.for_corporations else None)
        for p in components.PRIVATES.values()
    ] == [
        tuple(
            p[key]
            for key in (
                "sym",
                "name",
                "value",
                "income",
                "blocks_hex",
                "closes_in_phase",
                "corporation_price",
            )
        )
        for p in board["privates"]
    ]
    assert list(components.CORPORATIONS.values()) == [
        (c["sym"], c["name"], c["home"], tuple(c["token_costs"]), c["neutral_tokens"])
        for c in board["corporations"]
    ]


@pytest.mark.recorded
def test_the_tiles_and_what_may_replace_them_are_as_printed(board):
    assert {tile: data["count"] for tile, data in board["tiles"].items()} == TILE_COUNTS
    for tile, data in board["tiles"].items():
        old = tile_face(tile, 0)
        fitting = {
            (new, turn)
            for new in TILE_COUNTS
            for turn in range(6)
            if not fit_refusal(OPEN_COUNTRY, old, tile_face(new, turn))
        }
        assert our_face(old) == their_face(data), tile
        assert fitting == {(new, turn) for new, turns in data["upgrades"].items() for turn in turns}, tile


@pytest.mark.recorded
def test_the_map_is_as_printed(board):
    assert set(HEXES) == set(board["hexes"])
    for id, data in board["hexes"].items():
        hex = HEXES[id]
        assert our_face(hex.printed) == their_face(data), id
        assert (list(hex.neighbours), sorted(hex.open_edges)) == (data["neighbours"], data["open_edges"]), id
        assert {str(edge): cost for edge, cost in enumerate(hex.rivers) if cost} == data["rivers"], id
        assert (hex.terrain_cost, hex.nwr) == (data["terrain_cost"], data["nwr"]), id
        assert hex.name == (data["name"] or "").removesuffix(" (HB +100)"), id
        # The reference lists a tile even where the edges of the map leave it no rotation.
        fitting = {tile for tile, _, _ in replacements(OPEN_COUNTRY.id, hex.printed)}
        assert fitting == set(data["upgrades"]), id
