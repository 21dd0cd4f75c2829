"""When programmed moves stop."""

import pytest

from roundhouse_events.play.words import Refusal
from roundhouse_market.programmes import judgement
from roundhouse_proto.rail.v1.moves_pb2 import Found
from roundhouse_proto.rail.v1.programmes_pb2 import Orders
from tests.rail.tables import ANNA, BEN, PASS, auction, buy, position, sell

CLEO = 2
PASSING = Orders(keep_passing={})
BUYING = Orders(buy_until_floated={"corporation": "GT"})


def reason(table, orders):
    """Why Anna's orders stop, had she given them at the start of the round."""
    events = [event for batch in table.game.batches for event in batch.events]
    words = judgement.reason_to_stop(table.state, ANNA, orders, events)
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


def test_the_turn_that_floats_the_corporation_is_ended_before_the_programme_stops():
    table = position().found("GT", {ANNA: 5}).stock_round()

    for expected in None, "floated":
        table.play(judgement.next_move(table.state, BUYING))
        assert reason(table, BUYING) == expected

    assert (table["GT"].holdings[ANNA], table.seat) == (6, BEN)


def test_orders_need_a_stock_round_and_a_corporation_that_can_float():
    for table, code in [
        (auction(), "no_stock_round"),
        (position().stock_round(), "not_founded"),
        (position().found("GT").stock_round(), "floated_already"),
    ]:
        with pytest.raises(Refusal) as refused:
            judgement.check(table.state, BUYING)
        assert refused.value.code == code
