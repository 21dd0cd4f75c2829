import pytest

from roundhouse_proto.rail.v1.moves_pb2 import Found
from tests.support.rail.tables import ANNA, BEN, CLEO, PASS, buy, position, sell


@pytest.mark.parametrize("par", [67, 71, 76, 82, 90, 100])
def test_founding_costs_twice_par(par):
    table = position().stock_round(1)

    table.play(Found(corporation="GT", par=par))

    assert (table["GT"].price, table["GT"].president, table.cash[ANNA]) == (par, ANNA, 600 - 2 * par)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Found(corporation="GT", par=90), "already_founded"),
        (Found(corporation="HBR", par=112), "not_a_par_price"),
        (Found(corporation="HBR", par=100), "cannot_pay"),
        (buy("B&O"), "unknown_corporation"),
        (buy("HBR"), "not_founded"),
        (buy("GT", from_pool=True), "pool_empty"),
        (buy("CPR"), "ipo_empty"),
        (buy("GT"), "holding_limit"),
        (sell("GT", 0), "nothing_sold"),
        (sell("GT", 7), "shares_not_held"),
        (sell("GT", 5), "no_successor"),
        (sell("CPR", 2), "pool_full"),
    ],
)
def test_a_trade_against_the_rules_is_refused(move, code):
    table = position().found("GT").found("CPR", {BEN: 4, ANNA: 2}, pool=4).set_cash({ANNA: 199}).stock_round()

    assert table.refusal(move) == code


@pytest.mark.parametrize(("from_pool", "price"), [(False, 100), (True, 126)])
def test_the_ipo_sells_at_par_and_the_pool_at_the_market_price(from_pool, price):
    table = position().found("GT", {BEN: 5}, pool=1, cell=(0, 5)).stock_round()

    table.play(buy("GT", from_pool))

    assert (table.cash[ANNA], table.cash["GT"]) == (600 - price, 500)


def test_a_corporation_floats_with_ten_times_par_when_sixty_percent_has_left_the_ipo():
    table = position().found("GT", {BEN: 3}, pool=1, cell=(1, 3)).stock_round()
    table.play(buy("GT"), PASS)
    assert not table["GT"].floated

    table.play(buy("GT"))

    assert (table["GT"].floated, table.cash["GT"]) == (True, 1000)


def test_a_turn_has_one_purchase_with_sales_before_and_after():
    table = position().found("GT").found("CPR", {BEN: 6}).stock_round()

    table.play(sell("GT", 1), buy("CPR"), sell("GT", 1))

    assert table.cash[ANNA] == 600 + 100 - 100 + 90
    assert table.refusal(buy("CPR")) == "one_purchase"
    assert table.refusal(Found(corporation="HBR", par=67)) == "one_purchase"


def test_nobody_sells_in_the_first_stock_round():
    assert position().found("GT").stock_round(1).refusal(sell("GT", 1)) == "first_stock_round"


def test_the_bonus_share_of_an_unfounded_corporation_cannot_be_sold():
    table = position()
    table.state.update_corporation("QLL", holdings=(1, 0, 0))

    assert table.stock_round().refusal(sell("QLL", 1)) == "not_founded"


def test_a_seller_may_not_buy_that_corporation_again_until_the_next_round():
    table = position().found("GT").stock_round().play(sell("GT", 1), PASS, PASS, PASS)
    assert table.refusal(buy("GT")) == "sold_this_round"

    table.idle_until(lambda: table.state.stock.number == 3 and table.seat == ANNA).play(buy("GT"))

    assert table["GT"].holdings[ANNA] == 6


def test_the_player_left_of_the_last_to_trade_starts_the_next_round():
    table = position().found("GT").stock_round().play(PASS, buy("GT"), PASS)

    table.idle_until(lambda: table.state.stock.number == 3)

    assert table.seat == CLEO


def test_a_player_with_nothing_to_buy_or_sell_is_skipped():
    assert position().set_cash({ANNA: 133}).stock_round().seat == BEN


def test_privates_count_for_the_certificate_limit_and_a_presidency_counts_once():
    table = position(players=6).found("GT").found("CPR", {ANNA: 3}).privates(HB=ANNA).set_cash({ANNA: 900})

    table.stock_round().play(buy("CPR"), *[PASS] * 6)

    assert table.refusal(buy("CPR")) == "certificate_limit"
    assert table.refusal(Found(corporation="HBR", par=67)) == "certificate_limit"


def test_a_player_above_the_certificate_limit_may_only_sell():
    table = position(players=6).found("GT").found("CPR").stock_round()
    assert table.refusal(PASS) == "must_sell_certificates"

    table.play(sell("GT", 1), PASS)

    assert table.seat == BEN


def test_a_player_above_sixty_percent_outside_the_zones_may_only_sell():
    table = position().found("GT", {ANNA: 7}).stock_round()
    assert table.refusal(PASS) == "must_sell_holding"

    table.play(sell("GT", 1), PASS)

    assert table.seat == BEN


def test_a_player_who_holds_too_much_but_cannot_sell_may_pass():
    table = position(players=6).found("GT", {ANNA: 5}, pool=5).found("CPR", {ANNA: 5}, pool=5)

    table.privates(HB=ANNA, NWR=ANNA).found("HBR", {BEN: 2}, cell=(5, 0)).stock_round().play(PASS)

    assert table.seat == BEN
