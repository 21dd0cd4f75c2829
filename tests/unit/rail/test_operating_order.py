import pytest

from roundhouse_proto.rail.v1.events_pb2 import OperatingRoundBegan, TurnBegan
from roundhouse_proto.rail.v1.moves_pb2 import DeclareDividend, PlaceToken
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, PASS, lay, position, run, sell, train


def turns_of_the_set(table):
    table.idle_until(lambda: table.state.stock.number == 3)
    return [turn.corporation for turn in table.events(TurnBegan)]


@pytest.mark.parametrize(
    ("gt", "cpr", "order"),
    [
        pytest.param((1, 3), (0, 3), ["CPR", "GT"], id="higher price"),
        pytest.param((0, 3), (1, 4), ["CPR", "GT"], id="further right"),
        pytest.param((6, 3), (5, 3), ["CPR", "GT"], id="higher row"),
        pytest.param((0, 3), (0, 3), ["GT", "CPR"], id="earlier arrival"),
    ],
)
def test_floated_corporations_operate_in_market_order(gt, cpr, order):
    table = position().found("GT", cell=gt).found("CPR", cell=cpr).found("HBR", {BEN: 5}).stock_round()

    assert turns_of_the_set(table) == order


@pytest.mark.parametrize(
    ("gt", "cpr", "order"), [((0, 3), (1, 3), ["CPR", "GT"]), ((3, 9), (3, 9), ["GT", "CPR"])]
)
def test_a_marker_that_moves_goes_behind_and_one_that_stays_keeps_its_place(gt, cpr, order):
    table = position().found("GT", cell=gt).found("CPR", cell=cpr).stock_round()

    table.play(sell("GT", 1))

    assert turns_of_the_set(table) == order


@pytest.mark.parametrize(("phase", "rounds"), [("2", 1), ("3", 2), ("4", 2), ("5", 3), ("6", 3), ("D", 3)])
def test_the_phase_sets_the_number_of_operating_rounds(phase, rounds):
    assert turns_of_the_set(position(phase).found("GT").stock_round()) == ["GT"] * rounds


def test_a_new_phase_does_not_lengthen_the_set():
    table = position().next_train("3").found("GT").stock_round()

    table.idle_until(lambda: table.step == "trains").play(train("3", 180))

    assert turns_of_the_set(table) == ["GT"]
    assert len(table.events(OperatingRoundBegan)) == 1


def test_a_round_begins_with_the_income_of_privates_whoever_owns_them():
    table = position().found("GT").privates(HB=ANNA, CP=ANNA, NWR="GT", TB=BEN).stock_round()

    table.play(PASS, PASS, PASS)

    assert (table.cash[ANNA], table.cash[BEN], table.cash["GT"]) == (630, 600, 515)


def test_a_turn_keeps_to_the_order_of_its_steps():
    table = position().found("GT", trains="2").line("L8 J8").operate("GT")
    assert table.refusal(PlaceToken(hex="J8")) == "wrong_step"
    assert table.refusal(train("2", 80)) == "wrong_step"

    table.idle_until(lambda: table.step == Step.RUN)
    assert table.refusal(lay("H8", "9/0")) == "run_first"
    assert table.refusal(DeclareDividend()) == "run_first"

    table.play(run("2 L8 J8"))
    assert table.refusal(train("2", 80)) == "dividend_first"
    assert table.refusal(sell("GT", 1)) == "dividend_first"
