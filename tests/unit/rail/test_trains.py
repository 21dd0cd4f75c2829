import pytest

from roundhouse_proto.rail.v1.moves_pb2 import DiscardTrain
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, DONE_BUYING, position, train


def buying(table):
    return table.operate("GT", Step.TRAINS)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (train("2", 79), "bank_price"),
        (train("2", 81), "bank_price"),
        (train("3", 180), "train_not_on_sale"),
        (train("D", 1100), "train_not_on_sale"),
        (train("2", 1, seller="GT"), "own_train"),
        (train("3", 1, seller="CPR"), "train_not_owned"),
        (train("2", 0, seller="CPR"), "train_for_nothing"),
        (train("2", 501, seller="CPR"), "treasury_short"),
        (train("2", 80, seller="bank"), "unknown_corporation"),
        (train("2", 1, trade_in="2"), "no_trade_in"),
    ],
)
def test_a_purchase_against_the_rules_is_refused(move, code):
    assert buying(position().found("GT", trains="2").found("CPR", trains="2")).refusal(move) == code


@pytest.mark.parametrize("price", [1, 500])
def test_another_corporations_last_train_costs_from_a_dollar_to_the_whole_treasury(price):
    table = buying(position().found("GT").found("CPR", trains="2"))

    table.play(train("2", price, seller="CPR"))

    assert (table["GT"].trains, table["CPR"].trains) == (("2",), ())
    assert (table.cash["GT"], table.cash["CPR"]) == (500 - price, 500 + price)


@pytest.mark.parametrize(
    ("phase", "new", "price", "held", "kept"),
    [
        ("2", "3", 180, "2", "2"),
        ("3", "4", 300, "2 3", "3"),
        ("5", "6", 630, "3 4", "4"),
        ("6", "D", 1100, "4 5", "5"),
    ],
)
def test_the_first_train_of_a_type_starts_its_phase_and_rusts_old_trains(phase, new, price, held, kept):
    table = buying(position(phase).next_train(new).found("GT", cash=1100).found("CPR", trains=held))

    table.play(train(new, price))

    assert (table.state.phase, table["CPR"].trains) == (new, (kept,))


def test_the_first_five_closes_every_private_but_sc_which_closes_with_the_first_six():
    table = position("4").next_train("5").found("GT", cash=2000).privates(HB=BEN, SC=BEN, NWR="GT", CP=ANNA)

    buying(table).play(train("5", 450))
    assert table.state.privates == {"SC": BEN}

    table.play(train("5", 450), train("6", 630))
    assert table.state.privates == {}


@pytest.mark.parametrize("move", [train("2", 80), train("2", 1, seller="GT")])
def test_canadian_pacific_closes_when_cpr_buys_any_train(move):
    table = position().found("CPR").found("GT", trains="2").privates(CP=BEN).operate("CPR", Step.TRAINS)

    assert table.play(move).state.privates == {}


@pytest.mark.parametrize("old", "456")
def test_at_the_limit_the_only_purchase_is_a_diesel_for_800_and_a_trade_in(old):
    table = buying(position("6").found("GT", cash=1200, trains=f"{old} 6").found("CPR", trains="5"))
    assert table.refusal(train("6", 630)) == "train_limit"
    assert table.refusal(train("5", 1, seller="CPR")) == "train_limit"
    assert table.refusal(train("D", 700, trade_in=old)) == "bank_price"

    table.play(train("D", 800, trade_in=old))

    assert (table["GT"].trains, table.cash["GT"], table.state.depot) == (("6", "D"), 400, ("6", "6"))


def test_the_president_pays_nothing_towards_a_trade_in():
    table = buying(position("6").found("GT", cash=799, trains="5").line("L8 J8"))

    assert table.refusal(train("D", 800, trade_in="5")) == "treasury_short"


def test_corporations_above_the_new_limit_discard_in_charter_order_and_then_the_buyer_goes_on():
    table = position("5").next_train("6").found("GT", cash=700)
    table.found("QLL", {BEN: 6}, trains="4 4 5").found("CNR", {CLEO: 6}, trains="4 5 5")
    buying(table).play(train("6", 630))
    assert table.seat == CLEO
    assert table.refusal(DONE_BUYING) == "discard_first"
    assert table.refusal(DiscardTrain(train="6")) == "train_not_owned"

    table.play(DiscardTrain(train="5"), DiscardTrain(train="4"))

    assert (table["CNR"].trains, table["QLL"].trains, table.state.depot) == (("4", "5"), ("4", "5"), ("6",))
    assert (table.cash["CNR"], table.step, table.seat) == (500, "trains", ANNA)
