import pytest

from roundhouse_operations.rules.view import view
from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer, BuyTrain, DeclareBankruptcy, SellShares
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, DONE_BUYING, position, sell, train

BANKRUPT = DeclareBankruptcy()


def trainless(phase="4", *, treasury=50, president=0, shares=None):
    """GT has a route and no train. In phase 4 the bank's cheapest costs $300."""
    table = position(phase).found("GT", shares, cash=treasury, cell=(0, 4))
    return table.line("L8 J8").set_cash({ANNA: president})


def buying(table):
    """GT has just withheld, so that its price is $100."""
    return table.operate("GT", Step.DIVIDEND)


def test_a_corporation_with_a_route_must_buy_and_its_president_adds_what_is_missing():
    table = buying(trainless(president=600))
    assert table.refusal(DONE_BUYING) == "must_buy_train"
    assert table.refusal(sell("GT", 1)) == "no_emergency"
    assert table.refusal(BANKRUPT) == "can_pay_for_train"

    table.play(train("4", 300))

    assert (table.cash["GT"], table.cash[ANNA]) == (0, 350)


@pytest.mark.parametrize(("trains", "way"), [("", "L8"), ("3", "L8 J8")])
def test_with_a_train_or_with_no_route_the_president_may_not_pay_sell_or_go_bankrupt(trains, way):
    table = position("4").found("GT", cash=50, trains=trains).found("CPR", trains="3").line(way)
    table.set_cash({ANNA: 249}).operate("GT", Step.TRAINS)

    assert table.refusal(train("4", 300)) == "treasury_short"
    assert table.refusal(train("3", 51, seller="CPR")) == "treasury_short"
    assert table.refusal(sell("GT", 1)) == "no_emergency"
    assert table.refusal(BANKRUPT) == "no_obligation"


def test_with_only_the_fishing_exit_in_reach_the_president_may_help_and_need_not():
    def reaching(way):
        return buying(position("4").found("GT", cash=50).token("GT", "D6").line(way))

    assert reaching("B6 D6").play(DONE_BUYING).step == "stock"
    assert reaching("B6 D6").play(train("4", 300)).cash[ANNA] == 350
    assert reaching("B6 D6").refusal(BANKRUPT) == "no_obligation"
    assert reaching("B6 D6 F6 G7").refusal(DONE_BUYING) == "must_buy_train"


def forced_purchase(table):
    shown = view(table.state, ())
    if not shown.HasField("forced_purchase"):
        return None
    forced = shown.forced_purchase
    return forced.must_buy, forced.price, forced.from_president, forced.to_raise


@pytest.mark.parametrize(
    ("treasury", "president", "from_president", "to_raise"),
    [(400, 0, 0, 0), (50, 600, 250, 0), (50, 100, 250, 150)],
)
def test_the_view_says_who_pays_for_a_forced_purchase(treasury, president, from_president, to_raise):
    table = buying(trainless(treasury=treasury, president=president))
    assert forced_purchase(table) == (True, 300, from_president, to_raise)


def test_the_view_shows_no_forced_purchase_before_the_trains_step_or_once_a_train_is_bought():
    assert forced_purchase(trainless().operate("GT")) is None
    assert forced_purchase(buying(trainless(treasury=700)).play(train("4", 300))) is None


def test_with_only_the_fishing_exit_in_reach_the_view_shows_a_purchase_that_needs_a_sale():
    def with_president(cash):
        table = position("4").found("GT", cash=50).token("GT", "D6").line("B6 D6")
        return buying(table.set_cash({ANNA: cash}))

    assert forced_purchase(with_president(100)) == (False, 300, 250, 150)
    assert forced_purchase(with_president(250)) is None


@pytest.mark.parametrize(("way", "forced"), [("B6 D6", False), ("D6 F6 G7", True), ("B6 D6 F6 G7", True)])
def test_the_view_says_a_train_must_be_bought_exactly_when_the_step_cannot_be_ended(way, forced):
    table = position("4").found("GT", cash=50).token("GT", "D6").line(way)
    buying(table.set_cash({ANNA: 100}))
    assert view(table.state, ()).forced_purchase.must_buy is forced
    assert table.is_listed(DONE_BUYING) is not forced


def test_the_president_helps_only_with_the_banks_cheapest_train():
    assert buying(trainless("6", president=2000)).refusal(train("D", 1100)) == "not_cheapest_train"


def test_the_president_helps_with_another_corporations_train_up_to_its_printed_price():
    table = buying(trainless(president=600).found("CPR", {BEN: 6}, trains="3"))
    assert table.refusal(train("3", 181, seller="CPR")) == "above_printed_price"

    table.play(train("3", 180, seller="CPR"), AnswerOffer(accept=True))

    assert (table.cash["GT"], table.cash[ANNA], table.cash["CPR"]) == (0, 470, 680)


def test_a_president_who_is_short_sells_no_more_than_is_needed():
    table = buying(trainless(president=50))
    assert table.refusal(train("4", 300)) == "president_short"
    assert table.refusal(sell("GT", 3)) == "sale_too_large"
    assert table.refusal(BANKRUPT) == "can_pay_for_train"

    table.play(sell("GT", 2), train("4", 300))

    assert (table.cash[ANNA], table["GT"].price) == (0, 82)


def test_an_emergency_sale_keeps_the_presidency_of_the_operating_corporation_and_the_pool_limit():
    table = buying(trainless(shares={ANNA: 4, BEN: 3}).found("CPR", {BEN: 3, ANNA: 2}, pool=5))

    assert table.refusal(sell("GT", 2)) == "keep_presidency"
    assert table.refusal(sell("CPR", 1)) == "pool_full"
    assert table.listed(SellShares) == [sell("GT", 1)]


@pytest.mark.parametrize(("sold", "president"), [(1, ANNA), (2, BEN), (3, BEN)])
def test_an_emergency_sale_may_hand_over_another_corporation_at_once(sold, president):
    table = buying(trainless().found("CPR", {ANNA: 5, BEN: 4}))

    assert table.play(sell("CPR", sold))["CPR"].president == president


def test_an_emergency_sale_reorders_the_corporations_still_to_come():
    table = buying(trainless().found("CPR", {BEN: 4, ANNA: 3}).found("HBR", {CLEO: 6}, cell=(1, 3)))

    table.play(sell("CPR", 3), train("4", 300))

    assert table.state.operating == "HBR"


def test_after_a_sale_another_corporations_train_must_cost_enough_to_have_needed_it():
    table = buying(trainless().found("CPR", trains="3")).play(sell("GT", 1))
    assert table.refusal(train("3", 50, seller="CPR")) == "sale_not_needed"
    assert table.refusal(train("3", 151, seller="CPR")) == "president_short"

    assert table.play(train("3", 51, seller="CPR")).cash[ANNA] == 99


def test_a_bankrupt_sells_what_they_may_loses_their_cash_and_scores_the_rest():
    table = buying(trainless("6", president=179))

    table.play(BANKRUPT)

    assert (table.cash[ANNA], table.cash["GT"], table["GT"].holdings[ANNA]) == (0, 50, 2)
    assert (table.state.end.ending, table.state.end.scores) == (ENDING_BANKRUPT, [2 * 71, 600, 600])


def test_a_president_who_can_raise_exactly_the_price_is_not_bankrupt():
    assert buying(trainless("6", president=180)).refusal(BANKRUPT) == "can_pay_for_train"


def after_a_sale_and_a_cheap_train():
    """GT has $89 and a 2-train. Its president has $100, from a share that she sold at $100."""
    table = buying(trainless("3", treasury=90).found("CPR", trains="2 2 3").next_train("4"))
    return table.play(sell("GT", 1), train("2", 1, seller="CPR"))


def test_the_least_price_after_a_sale_lasts_for_the_whole_step():
    table = after_a_sale_and_a_cheap_train()

    assert table.refusal(train("3", 4, seller="CPR")) == "sale_not_needed"
    assert table.refusal(train("3", 89, seller="CPR")) == "sale_not_needed"
    assert table.refusal(train("3", 90, seller="CPR")) == "treasury_short"
    assert table.listed(BuyTrain) == [train("2", 1, seller="CPR")]


def test_the_least_price_follows_the_cash_that_is_left():
    table = after_a_sale_and_a_cheap_train().set_cash({ANNA: 60})

    assert table.refusal(train("3", 49, seller="CPR")) == "sale_not_needed"
    assert table.play(train("3", 50, seller="CPR")).cash["GT"] == 39
