"""When programmed moves stop."""

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_market.rules.programmes.orders import check, next_move, reason_to_stop
from roundhouse_proto.rail.v1.moves_pb2 import Found
from roundhouse_proto.rail.v1.programmes_pb2 import Orders
from tests.support.rail.tables import ANNA, BEN, PASS, auction, buy, position, sell

CLEO = 2
PASSING = Orders(keep_passing={})
BUYING = Orders(buy_until_floated={"corporation": "GT"})


def reason(table, orders):
    """Why Anna's orders stop, had she given them at the start of the round."""
    events = [event for batch in table.game.batches for event in batch.events]
    words = reason_to_stop(table.state, ANNA, orders, events)
    return words and words.key.removeprefix("programme.")


@pytest.mark.parametrize(
    ("shares", "moves", "passing", "buying"),
    [
        ({ANNA: 3}, [PASS], None, None),
        ({ANNA: 3}, [buy("GT")], None, None),
        ({ANNA: 3}, [PASS, PASS, PASS], "round_over", "round_over"),
        ({ANNA: 2, BEN: 1}, [sell("GT", 1)], "sale", "sale"),
        ({ANNA: 2, BEN: 1}, [buy("GT")], "threat", "threat"),
        ({CLEO: 2, BEN: 2}, [buy("GT")], "near_float", "president"),
        ({ANNA: 4}, [buy("GT")], "near_float", None),
        ({ANNA: 5}, [buy("GT")], "floated", "floated"),
        ({ANNA: 3}, [Found(corporation="QLL", par=100)], "founded", None),
    ],
)
def test_a_programme_stops_when_the_situation_changes(shares, moves, passing, buying):
    table = position().found("GT", shares).stock_round(turn=BEN).play(*moves)

    assert (reason(table, PASSING), reason(table, BUYING)) == (passing, buying)


def test_buying_stops_at_the_float_and_its_player_may_still_sell():
    table = position().found("GT", {ANNA: 5}).stock_round()

    table.play(next_move(table.state, BUYING))

    assert (reason(table, BUYING), table.seat) == ("floated", ANNA)
    assert table.play(sell("GT", 1))["GT"].holdings[ANNA] == 5


@pytest.mark.parametrize("orders", [PASSING, BUYING])
@pytest.mark.parametrize(
    ("shares", "pool", "expected"),
    [
        pytest.param({CLEO: 2, ANNA: 2}, 5, "dump", id="the pool was full"),
        pytest.param({CLEO: 3, ANNA: 2}, 4, "dump", id="the pool now takes the two that it needs"),
        pytest.param({CLEO: 3, ANNA: 2}, 5, None, id="the pool is still too full"),
        pytest.param({CLEO: 2, ANNA: 2}, 4, None, id="it could be dumped already"),
        pytest.param({CLEO: 2, ANNA: 1}, 5, None, id="Anna holds too little"),
    ],
)
def test_a_programme_stops_when_a_purchase_from_the_pool_allows_a_dump(orders, shares, pool, expected):
    table = position().found("GT", {ANNA: 2}).found("CPR", shares, pool=pool).stock_round(turn=BEN)

    table.play(buy("CPR", from_pool=True), PASS, PASS)

    assert reason(table, orders) == expected


def test_a_dump_that_would_fall_on_another_player_stops_nothing():
    table = position().found("CPR", {CLEO: 3, ANNA: 2, BEN: 2}, pool=3).stock_round(turn=BEN)

    assert reason(table.play(buy("CPR", from_pool=True)), PASSING) is None


@pytest.mark.parametrize(("number", "expected"), [(1, None), (2, "dump")])
def test_buying_stops_when_its_own_purchase_allows_a_dump_once_shares_may_be_sold(number, expected):
    table = position().found("GT", {BEN: 2, ANNA: 1}).stock_round(number)

    table.play(next_move(table.state, BUYING))

    assert reason(table, BUYING) == expected


def test_orders_need_a_stock_round_and_a_corporation_that_can_float():
    for table, code in [
        (auction(), "no_stock_round"),
        (position().stock_round(), "not_founded"),
        (position().found("GT").stock_round(), "floated_already"),
    ]:
        with pytest.raises(Refusal) as refused:
            check(table.state, BUYING)
        assert refused.value.code == code
