import pytest

from tests.support.rail.tables import ANNA, BEN, CLEO, DORA, buy, position, sell


@pytest.mark.parametrize(("held", "president"), [(2, BEN), (3, ANNA)])
def test_a_buyer_takes_the_presidency_only_with_strictly_more(held, president):
    table = position().found("GT", {BEN: 3, ANNA: held}).stock_round()

    table.play(buy("GT"))

    assert table["GT"].president == president


@pytest.mark.parametrize(("sold", "president"), [(1, ANNA), (2, BEN), (3, BEN), (4, BEN)])
def test_a_president_who_sells_below_a_rival_loses_the_presidency(sold, president):
    table = position().found("GT", {ANNA: 4, BEN: 3}).stock_round()

    table.play(sell("GT", sold))

    assert (table["GT"].president, table["GT"].pool) == (president, sold)
    assert table.cash[ANNA] == 600 + 100 * sold


@pytest.mark.parametrize(("anna", "president"), [(2, DORA), (3, ANNA)])
def test_the_largest_holder_succeeds_and_among_equals_the_first_to_the_left(anna, president):
    table = position(players=4).found("GT", {CLEO: 3, ANNA: anna, BEN: 2, DORA: 2}).stock_round(turn=CLEO)

    table.play(sell("GT", 2))

    assert table["GT"].president == president


@pytest.mark.parametrize("sold", [1, 2])
def test_the_presidents_certificate_never_stays_in_the_pool(sold):
    table = position().found("GT", {ANNA: 2, BEN: 1, CLEO: 1}).stock_round()

    assert table.refusal(sell("GT", sold)) == "no_successor"
