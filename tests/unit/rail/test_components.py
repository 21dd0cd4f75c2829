"""Our components against the reference data."""

import json
from dataclasses import replace

import pytest

from roundhouse_rail.registry import rail_title
from roundhouse_rail.upgrades import fit_refusal
from roundhouse_t1882.rebellion import AREA
from tests.support.paths import SHARED
from tests.support.recorded.games import TITLES

pytestmark = pytest.mark.recorded


@pytest.fixture(scope="module", params=TITLES)
def spec(request):
    return rail_title(request.param)


@pytest.fixture
def printed(spec):
    return json.loads((SHARED / spec.id / "board.json").read_bytes())


def our_face(face):
    paths = {frozenset((f"e{edge}", f"e{to}")) for edge in range(6) for to in face.onward[edge]}
    paths |= {frozenset((f"e{edge}", f"s{stop}")) for stop, edges in enumerate(face.exits) for edge in edges}
    stops = [
        (s.kind, [s.revenue] * 3 + [s.late_revenue] * 3, s.slots, s.counts, s.diesel_revenue)
        for s in face.stops
    ]
    return face.colour, face.label, stops, paths, face.terrain_cost


def their_face(data):
    stops = [
        (s["kind"], list(s["revenue"].values()), s["slots"], s["counts_for_length"], s.get("diesel_revenue"))
        for s in data["stops"]
    ]
    return (
        data["colour"],
        data["label"],
        stops,
        set(map(frozenset, data["paths"])),
        data.get("terrain_cost", 0),
    )


def fitting(board, old):
    """What may replace a face in open country. The reference lists a tile even where the map has no room."""
    anywhere = replace(next(iter(board.hexes.values())), open_edges=frozenset(range(6)))
    return {
        (new, turn)
        for new in board.tile_counts.keys() - board.special_tiles
        for turn in range(6)
        if not fit_refusal(anywhere, old, board.face(new, turn))
    }


def test_the_money_and_the_stock_market_are_as_printed(spec, printed):
    assert printed["bank"] == spec.bank
    assert {int(n): cash for n, cash in printed["starting_cash"].items()} == spec.starting_cash
    assert {int(n): limit for n, limit in printed["certificate_limit"].items()} == spec.certificate_limit
    assert {place: (cell.price, cell.zone) for place, cell in spec.board.market.cells.items()} == {
        (row, column): (cell["price"], cell["zone"])
        for row, cells in enumerate(printed["market"])
        for column, cell in enumerate(cells)
        if cell
    }
    for limit in "float_percent", "holding_limit_percent", "pool_limit_percent":
        assert getattr(spec, limit) == printed["constants"][limit]


def test_the_trains_and_phases_are_as_printed(spec, printed):
    assert [train[:5] for train in spec.trains.values()] == [
        (t["name"], t["price"], t["max_stops"], t["count"], t["rusted_by"]) for t in printed["trains"]
    ]
    diesel = printed["trains"][-1]
    assert {t.id: t.trade_in for t in spec.trains.values() if t.trade_in} == diesel["trade_in"]
    assert spec.last_train.on_sale_from == diesel["on_sale_from_phase"]
    assert [phase[:5] for phase in spec.phases.values()] == [
        (
            p["name"],
            p["train_limit"],
            tuple(p["tile_colours"]),
            p["operating_rounds"],
            p["corporations_buy_privates"],
        )
        for p in printed["phases"]
    ]


def test_the_privates_and_corporations_are_as_printed(spec, printed):
    assert [
        (
            p.id,
            p.name.replace("St. ", "St."),
            *p[2:4],
            p.closes_in,
            [p.lowest_price, p.highest_price] if p.for_sale else None,
            list(p.blocks),
        )
        for p in spec.privates.values()
    ] == [
        (
            *(p[key] for key in ("sym", "name", "value", "income", "closes_in_phase", "corporation_price")),
            p.get("blocks_hexes") or [hex for hex in [p.get("blocks_hex")] if hex],
        )
        for p in printed["privates"]
    ]
    assert [(c.id, c.name, c.home, c.station_prices, len(c.markers)) for c in spec.corporations.values()] == [
        (c["sym"], c["name"], c["home"], tuple(c["token_costs"]), c["neutral_tokens"])
        for c in printed["corporations"]
    ]


def test_the_tiles_and_what_may_replace_them_are_as_printed(spec, printed):
    board = spec.board
    assert {tile: data["count"] for tile, data in printed["tiles"].items()} == board.tile_counts
    for tile, data in printed["tiles"].items():
        old = board.face(tile, 0)
        assert our_face(old) == their_face(data), tile
        assert fitting(board, old) == {(new, n) for new, turns in data["upgrades"].items() for n in turns}, (
            tile
        )


def test_the_map_is_as_printed(spec, printed):
    board = spec.board
    assert set(board.hexes) == set(printed["hexes"])
    for id, data in printed["hexes"].items():
        hex = board.hexes[id]
        assert our_face(hex.printed) == their_face(data), id
        assert (list(hex.neighbours), sorted(hex.open_edges)) == (data["neighbours"], data["open_edges"]), id
        assert {str(edge): cost for edge, cost in enumerate(hex.rivers) if cost} == data["rivers"], id
        assert (spec.id == "1882" and id in AREA) == data.get("nwr", False), id
        assert list(hex.terrain) == data.get("terrain", ["mountain"] * (id == "M3")), id
        assert hex.export_id == data["export_tile_id"] or id not in board.city_hexes, id
        assert hex.name == (data["name"] or "").removesuffix(" (HB +100)"), id
        assert {tile for tile, _ in fitting(board, hex.printed)} == set(
            data["upgrades"]
        ) - board.special_tiles, id
