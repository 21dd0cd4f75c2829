"""The powers of the privates of 1830 and 1889, some of which are used out of turn."""

from functools import partial

import pytest

from roundhouse_market.rules.programmes.orders import next_move
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.programmes_pb2 import Orders
from roundhouse_rail.state import Step
from tests.support.rail.tables import (
    ANNA,
    BEN,
    CLEO,
    DONE_BUILDING,
    PASS,
    auction,
    buy,
    exchange,
    lay,
    position,
    power,
    run,
    sell,
    train,
)

in_1830, in_1889 = partial(position, title="1830"), partial(position, title="1889")
CS, DH, PORT = power("CS", "B20", "4/1"), power("DH", "F16", "57/1"), power("MF", "G10", "437/0")
SCRANTON = moves.PlaceToken(hex="F16")
ACCEPT = moves.AnswerOffer(accept=True)


def buy_private(private, price):
    return moves.BuyPrivate(private=private, price=price)


@pytest.mark.parametrize(
    ("title", "private", "hexes"),
    [
        ("1830", "SV", "G15"),
        ("1830", "CS", "B20"),
        ("1830", "DH", "F16"),
        ("1830", "MH", "D18"),
        ("1830", "CA", "H18"),
        ("1830", "BO", "I13 I15"),
        ("1889", "TR", "K4"),
        ("1889", "ER", "C4"),
    ],
)
def test_a_private_blocks_its_hexes_while_a_player_owns_it(title, private, hexes):
    table = position(title=title).privates(**{private: BEN})
    assert list(table.view().blocked_hexes) == hexes.split()

    assert not table.privates(**{private: next(iter(table.spec.corporations))}).view().blocked_hexes


def test_the_private_tr_is_not_the_corporation_tr():
    table = in_1889("3").found("KO").found("TR").privates(TR=ANNA).operate("KO")
    assert table.refusal(lay("K4", "440/0")) == "hex_blocked"

    table.play(buy_private("TR", 40), lay("K4", "440/0"))

    assert (table.cash["KO"], table.cash["TR"], table.state.privates) == (460, 500, {"TR": "KO"})


def boston(**privates):
    return in_1830("3").found("B&M", trains="2").found("PRR", {BEN: 6}, cell=(1, 6)).privates(**privates)


@pytest.mark.parametrize("step", [Step.TRACK, Step.RUN, Step.TRAINS, Step.PRIVATES])
def test_cs_lays_a_free_tile_at_any_point_of_the_turn_once_and_stays_open(step):
    table = boston(CS="B&M", SV=BEN).operate("B&M", step).play(CS)

    assert (table.state.tiles["B20"], table.cash["B&M"], table.step) == (("4", 1), 500, step)
    assert (table.refusal(CS), table.state.privates["CS"]) == ("power_used", "B&M")


def test_cs_comes_on_top_of_the_turns_tile():
    assert len(boston(CS="B&M").operate("B&M").play(CS, lay("E23", "53/1")).state.tiles) == 2
    assert len(boston(CS="B&M").operate("B&M").play(lay("E23", "53/1"), CS).state.tiles) == 2


def test_cs_may_come_between_the_run_and_the_dividend():
    table = boston(CS="B&M").operate("B&M", Step.RUN).play(run("2 E23 F24"), CS)

    assert table.step == "dividend"


@pytest.mark.parametrize("rival", [ANNA, BEN])
def test_cs_may_be_used_while_another_corporation_discards(rival):
    table = boston(CS="B&M").found("NYC", {rival: 6}, trains="3 3 3 3").next_train("4")
    table.operate("B&M", Step.TRAINS).play(train("4", 300))
    assert table.listed(moves.LayPrivateTile, ANNA).count(CS) == 1
    assert table.refusal(CS, BEN) == "power_of_a_corporation"

    table.play(CS, seat=ANNA)

    assert (table.state.tiles["B20"], table.step, table.game.turn.seats) == (("4", 1), "discard", (rival,))


def test_the_turn_waits_for_an_unused_cs_and_ends_with_its_use():
    assert boston(CS="B&M").operate("B&M", Step.PRIVATES).play(CS).state.operating == "PRR"
    assert boston(DH="B&M").operate("B&M", Step.PRIVATES).state.operating == "PRR"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (power("CS", "D4", "3/4"), "extra_tile_hex"),
        (power("CS", "B20", "9/1"), "wrong_stops"),
        (power("DH", "H16", "57/1"), "extra_tile_hex"),
        (power("SV", "G15", "9/1"), "no_tile_power"),
    ],
)
def test_a_power_lays_only_its_own_tiles_on_its_own_hex(move, code):
    assert boston(CS="B&M", DH="B&M", SV="B&M").operate("B&M").refusal(move) == code


@pytest.mark.parametrize("move", [CS, DH])
def test_a_power_needs_an_empty_hex(move):
    table = boston(CS="B&M", DH="B&M").tiles(B20="58/0", F16="57/0").operate("B&M")

    assert table.refusal(move) == "wrong_colour"


@pytest.mark.parametrize("move", [CS, DH])
@pytest.mark.parametrize("seat", [ANNA, BEN])
def test_cs_and_dh_work_only_in_the_turn_of_the_corporation_that_owns_them(move, seat):
    tables = [
        boston(CS="B&M", DH="B&M").stock_round(),
        boston(CS=ANNA, DH=ANNA).stock_round(),
        boston(CS=ANNA, DH=ANNA).operate("B&M"),
        boston(CS="B&M", DH="B&M").operate("PRR"),
    ]

    assert {table.refusal(move, seat) for table in tables} == {"power_of_a_corporation"}


def test_dh_is_the_turns_tile_at_the_mountains_price_and_then_its_station_for_nothing():
    table = boston(DH="B&M").operate("B&M").play(DH)
    assert table.refusal(moves.PlaceToken(hex="E19")) == "extra_station_hex"

    table.play(SCRANTON)

    assert (table.cash["B&M"], table.tokens_on("F16"), table["B&M"].stations_left) == (380, {"B&M": 0}, ())
    assert (table.step, table.state.privates["DH"]) == ("run", "B&M")


def test_the_station_of_dh_is_the_turns_one_token():
    def table():
        return in_1830("3").found("PRR").tiles(H10="57/1").privates(DH="PRR").operate("PRR").play(DH)

    assert table().play(SCRANTON).step == "trains"
    declined = table().play(DONE_BUILDING)
    assert (declined.step, declined.refusal(SCRANTON)) == ("token", "city_not_connected")


def test_dh_needs_the_turns_tile_and_the_money():
    assert boston(DH="B&M").operate("B&M").play(lay("E23", "53/1")).refusal(DH) == "power_is_the_track"
    assert boston(DH="B&M").set_cash({"B&M": 119}).operate("B&M").refusal(DH) == "treasury_short"


def test_dh_offers_no_station_to_a_corporation_that_has_none_left():
    assert boston(DH="B&M").token("B&M", "D14").operate("B&M").play(DH).step == "run"


def test_cs_may_come_between_the_tile_and_the_station_of_dh():
    table = boston(CS="B&M", DH="B&M").operate("B&M").play(DH, CS, SCRANTON)

    assert (table.tokens_on("F16"), table.step) == ({"B&M": 0}, "run")


EXCHANGES = pytest.mark.parametrize(
    ("title", "private", "corporation"), [("1830", "MH", "NYC"), ("1889", "DR", "IR")]
)


@EXCHANGES
def test_an_exchange_is_open_out_of_turn_and_changes_nobodys_turn(title, private, corporation):
    table = position(title=title).privates(**{private: CLEO}).stock_round().play(PASS)
    assert table.game.turn.seats == (BEN,)
    assert table.refusal(exchange(private), seat=BEN) == "exchange_not_yours"

    table.play(exchange(private), seat=CLEO)

    assert (table[corporation].holdings, table.state.privates) == ((0, 0, 1), {})
    assert (table.game.turn.seats, table.game.turn.out_of_turn, table.state.priority) == ((BEN,), (), ANNA)
    assert table.play(PASS, PASS).state.stock.number == 3


@EXCHANGES
def test_an_exchange_is_no_purchase_and_may_follow_a_sale(title, private, corporation):
    table = position(title=title).found(corporation, {ANNA: 4}).privates(**{private: ANNA}).stock_round()
    other = list(table.spec.corporations)[-1]

    table.play(sell(corporation, 1), exchange(private), moves.Found(corporation=other, par=100))

    assert (table[corporation].holdings[ANNA], table[other].president) == (4, ANNA)


@EXCHANGES
def test_the_holding_limit_forbids_an_exchange_and_the_certificate_limit_does_not(
    title, private, corporation
):
    table = position(players=6, title=title).found(corporation).privates(**{private: ANNA}).stock_round()
    assert table.refusal(exchange(private)) == "holding_limit"

    table = position(players=6, title=title).privates(**{private: ANNA})
    for name in list(table.spec.corporations)[-2:]:
        table.found(name)
    assert table.stock_round().state.certificates(ANNA) == table.spec.certificate_limit[6]
    assert table.play(exchange(private))[corporation].holdings[ANNA] == 1


@EXCHANGES
def test_an_exchange_can_float_a_corporation_for_the_next_round_of_the_set(title, private, corporation):
    table = position(title=title).privates(**{private: CLEO})
    other, short = list(table.spec.corporations)[-1], table.spec.float_percent // 10 - 1
    table.found(corporation, {BEN: short}).found(other, cell=(1, 3), trains="2").operate(other, rounds=2)

    table.play(exchange(private), seat=CLEO)

    assert (table.cash[corporation], table.state.operating) == (1000, other)
    table.idle_until(lambda: table.state.operating != other)
    assert (table.state.operating_round, table.state.operating) == (2, corporation)
    assert table[corporation].stations_placed == 1


@EXCHANGES
@pytest.mark.parametrize("step", [Step.TRACK, Step.TRAINS])
def test_a_president_made_by_an_exchange_takes_over_in_mid_turn(title, private, corporation, step):
    table = position(title=title).found(corporation, {ANNA: 3, BEN: 3}).privates(**{private: BEN})

    table.operate(corporation, step).play(exchange(private), seat=BEN)

    assert (table[corporation].president, table.seat, table.step) == (BEN, BEN, step)


def test_an_exchange_hands_an_emergency_to_the_new_president_with_the_sales_made_in_it():
    table = in_1889("4").found("IR", {ANNA: 3, BEN: 3}, cash=0).tiles(E2="57/1").privates(DR=BEN)
    table.found("AR", {CLEO: 3, ANNA: 1, BEN: 3}).set_cash({ANNA: 0, BEN: 250}).found("SR", {BEN: 3}).operate(
        "IR", Step.TRAINS
    )
    table.play(sell("AR", 1)).play(exchange("DR"), seat=BEN)

    assert table.refusal(sell("AR", 1)) == "sold_this_turn"
    table.play(sell("SR", 1), train("4", 300))

    assert (table.cash[ANNA], table.cash[BEN]) == (100, 50)


@EXCHANGES
def test_no_exchange_is_made_in_the_auction_or_by_a_corporation(title, private, corporation):
    table = auction(title=title).privates(**{private: ANNA})
    assert table.refusal(exchange(private)) == "wrong_step"

    table = (
        position("3", title=title).found(corporation, {ANNA: 4, BEN: 2}).privates(**{private: corporation})
    )
    assert table.operate(corporation).refusal(exchange(private)) == "exchange_not_yours"


@EXCHANGES
def test_an_exchange_waits_for_the_answer_to_an_offer(title, private, corporation):
    table = position("3", title=title).found(corporation).privates(**{private: BEN}).operate(corporation)

    table.play(buy_private(private, 100))

    assert table.refusal(exchange(private)) == "answer_first"
    assert table.play(moves.AnswerOffer(accept=False)).is_listed(exchange(private), BEN)


def test_mh_takes_a_share_from_the_pool_too_and_dr_does_not():
    nyc = in_1830().found("NYC", {BEN: 6}, pool=4).privates(MH=ANNA).stock_round()
    iyo = in_1889().found("IR", {BEN: 6}, pool=4).privates(DR=ANNA).stock_round()

    assert nyc.refusal(exchange("MH")) == iyo.refusal(exchange("DR")) == "ipo_empty"
    assert iyo.refusal(exchange("DR", from_pool=True)) == "exchange_from_ipo"
    assert nyc.play(exchange("MH", from_pool=True))["NYC"].pool == 3


def test_a_player_who_is_passed_for_want_of_cash_or_by_a_programme_keeps_the_exchange():
    poor = in_1889().privates(DR=ANNA).set_cash({ANNA: 0}).stock_round()
    programmed = in_1889().privates(DR=ANNA).stock_round()
    programmed.play(next_move(programmed.state, Orders(keep_passing={})))

    for table in poor, programmed:
        assert table.game.turn.seats == (BEN,)
        assert table.play(exchange("DR"), seat=ANNA)["IR"].holdings[ANNA] == 1


def ferry(owner=BEN):
    return in_1889("3").found("KO").found("UR", {BEN: 6}, cell=(1, 3)).privates(MF=owner, SIR=ANNA)


def test_mf_lays_the_port_at_any_moment_of_a_stock_round_once():
    table = ferry().stock_round().play(sell("KO", 1))
    assert {move.hex for move in table.listed(moves.LayPrivateTile, BEN)} == {"B11", "G10", "I12", "J9"}
    assert table.refusal(PORT) == "power_of_a_player"
    assert table.refusal(power("MF", "J5", "437/0"), BEN) == "extra_tile_hex"
    assert table.refusal(power("MF", "G10", "58/0"), BEN) == "tile_not_granted"

    table.play(PORT, seat=BEN).play(buy("UR"))

    assert (table.state.tiles, table.cash[BEN], table.state.privates["MF"]) == ({"G10": ("437", 0)}, 420, BEN)
    assert table.refusal(power("MF", "J9", "437/0"), BEN) == "power_used"


def test_mf_comes_before_a_rival_has_acted_and_leaves_it_its_tile():
    table = ferry().operate("KO").play(PORT, seat=BEN)

    assert table.seat == ANNA
    assert len(table.play(lay("J3", "9/2")).state.tiles) == 2


@pytest.mark.parametrize("first", [lay("J3", "9/2"), DONE_BUILDING, buy_private("SIR", 40)])
def test_mf_is_too_late_once_a_rival_has_acted(first):
    assert ferry().operate("KO").play(first).refusal(PORT, BEN) == "player_tile_timing"


def test_the_track_step_of_its_owner_waits_for_mf_even_after_the_tile():
    def table():
        return ferry(ANNA).operate("KO").play(lay("J3", "9/2"))

    assert (table().step, table().refusal(lay("K6", "9/0"))) == ("track", "one_tile_a_turn")
    assert table().play(PORT).step == table().play(buy_private("MF", 15)).step == "trains"
    assert table().play(DONE_BUILDING).refusal(PORT) == "player_tile_timing"


def test_mf_is_of_no_use_to_a_corporation():
    assert ferry("KO").operate("KO").refusal(PORT) == "power_of_a_player"


def ohzu_sold(**privates):
    table = in_1889("3").found("KO").privates(ER=BEN, **privates).operate("KO")
    return table.play(buy_private("ER", 20), ACCEPT)


def test_the_seller_of_er_may_upgrade_ohzu_for_nothing_on_top_of_the_turns_tile():
    table = ohzu_sold()
    assert table.seat == BEN
    assert {move.hex for move in table.listed(moves.LayTile)} == {"C4"}
    assert table.refusal(lay("J3", "9/2"), ANNA) == "out_of_turn"
    assert table.refusal(lay("J3", "9/2")) == "extra_tile_hex"

    table.play(lay("C4", "12/0"), lay("J3", "9/2"))

    assert (len(table.state.tiles), table.cash["KO"], table.cash[BEN]) == (2, 480, 440)
    assert table.state.privates == {"ER": "KO"}


def test_mf_may_come_before_the_tile_of_er_in_its_owners_track_step():
    table = ohzu_sold(MF=ANNA).play(PORT, seat=ANNA)

    assert (table.step, table.seat) == ("extra_tile", BEN)
    assert set(table.play(lay("C4", "12/0"), lay("J3", "9/2")).state.tiles) == {"G10", "C4", "J3"}


def test_the_tile_of_er_is_declined_for_good():
    table = ohzu_sold().play(DONE_BUILDING)

    assert (table.seat, table.step) == (ANNA, "track")
    assert table.refusal(power("ER", "C4", "12/0"), BEN) == "no_tile_power"
    assert table.refusal(lay("C4", "12/0")) == "tile_not_connected"


@pytest.mark.parametrize(
    ("owner", "move", "cost"),
    [
        ("AR", lay("G8", "9/1"), 0),
        (ANNA, lay("G8", "9/1"), 80),
        ("KO", lay("G8", "9/1"), 80),
        ("AR", lay("I6", "9/1"), 80),
        ("AR", lay("I4", "438/2"), 80),
    ],
)
def test_smr_frees_its_corporation_of_the_cost_of_mountains_without_water(owner, move, cost):
    table = in_1889().found("AR").tiles(H7="57/1").token("AR", "H7").token("AR", "I4").privates(SMR=owner)

    assert table.operate("AR").play(move).cash["AR"] == 500 - cost


@pytest.mark.parametrize(("owner", "left", "income"), [(BEN, {"UTF": BEN}, 50), ("KO", {}, 0)])
def test_utf_outlives_phase_five_with_a_player_and_pays_more(owner, left, income):
    table = in_1889("4", players=4).found("KO", cash=1500).privates(UTF=owner, SIR=BEN).next_train("5")
    table.operate("KO", Step.TRAINS, rounds=2).play(train("5", 450))
    assert table.refusal(buy_private("UTF", 150)) == "privates_not_for_sale"

    table.next_train("6").play(train("6", 630))

    assert (table.state.operating_round, table.state.privates) == (2, left)
    assert (table.cash[BEN], table.state.worth(BEN)) == (420 + income, 420 + income + 150 * len(left))
