"""The bank's pool of trains, and phase 5, in 1830 and 1889."""

import pytest

from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, position, sell, train

# For each title: a corporation and the tiles that give it a route, and two rivals in the order of discards.
CASTS = {"1830": ("B&M", {}, "PRR", "NYC"), "1889": ("UR", {"B5": "9/0"}, "AR", "IR")}
pytestmark = pytest.mark.parametrize("title", CASTS)


def buyer(title, phase, pool="", **holdings):
    name, tiles, *rivals = CASTS[title]
    table = position(phase, title=title).tiles(**tiles).found(name, **holdings)
    table.state.train_pool = tuple(pool.split())
    return table, name, *rivals


def test_phase_five_closes_the_privates_and_sends_trains_above_two_to_the_pool(title):
    table, name, first, second = buyer(title, "4", trains="3 4")
    table.found(second, {BEN: 6}, trains="3 3 4", cell=(0, 9)).found(first, {CLEO: 6}, trains="3 3 4")
    table.privates(**dict(zip(table.spec.privates, (BEN, name), strict=False))).next_train("5")

    table.operate(name, Step.TRAINS).play(train("5", 450))

    discarding = []
    for type in "344":
        discarding.append(table.state.over_limit)
        table.play(moves.DiscardTrain(train=type))
    assert (discarding, table.state.privates) == ([first, second, name], {})
    assert [(each.train, each.left, each.price) for each in table.view().train_pool] == [
        ("3", 1, 180),
        ("4", 2, 300),
    ]


def test_any_train_of_the_pool_sells_at_its_printed_price_beside_the_new_one(title):
    table, name, *_ = buyer(title, "5", "3 4")
    table.operate(name, Step.TRAINS)
    pooled = [train("3", 180, from_pool=True), train("4", 300, from_pool=True)]
    assert table.listed(moves.BuyTrain) == [train("5", 450), *pooled]
    assert table.refusal(train("4", 299, from_pool=True)) == "bank_price"
    assert table.refusal(train("5", 450, from_pool=True)) == "train_not_in_pool"
    assert table.refusal(train("4", 300)) == "train_not_on_sale"

    table.play(pooled[1])

    assert (table[name].trains, table.state.train_pool, table.cash[name]) == (("4",), ("3",), 200)
    assert table.state.depot.count("5") == 3


def test_trains_rust_in_the_pool(title):
    table, name, *_ = buyer(title, "5", "3 4 3", cash=700)

    table.next_train("6").operate(name, Step.TRAINS).play(train("6", 630))

    assert table.state.train_pool == ("4",)


@pytest.mark.parametrize(("old", "pool"), [("5", ("5",)), ("4", ())])
def test_a_train_that_is_traded_in_goes_to_the_pool_unless_the_diesel_rusts_it(title, old, pool):
    table, name, *_ = buyer(title, "6", cash=800, trains="4 5")

    table.operate(name, Step.TRAINS).play(train("D", 800, trade_in=old))

    assert table.state.train_pool == pool


def test_the_president_does_not_help_a_treasury_that_can_pay_for_a_train_of_the_pool(title):
    table, name, *_ = buyer(title, "5", "3", cash=213)
    table.next_train("6").set_cash({ANNA: 1000}).operate(name, Step.TRAINS)

    assert table.refusal(train("6", 630)) == "not_cheapest_train"
    assert table.refusal(sell(name, 1)) == "no_emergency"
    assert table.refusal(moves.FinishBuying()) == "must_buy_train"
    assert table.play(train("3", 180, from_pool=True)).cash[ANNA] == 1000


def test_an_emergency_raises_only_what_the_pools_cheapest_train_needs(title):
    table, name, *_ = buyer(title, "5", "4 3", cash=100)
    table.set_cash({ANNA: 0}).operate(name, Step.TRAINS)

    assert table.listed(moves.SellShares) == [sell(name, 1)]
    assert table.refusal(moves.DeclareBankruptcy()) == "can_pay_for_train"
    table.play(sell(name, 1))
    assert table.refusal(train("4", 300, from_pool=True)) == "not_cheapest_train"
    table.play(train("3", 180, from_pool=True))

    assert (table.cash[name], table.cash[ANNA]) == (0, 20)


def test_bankruptcy_is_offered_when_every_pool_of_shares_is_full(title):
    name, tiles, rival, _ = CASTS[title]
    table = position("5", title=title).tiles(**tiles).found(name, {ANNA: 5}, pool=5, cash=0)
    table.found(rival, {ANNA: 5}, pool=5).set_cash({ANNA: 449}).operate(name, Step.TRAINS)

    assert table.listed(moves.SellShares) == table.listed(moves.BuyTrain) == []
    assert table.play(moves.DeclareBankruptcy()).state.end.ending == ENDING_BANKRUPT
