from copy import copy
from dataclasses import replace

import pytest

from roundhouse_proto.rail.v1.events_pb2 import PURPOSE_TRACK, Paid
from roundhouse_rail.layout import Layout
from roundhouse_rail.registry import rail_title
from roundhouse_rail.tiles import opposite
from roundhouse_rail.upgrades import replacements
from tests.support.rail.tables import BEN, lay, position

BOARD = rail_title("1882").board
HEXES = BOARD.hexes
# Every river, from each bank on which a tile can complete the crossing.
BANKS = [
    pytest.param(hex, edge, id=f"{hex.id} after {hex.neighbours[edge]}")
    for hex in HEXES.values()
    for edge in range(6)
    if hex.rivers[edge] and hex.printed.colour in ("white", "yellow") and edge not in hex.printed.edges
]


def first_tile_towards(table, hex, edge):
    """Where no yellow tile can point that way, one is put down to be upgraded."""
    for tile, rotation, face in replacements(BOARD, hex.id, table.state.layout.faces[hex.id]):
        if edge in face.edges:
            return lay(hex.id, f"{tile}/{rotation}")
    table.tiles(**{hex.id: f"{tile}/{rotation}"})
    return first_tile_towards(table, hex, edge)


def test_every_river_is_the_same_from_both_banks():
    rivers = {
        (h.id, h.neighbours[e]): cost for h in HEXES.values() for e, cost in enumerate(h.rivers) if cost
    }

    assert rivers == {(other, one): cost for (one, other), cost in rivers.items()}
    assert (len(rivers), rivers["I11", "K11"], rivers["K3", "L4"]) == (90, 40, 40)


@pytest.mark.parametrize(("hex", "edge"), BANKS)
def test_a_river_is_paid_by_whichever_tile_completes_it(hex, edge):
    # Given a station on the far bank, on a spur that points at the river
    far_bank = hex.neighbours[edge]
    spur = (
        "R1" if hex.printed.label == "OO" else "59"
    )  # The spur must not use the only copy of a tile that the hex needs.
    board = copy(BOARD)
    board.hexes = HEXES | {far_bank: replace(HEXES[far_bank], printed=BOARD.face(spur, opposite(edge)))}
    table = position("3").found("GT", home=False)
    table.state.layout = Layout.of(board, {}, ())
    move = first_tile_towards(table.token("GT", far_bank), hex, edge)
    before = table.state.layout.faces[hex.id].edges

    table.operate("GT").play(move)

    faces = table.state.layout.faces
    met = [e for e in faces[hex.id].edges - before if opposite(e) in faces[hex.neighbours[e]].edges]
    [paid] = [payment.amount for payment in table.events(Paid) if payment.purpose == PURPOSE_TRACK]
    assert edge in met
    assert paid == sum(hex.rivers[e] for e in met) + hex.printed.terrain_cost


def test_pointing_at_a_river_is_free_and_an_upgrade_does_not_pay_it_again():
    table = position("3").found("CPR").operate("CPR", rounds=2)
    table.play(lay("I5", "57/0"))
    assert table.cash["CPR"] == 500
    table.play(lay("G5", "9/0"))
    assert table.cash["CPR"] == 500 - 20 - 40

    table.idle_until(lambda: table.state.operating_round == 2).play(lay("I5", "14/0"))

    assert table.cash["CPR"] == 440


@pytest.mark.parametrize(("owner", "cash"), [(BEN, 620), ("HBR", 20)])
def test_one_tile_may_pay_two_rivers_and_each_earns_the_trestle_bridge_ten(owner, cash):
    table = position().found("GT").token("GT", "L2").tiles(J4="9/1").privates(TB=owner).operate("GT")

    table.play(lay("K3", "57/1"))

    assert (table.cash["GT"], table.cash[owner]) == (420, cash)


def test_the_whole_cost_must_be_at_hand_before_any_bonus():
    table = position().found("GT", cash=39).token("GT", "D6").tiles(D6="57/0").privates(TB="GT")

    assert table.operate("GT").refusal(lay("F6", "9/0")) == "treasury_short"
