"""The rules in which 1889 differs from 1830, but for the privates' powers."""

from functools import partial

import pytest

from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT
from roundhouse_rail.connectivity import entered_edges
from roundhouse_rail.state import Step
from tests.support.rail import tables
from tests.support.rail.tables import ANNA, BEN, CLEO, PASS, buy, lay, run, sell, train

position = partial(tables.position, title="1889")
BANKRUPT = moves.DeclareBankruptcy()


@pytest.mark.parametrize(("players", "last"), [(2, "DR"), (3, "SIR"), (4, "UTF"), (6, "UTF")])
def test_the_dearest_privates_need_more_players(players, last):
    assert tables.auction(players, "1889").view().privates[-1].id == last


def test_a_private_that_is_left_out_takes_no_bid():
    assert tables.auction(2, "1889").refusal(moves.Bid(private="UTF", price=200)) == "private_not_in_game"


def traders():
    return position().found("AR", {ANNA: 5}).found("IR", {ANNA: 5}).found("SR", {BEN: 2}).stock_round()


def test_sales_come_before_the_purchase_or_after_it():
    before = traders().play(sell("AR", 1), sell("IR", 1), buy("SR"))
    after = traders().play(buy("SR"), sell("AR", 1), sell("IR", 1))

    assert before["IR"].pool == after["IR"].pool == 1
    assert traders().play(sell("AR", 1), buy("SR")).seat == BEN


def test_a_corporation_is_sold_once_in_a_turn():
    table = traders().play(sell("AR", 1))
    assert table.refusal(sell("AR", 1)) == "sold_this_turn"

    assert table.play(PASS, PASS, PASS, sell("AR", 1))["AR"].pool == 2


@pytest.mark.parametrize("title", ["1882", "1889"])
def test_players_sell_no_privates_to_each_other(title):
    table = tables.position(title=title)
    private = next(iter(table.spec.privates))
    table.privates(**{private: BEN}).stock_round()

    assert table.refusal(moves.OfferForPrivate(private=private, price=20)) == "no_private_trades"


def test_a_corporation_floats_at_half():
    table = position().found("AR", {CLEO: 3}).stock_round().play(buy("AR"), PASS)
    assert not table["AR"].floated

    table.play(buy("AR"))

    assert (table["AR"].floated, table.cash["AR"]) == (True, 1000)


def test_every_home_is_placed_as_the_round_begins():
    table = position().found("KO", home=False).found("UR", home=False).found("AR", {BEN: 2}).stock_round()

    table.play(PASS, PASS, PASS)

    assert (table.state.operating, table.step) == ("KO", "track")
    assert {token.owner: token.hex for token in table.state.tokens} == {"KO": "K4", "UR": "B7"}


def test_an_upgrade_must_add_track_that_the_corporation_reaches():
    table = position("3").found("UR").tiles(B5="9/0").operate("UR")
    assert table.refusal(lay("B5", "27/3")) == "upgrade_of_no_use"

    assert table.play(lay("B5", "23/0")).state.tiles["B5"] == ("23", 0)


def test_in_1830_an_upgrade_need_not_be_of_use():
    table = tables.position("3", title="1830").found("C&O").tiles(G5="9/0").operate("C&O")

    assert table.play(lay("G5", "26/0")).state.tiles["G5"] == ("26", 0)


def test_new_track_is_not_reached_by_coming_round_through_its_own_far_side():
    # The line runs from C8 to D7, and round through E8 and D9 to C10, which points back at C8.
    table = position("3").found("UR").tiles(C8="8/2", D7="8/5", E8="7/1", D9="9/1", C10="5/3").operate("UR")

    assert ("C8", 0) in entered_edges(table.state.layout, "UR")
    assert table.refusal(lay("C8", "25/4")) == "upgrade_of_no_use"


def test_a_better_city_is_of_use_even_if_it_is_blocked():
    table = position("3").found("KO").tiles(J3="9/2", I2="5/5").token("SR", "I2").operate("KO")

    assert table.play(lay("I2", "12/5")).state.tiles["I2"] == ("12", 5)


@pytest.mark.parametrize(
    ("old", "new", "cost"),
    [({}, "438/2", 80), ({"I4": "438/2"}, "439/0", 80), ({"I4": "439/0"}, "492/0", 80)],
)
def test_every_tile_on_kotohira_pays_for_the_one_before(old, new, cost):
    table = position("5").found("KO").tiles(**old).token("KO", "I4").operate("KO")

    assert table.play(lay("I4", new)).cash["KO"] == 500 - cost


def test_no_corporation_lays_the_port():
    table = position().found("TR").privates(MF="TR").operate("TR")

    assert table.refusal(lay("G10", "437/0")) == "special_tile"
    assert table.is_listed(lay("G10", "58/0"))


@pytest.mark.parametrize(
    ("phase", "type", "revenue"), [("4", "4", 50), ("5", "5", 80), ("D", "6", 80), ("D", "D", 120)]
)
def test_a_red_area_pays_by_phase_and_more_to_a_diesel(phase, type, revenue):
    table = position(phase).found("IR", trains=type).tiles(E2="57/1").operate("IR", Step.RUN)

    assert table.play(run(f"{type} E2 F1"))["IR"].revenue == revenue


def emergency(cash=0, treasury=100, **others):
    """IR must buy a train, and the bank's is a 4-train at ¥300."""
    table = position("4").found("IR", {ANNA: 2, BEN: 2, CLEO: 1}, cash=treasury, cell=(0, 4))
    for name, shares in others.items():
        table.found(name, shares, trains="3")
    return table.tiles(E2="57/1").set_cash({ANNA: cash}).operate("IR", Step.TRAINS)


def test_a_president_never_helps_to_buy_another_corporations_train():
    table = emergency(cash=400, AR={ANNA: 5})

    assert table.refusal(train("3", 101, seller="AR")) == "treasury_short"
    assert table.play(train("3", 100, seller="AR")).cash[ANNA] == 400


def test_after_an_emergency_sale_only_the_banks_train_is_left():
    table = emergency(AR={ANNA: 5}).play(sell("AR", 2))

    assert table.refusal(train("3", 100, seller="AR")) == "sale_is_for_the_bank"
    assert table.play(train("4", 300)).cash[ANNA] == 0


def test_an_emergency_sale_changes_no_president():
    table = emergency(AR={ANNA: 3, BEN: 2})

    assert table.refusal(sell("AR", 2)) == table.refusal(sell("IR", 1)) == "keep_presidency"
    assert table.listed(moves.SellShares) == [sell("AR", 1)]


def test_a_corporation_is_sold_once_in_an_emergency_even_if_that_means_bankruptcy():
    table = emergency(AR={ANNA: 5})
    assert table.refusal(BANKRUPT) == "can_pay_for_train"

    table.play(sell("AR", 1))

    assert table.refusal(sell("AR", 1)) == "sold_this_turn"
    assert table.play(BANKRUPT)["AR"].holdings[ANNA] == 4


def test_a_bankrupt_sells_what_keeps_every_presidency_and_scores_the_rest():
    table = emergency(cash=7, treasury=0, AR={ANNA: 3, BEN: 2}).play(BANKRUPT)

    assert (table.state.end.ending, table.cash[ANNA], table["AR"].president) == (ENDING_BANKRUPT, 0, ANNA)
    assert table.state.end.scores[ANNA] == 2 * 110 + 2 * 90
