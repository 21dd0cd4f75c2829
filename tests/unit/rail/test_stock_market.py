"""Cells are (row, column), from the top left."""

import pytest

from roundhouse_proto.rail.v1.moves_pb2 import BuyShare, DeclareDividend
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, PASS, buy, position, run, sell

WHITE, YELLOW, ORANGE, BROWN = (0, 3), (5, 0), (7, 0), (9, 0)


@pytest.mark.parametrize(
    ("start", "pay_out", "end"),
    [
        ((0, 3), True, (0, 4)),
        ((3, 9), True, (2, 9)),
        ((0, 15), True, (0, 15)),
        ((0, 3), False, (0, 2)),
        ((3, 0), False, (4, 0)),
        ((10, 0), False, (10, 0)),
    ],
)
def test_a_payout_moves_right_or_else_up_and_withholding_left_or_else_down(start, pay_out, end):
    table = position().found("GT", cell=start, trains="2").line("L8 J8").operate("GT", Step.RUN)

    table.play(run("2 L8 J8"), DeclareDividend(pay_out=pay_out))

    assert table["GT"].cell[:2] == end


@pytest.mark.parametrize(("start", "price", "end"), [((0, 3), 100, (3, 3)), ((2, 9), 155, (3, 9))])
def test_shares_sell_at_one_price_which_then_drops_a_row_for_each_as_far_as_it_can(start, price, end):
    table = position().found("GT", cell=start).stock_round()

    table.play(sell("GT", 3))

    assert (table.cash[ANNA], table["GT"].cell[:2]) == (600 + 3 * price, end)


@pytest.mark.parametrize(
    ("start", "pool", "end"), [((2, 3), 0, (1, 3)), ((0, 3), 0, (0, 3)), ((2, 3), 1, (2, 3))]
)
def test_a_corporation_that_players_hold_whole_rises_at_the_end_of_the_round(start, pool, end):
    table = position().found("GT", {ANNA: 6, BEN: 4 - pool}, pool=pool, cell=start).stock_round()

    table.play(PASS, PASS, PASS)

    assert table["GT"].cell[:2] == end


@pytest.mark.parametrize("cell", [YELLOW, ORANGE, BROWN])
def test_shares_in_a_coloured_zone_may_be_bought_at_the_certificate_limit(cell):
    table = position(players=6).found("GT").found("CPR", {ANNA: 5}).found("HBR", {BEN: 6}, cell=cell)

    table.stock_round().play(buy("HBR"))

    assert table.state.certificates(ANNA) == 9


@pytest.mark.parametrize(
    ("cell", "allowed"), [(WHITE, False), (YELLOW, False), (ORANGE, True), (BROWN, True)]
)
def test_only_orange_and_brown_allow_more_than_sixty_percent(cell, allowed):
    table = position().found("GT", cell=cell).stock_round()

    assert (buy("GT") in table.listed(BuyShare)) == allowed


def test_in_the_brown_zone_a_turn_buys_any_number_of_one_corporations_shares():
    table = position().found("GT", {BEN: 4}, pool=2, cell=BROWN).found("CPR", {BEN: 6}, cell=BROWN)

    table.stock_round().play(buy("GT", from_pool=True), buy("GT"), buy("GT", from_pool=True))

    assert table.cash[ANNA] == 600 - 20 - 100 - 20
    assert table.refusal(buy("CPR")) == "one_purchase"


def test_the_orange_zone_allows_only_one_purchase():
    table = position().found("GT", {BEN: 6}, cell=ORANGE).stock_round().play(buy("GT"))

    assert table.refusal(buy("GT")) == "one_purchase"
