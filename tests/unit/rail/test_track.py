import pytest

from roundhouse_proto.rail.v1.moves_pb2 import LayTile, PlaceToken
from tests.support.rail.tables import ANNA, BEN, DONE_BUILDING, lay, position


def test_a_turn_lays_two_yellow_tiles_and_the_second_costs_twenty():
    table = position().found("GT").operate("GT")

    table.play(lay("L8", "57/0"), lay("J8", "57/0"))

    assert table.cash["GT"] == 480
    assert table.refusal(lay("H8", "9/0")) == "track_over"


def test_an_upgrade_is_the_turns_only_tile():
    upgraded = position("3").found("GT").line("L8 J8").operate("GT").play(lay("L8", "14/0"))
    extended = position("3").found("GT").line("L8 J8").operate("GT").play(lay("H8", "9/0"))

    assert upgraded.refusal(lay("H8", "9/0")) == "track_over"
    assert extended.refusal(lay("L8", "14/0")) == "second_tile_upgrade"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (lay("Z9", "9/0"), "unknown_hex"),
        (lay("H8", "5/0"), "unknown_tile"),
        (lay("H8", "9/6"), "bad_rotation"),
        (lay("N8", "9/0"), "hex_final"),
        (lay("I13", "9/0"), "hex_final"),
        (lay("B6", "9/0"), "hex_final"),
        (lay("H8", "23/0"), "wrong_colour"),
        (lay("J8", "63/0"), "wrong_colour"),
        (lay("J8", "59/0"), "wrong_label"),
        (lay("J10", "14/0"), "wrong_label"),
        (lay("H8", "57/0"), "wrong_stops"),
        (lay("M9", "7/0"), "track_off_map"),
        (lay("J8", "14/1"), "track_lost"),
        (lay("H8", "9/1"), "tile_not_connected"),
        (lay("E11", "9/0"), "tile_not_connected"),
    ],
)
def test_a_tile_that_does_not_fit_is_refused(move, code):
    table = position("5").found("GT").line("L8 J8").operate("GT")

    assert table.refusal(move) == code


@pytest.mark.parametrize(("phase", "old", "new"), [("2", "57/0", "14/0"), ("4", "14/0", "63/0")])
def test_a_colour_waits_for_its_phase(phase, old, new):
    table = position(phase).found("GT").tiles(L8=old).operate("GT")

    assert table.refusal(lay("L8", new)) == "colour_not_yet"


def test_the_supply_runs_out_and_a_replaced_tile_returns_to_it():
    table = position("3").found("GT").found("HBR").tiles(L8="57/0", G3="57/0", G7="57/0", J12="57/0")
    table.operate("HBR")
    assert table.refusal(lay("G11", "57/0")) == "no_copy_left"

    table.idle_until(lambda: table.state.operating == "GT").play(lay("L8", "14/0"))
    table.idle_until(lambda: table.state.operating == "HBR").play(lay("G11", "57/0"))

    assert table.state.tiles["G11"] == ("57", 0)


def test_a_town_is_never_upgraded():
    table = position("5").found("GT").line("L8 K9").operate("GT")

    assert "K9" not in {move.hex for move in table.listed(LayTile)}
    assert table.refusal(lay("K9", "14/1")) == "wrong_stops"


def test_the_mountain_costs_forty():
    table = position().found("GT").token("GT", "L2").operate("GT")

    table.play(lay("M3", "58/2"))

    assert table.cash["GT"] == 460


@pytest.mark.parametrize(
    ("private", "station", "move"),
    [("HB", "C11", lay("C11", "57/0")), ("TB", "G9", lay("G9", "57/0")), ("SC", "G3", lay("H4", "9/2"))],
)
def test_a_private_blocks_its_hex_only_while_a_player_owns_it(private, station, move):
    def owned_by(owner):
        table = position("3").found("GT").found("CPR", {BEN: 6}).token("GT", station).tiles(G3="57/2")
        return table.privates(**{private: owner}).operate("GT")

    assert owned_by(ANNA).refusal(move) == "hex_blocked"
    assert move.hex in owned_by("CPR").play(move).state.tiles


@pytest.mark.parametrize(("owner", "reached"), [("CPR", False), ("neutral", True), ("GT", True)])
def test_track_is_not_reached_through_a_city_full_of_rivals(owner, reached):
    table = position().found("GT").line("L8 J8").token(owner, "J8").operate("GT")

    assert (lay("H8", "9/0") in table.listed(LayTile)) == reached


def test_a_train_may_not_reverse_at_a_junction_to_reach_a_hex():
    # From the south, H8's two tracks both leave northwards. The branch to I7 lies behind the train.
    table = position("3").found("GT").line("L8 J8").tiles(H8="23/3").operate("GT")

    assert {"F8", "I7"} & {move.hex for move in table.listed(LayTile)} == {"F8"}


def test_a_train_may_not_turn_round_on_a_loop_to_reach_a_hex():
    # K7 joins J6 to both L8 and M7. Beyond it a loop by I5 and H6 leads back to the side that GT came by.
    table = position("3").found("GT").tiles(L8="57/2", K7="23/2", J6="23/5", I5="15/4", H6="7/0")

    hexes = {move.hex for move in table.operate("GT").listed(LayTile)}

    assert "H6" in hexes
    assert "M7" not in hexes


@pytest.mark.parametrize("hex", ["E5", "M11"])
@pytest.mark.parametrize("city", [0, 1])
def test_tile_59_lifts_both_tokens_and_its_layer_places_them_either_way_round_for_free(hex, city):
    table = position("3").found("CPR").found("SC", {BEN: 6}).token("CPR", hex, 0).token("SC", hex, 1)
    table.operate("CPR").play(lay(hex, "59/3"))
    assert (table.tokens_on(hex), table.seat) == ({}, ANNA)
    assert table.refusal(DONE_BUILDING) == "token_first"
    assert table.refusal(PlaceToken(hex="G7")) == "wrong_destination"

    table.play(PlaceToken(hex=hex, city=city), PlaceToken(hex=hex, city=1 - city))

    assert table.tokens_on(hex) == {"CPR": city, "SC": 1 - city}
    assert (table.cash["CPR"], table["CPR"].stations_left) == (500, (100, 100))


@pytest.mark.parametrize(("rotation", "cities"), [(1, {"QLL": 0, "GT": 1}), (4, {"QLL": 1, "GT": 0})])
def test_tokens_follow_their_citys_track_through_an_upgrade(rotation, cities):
    table = position("3").found("QLL").token("GT", "J10", 1).operate("QLL")

    table.play(lay("J10", f"R1/{rotation}"))

    assert table.tokens_on("J10") == cities


def test_the_two_cities_of_r1_merge_on_r2():
    table = position("5").tiles(J10="R1/1").found("QLL").token("GT", "J10", 1).operate("QLL")

    table.play(lay("J10", "R2/1"))

    assert [token[:4] for token in table.state.tokens] == [("QLL", "J10", 0, 0), ("GT", "J10", 0, 1)]
