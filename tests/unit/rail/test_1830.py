"""The rules in which 1830 differs from 1882, but for the privates' powers and the pool of trains."""

from functools import partial

import pytest

from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.state import Step
from tests.support.rail import tables
from tests.support.rail.tables import ANNA, BEN, CLEO, DONE_BUILDING, PASS, buy, lay, run, sell, train

position = partial(tables.position, title="1830")
ACCEPT, DECLINE = moves.AnswerOffer(accept=True), moves.AnswerOffer(accept=False)
BROWN_CELL = (6, 1)


def offer(private, price):
    return moves.OfferForPrivate(private=private, price=price)


def station(hex, city=0):
    return moves.PlaceToken(hex=hex, city=city)


def auctioned(*privates):
    table = tables.auction(title="1830")
    return table.play(*(moves.Bid(private=id, price=table.spec.privates[id].value) for id in privates))


def test_ca_brings_a_share_of_prr_and_bo_the_presidency_of_b_and_o():
    table = auctioned("SV", "CS", "DH", "MH", "CA", "BO")
    assert table["PRR"].holdings == (0, 1, 0)
    assert table.refusal(PASS) == table.refusal(moves.Found(corporation="PRR", par=100)) == "par_first"

    table.play(moves.Found(corporation="B&O", par=90))

    assert (table["B&O"].holdings, table["B&O"].par, table.cash[CLEO]) == ((0, 0, 2), 90, 800 - 70 - 220)
    assert (table.step, table.seat) == ("stock", ANNA)


@pytest.mark.parametrize("bought", [train("2", 80), train("2", 1, seller="PRR")])
def test_bo_closes_when_b_and_o_buys_any_train(bought):
    table = position().found("B&O").found("PRR", trains="2").privates(BO=BEN, SV=BEN)

    table.operate("B&O", Step.TRAINS).play(bought)

    assert table.state.privates == {"SV": BEN}


def test_a_private_is_the_purchase_of_a_stock_turn_once_its_owner_agrees():
    table = position().found("NYC", {CLEO: 2}).privates(CA=BEN, SV=BEN).stock_round()

    table.play(offer("CA", 1))
    assert (table.step, table.seat, table.state.privates["CA"]) == ("offer", BEN, BEN)
    assert table.refusal(ACCEPT, seat=ANNA) == table.refusal(ACCEPT, seat=CLEO) == "out_of_turn"
    table.play(ACCEPT)

    assert (table.state.privates["CA"], table.cash[ANNA], table.cash[BEN]) == (ANNA, 799, 801)
    assert table["PRR"].holdings == (0, 0, 0)
    assert (table.seat, table.state.priority) == (BEN, BEN)


def test_nothing_else_is_bought_in_the_turn_of_a_private_but_shares_may_be_sold():
    def table():
        return position().found("NYC", {ANNA: 3}).privates(CA=BEN, SV=BEN).stock_round()

    assert table().play(buy("NYC")).refusal(offer("SV", 5)) == "one_purchase"
    bought = table().play(offer("CA", 5), ACCEPT)
    assert bought.refusal(buy("NYC")) == bought.refusal(offer("SV", 5)) == "one_purchase"
    assert bought.play(sell("NYC", 1))["NYC"].pool == 1


def test_a_declined_offer_costs_nothing_and_only_a_higher_one_may_follow():
    table = position().privates(CA=BEN).stock_round().play(offer("CA", 50), DECLINE)

    assert (table.seat, table.state.privates["CA"], table.cash[ANNA]) == (ANNA, BEN, 800)
    assert table.refusal(offer("CA", 50)) == "offer_not_higher"
    table.play(offer("CA", 51), DECLINE, offer("CA", 52), DECLINE)
    assert table.refusal(offer("CA", 53)) == "offers_used_up"
    assert table.play(moves.Found(corporation="NYC", par=67))["NYC"].president == ANNA


@pytest.mark.parametrize(
    ("round", "move", "code"),
    [
        (1, offer("CA", 5), "private_trade_too_early"),
        (2, offer("CA", 0), "private_for_nothing"),
        (2, offer("CA", 801), "cannot_pay"),
        (2, offer("BO", 5), "private_never_sold"),
        (2, offer("SV", 5), "private_not_with_rival"),
        (2, offer("CS", 5), "private_not_with_rival"),
        (2, offer("DH", 5), "private_not_with_rival"),
    ],
)
def test_what_a_player_may_not_offer(round, move, code):
    table = position().found("B&O").privates(CA=BEN, BO=BEN, SV=ANNA, CS="B&O")

    assert table.stock_round(round).refusal(move) == code


def test_a_player_at_the_certificate_limit_buys_no_private():
    table = position(players=6).found("PRR").found("NYC").privates(SV=ANNA, CA=BEN)

    assert table.stock_round().refusal(offer("CA", 5)) == "certificate_limit"


@pytest.mark.parametrize(("cash", "asked"), [(1, ANNA), (0, BEN)])
def test_a_player_who_could_offer_a_dollar_is_not_skipped(cash, asked):
    assert position().privates(CA=BEN).set_cash({ANNA: cash}).stock_round().seat == asked


def test_several_brown_shares_all_come_from_the_pool():
    def table():
        return position().found("PRR", {BEN: 4, ANNA: 1}, pool=3, cell=BROWN_CELL).stock_round()

    from_pool = table().play(buy("PRR", True), buy("PRR", True))
    assert from_pool["PRR"].holdings[ANNA] == 3
    assert from_pool.refusal(buy("PRR")) == "brown_from_pool"
    from_ipo = table().play(buy("PRR"))
    assert from_ipo.refusal(buy("PRR")) == from_ipo.refusal(buy("PRR", True)) == "brown_from_pool"


def test_an_option_lets_several_brown_shares_come_from_the_ipo():
    table = position(optional_rules=["multiple_brown_from_ipo"])
    table.found("PRR", {BEN: 4}, pool=3, cell=BROWN_CELL).stock_round()

    table.play(buy("PRR"), buy("PRR", True), buy("PRR"))

    assert (table["PRR"].holdings[ANNA], table.cash[ANNA]) == (3, 800 - 100 - 27 - 100)


@pytest.mark.parametrize(("rules", "sixes"), [([], 2), (["optional_6_train"], 3)])
def test_an_option_adds_a_third_six_train(rules, sixes):
    depot = position(optional_rules=rules).view().depot

    assert [stack.left for stack in depot[:5]] == [6, 5, 4, 3, sixes]


def test_a_price_stops_at_the_ragged_edge_of_the_market():
    sold = position().found("PRR", cell=(6, 0)).stock_round().play(sell("PRR", 3))
    withheld = position().found("PRR", cell=(8, 1)).operate("PRR", Step.RUN)
    cornered = position().found("PRR", cell=(8, 2)).operate("PRR", Step.RUN)

    assert [table["PRR"].cell[:2] for table in (sold, withheld, cornered)] == [(7, 0), (8, 1), (8, 1)]


def test_the_top_of_the_market_does_not_end_the_game():
    table = position().found("B&M", cell=(0, 17), trains="2").operate("B&M", Step.RUN)

    table.play(run("2 E23 F24"), moves.DeclareDividend(pay_out=True)).idle_until(
        lambda: table.step == "stock"
    )

    assert (table["B&M"].price, table.state.end) == (350, None)


def test_a_turn_has_one_tile():
    table = position().found("PRR").operate("PRR").play(lay("H10", "57/1"))

    assert (table.step, table.refusal(lay("H14", "9/1"))) == ("token", "one_tile_a_turn")


def test_track_may_not_cross_an_impassable_side():
    table = position().found("C&O").token("C&O", "B16").operate("C&O")

    assert table.refusal(lay("B16", "57/2")) == "track_off_map"
    assert table.play(lay("B16", "57/1")).state.tiles["B16"] == ("57", 1)


def test_a_label_takes_only_its_own_tiles():
    table = position("3").found("B&O").operate("B&O")

    assert table.refusal(lay("I15", "14/0")) == table.refusal(lay("I15", "59/0")) == "wrong_label"
    assert {move.tile for move in table.listed(moves.LayTile) if move.hex == "I15"} == {"53"}


def test_terrain_is_paid_by_the_first_tile_only_even_if_that_is_an_upgrade():
    first = position("5").found("NYNH").operate("NYNH").play(lay("G19", "54/0"))
    second = position("5").found("NYNH").tiles(G19="54/0").operate("NYNH").play(lay("G19", "62/0"))
    poor = position("5").found("NYNH", cash=79).operate("NYNH")

    assert (first.cash["NYNH"], second.cash["NYNH"]) == (420, 500)
    assert poor.refusal(lay("G19", "54/0")) == "treasury_short"


@pytest.mark.parametrize("tile", [{}, {"G19": "54/0"}, {"G19": "62/0"}])
def test_nynh_starts_in_the_city_of_new_york_that_faces_north(tile):
    table = position("5").found("NYNH", home=False).tiles(**tile).operate("NYNH")

    assert table.step == "track"
    assert 3 in table.state.layout.faces["G19"].exits[table.tokens_on("G19")["NYNH"]]


def test_only_the_city_of_nynh_is_reserved_in_new_york():
    table = position().found("NYC").token("NYC", "H18").tiles(H18="59/3", F20="56/0", E19="57/2")

    table.operate("NYC", Step.TOKEN)

    assert table.refusal(station("G19", 0)) == "slot_reserved"
    assert table.play(station("G19", 1)).tokens_on("G19") == {"NYC": 1}


def test_another_corporation_may_upgrade_the_home_of_erie_but_place_no_station_there():
    table = position("3").found("NYC").token("NYC", "D14").tiles(E13="8/1")
    table.line("D14 D16 E15 F16").operate("NYC")

    table.play(lay("E11", "59/4"))

    assert (table.state.tiles["E11"], table.step) == (("59", 4), "token")
    assert table.refusal(station("E11", 0)) == "hex_reserved"


def test_erie_chooses_its_city_if_its_home_has_track():
    table = position("3").found("ERIE", home=False).tiles(E11="59/4").operate("ERIE")

    assert table.listed(moves.PlaceToken) == [station("E11", 0), station("E11", 1)]
    assert table.refusal(DONE_BUILDING) == "token_first"
    assert table.refusal(station("E19")) == "wrong_home"
    assert table.play(station("E11", 1)).step == "track"
    assert (table.tokens_on("E11"), table.cash["ERIE"]) == ({"ERIE": 1}, 500)


def test_on_a_bare_home_erie_is_placed_at_once_and_chooses_when_the_tile_comes():
    table = position("3").found("ERIE", home=False).operate("ERIE")
    assert (table.step, table.tokens_on("E11")) == ("track", {"ERIE": 0})

    table.play(lay("E11", "59/4"))
    assert (table.step, table.tokens_on("E11")) == ("put_back", {})

    assert table.play(station("E11", 1)).tokens_on("E11") == {"ERIE": 1}


def test_the_other_city_is_free_once_erie_has_its_home():
    table = position("3").found("NYC").token("NYC", "D14").tiles(E13="8/1", E11="59/4")
    table.found("ERIE", home=False).token("ERIE", "E11", 1).operate("NYC", Step.TOKEN)

    assert table.play(station("E11", 0)).tokens_on("E11") == {"ERIE": 1, "NYC": 0}


@pytest.mark.parametrize(
    ("city", "tiles", "route"),
    [
        ("B10", {"B10": "15/2"}, "A9 B10 A11"),
        ("H4", {"H4": "15/5", "I3": "8/1", "I5": "8/0", "J4": "8/1"}, "I1 I3 H4 I5 J4 J2"),
    ],
)
def test_two_hexes_of_one_area_are_one_stop(city, tiles, route):
    table = position("3").found("NYC", trains="3").tiles(**tiles).token("NYC", city).operate("NYC", Step.RUN)

    assert table.refusal(run(f"3 {route}")) == "stop_twice"
    assert table.play(run(f"3 {route[: route.index(city)]}{city}"))["NYC"].revenue == 60


def past_altoona(corporation, trains):
    table = position().found("PRR", trains=trains).found("NYC", trains=trains).token("NYC", "H10")
    return table.line("H10 H12 H14 H16").operate(corporation, Step.RUN)


def by_bypass(train, hexes="H10 H12 H14 H16"):
    return moves.RunTrains(routes=[Route(train=train, hexes=hexes.split(), bypassed=["H12"])])


def test_the_bypass_of_altoona_is_no_stop_earns_nothing_and_is_never_blocked():
    table = past_altoona("NYC", "2 3")

    assert table.refusal(run("3 H10 H12 H14 H16")) == "through_blocked_city"
    assert table.refusal(by_bypass("2", "H10 H12")) == "no_bypass"
    assert table.play(by_bypass("2"))["NYC"].revenue == 40


def test_the_bypass_passes_the_station_of_prr_by():
    table = past_altoona("PRR", "3")

    assert table.refusal(by_bypass("3")) == "no_station_on_route"
    assert table.play(run("3 H10 H12 H14 H16"))["PRR"].revenue == 50


def test_the_city_and_the_bypass_share_their_sides():
    table, both = past_altoona("NYC", "2 3"), by_bypass("3")
    both.MergeFrom(run("2 H10 H12"))

    assert table.refusal(both) == "track_reused"


@pytest.mark.parametrize("phase", "234")
def test_corporations_buy_privates_in_phases_three_and_four(phase):
    table = position(phase).found("PRR").privates(SV=ANNA).operate("PRR")

    assert table.is_listed(moves.BuyPrivate(private="SV", price=10)) == (phase != "2")
