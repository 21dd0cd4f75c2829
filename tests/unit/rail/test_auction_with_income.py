"""The auction of 1830 and 1889, in which only the first private gets cheaper."""

import pytest

from roundhouse_proto.rail.v1.moves_pb2 import Bid
from tests.support.rail.tables import ANNA, BEN, CLEO, PASS, auction


@pytest.fixture(params=["1830", "1889"])
def table(request):
    return auction(title=request.param)


def test_a_bid_is_any_amount_at_least_five_above_the_value_and_the_best_bid(table):
    _, second, *_ = table.spec.privates.values()

    assert table.refusal(Bid(private=second.id, price=second.value + 4)) == "bid_too_low"
    table.play(Bid(private=second.id, price=second.value + 6))
    assert table.refusal(Bid(private=second.id, price=second.value + 10)) == "bid_too_low"
    table.play(Bid(private=second.id, price=second.value + 11))

    assert table.state.auction.bids_on(second.id) == {ANNA: second.value + 6, BEN: second.value + 11}


def test_the_first_private_gets_cheaper_until_the_next_player_must_take_it(table):
    first, second, *_ = table.spec.privates.values()
    cash = table.cash[BEN]
    table.play(Bid(private=second.id, price=50), PASS, PASS, PASS)
    assert table.state.auction_price(first.id) == 15

    table.play(*[PASS] * 9)

    assert (table.state.privates, table.cash[BEN], table.seat) == (
        {first.id: BEN, second.id: ANNA},
        cash,
        CLEO,
    )


def test_once_it_is_sold_passes_pay_income_and_nothing_gets_cheaper(table):
    first, second, *_ = table.spec.privates.values()
    cash = table.play(Bid(private=first.id, price=20)).cash[ANNA]

    assert table.play(PASS, PASS).cash[ANNA] == cash
    assert table.play(PASS, PASS, PASS).cash[ANNA] == cash + 5
    assert table.play(PASS).cash[ANNA] == cash + 10
    assert (table.state.auction_price(second.id), table.seat) == (second.value, BEN)
