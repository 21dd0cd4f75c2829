import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.moves_pb2 import Bid, Found
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_HIDDEN
from tests.support.rail.tables import ANNA, BEN, CLEO, DORA, PASS, auction, buy

VALUES = {"HB": 20, "SC": 50, "NWR": 80, "TB": 140, "CP": 180}


def bid(private, price=None):
    return Bid(private=private, price=VALUES[private] if price is None else price)


@pytest.mark.parametrize(("players", "cash"), [(2, 900), (3, 600), (4, 450), (5, 360), (6, 300)])
def test_the_players_share_1800_of_the_banks_money(players, cash):
    table = auction(players)

    assert [table.cash[seat] for seat in range(players)] == [cash] * players
    assert table.cash["bank"] == 7200


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"players": 1}, "player_count"),
        ({"players": 7}, "player_count"),
        ({"rebellion": 9}, "wrong_options"),
        ({"rebellion": REBELLION_HIDDEN}, "hidden_train_chosen"),
        ({"rebellion_train": "D"}, "bad_option"),
        ({"bonus_share": "SC"}, "bad_option"),
    ],
)
def test_a_table_that_cannot_exist_is_not_set(options, code):
    with pytest.raises(Refusal) as refused:
        auction(**options)

    assert refused.value.code == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (bid("HB", 15), "fixed_price"),
        (bid("HB", 25), "fixed_price"),
        (bid("SC", 50), "bid_too_low"),
        (bid("SC", 57), "bid_step"),
        (bid("SC", 605), "cash_tied_up"),
        (bid("XY", 55), "unknown_private"),
        (buy("CPR"), "wrong_step"),
    ],
)
def test_the_cheapest_private_has_a_price_and_the_others_take_bids_in_fives(move, code):
    assert auction().refusal(move) == code


def test_only_the_player_in_turn_may_move():
    assert auction().refusal(bid("HB"), seat=BEN) == "out_of_turn"


def test_a_private_is_sold_once():
    table = auction().play(bid("HB"))

    assert (table.state.privates, table.cash[ANNA]) == ({"HB": ANNA}, 580)
    assert table.refusal(bid("HB")) == "private_sold"


@pytest.mark.parametrize("other", [bid("HB"), bid("SC", 55), bid("TB", 145)])
def test_money_in_a_bid_is_tied_up_except_for_raising_that_bid(other):
    table = auction(4).play(bid("CP", 435), PASS, PASS, PASS)

    assert table.refusal(other) == "cash_tied_up"
    table.play(bid("CP", 450))
    assert table.state.auction.bids_on("CP") == {ANNA: 450}


def test_an_outbid_bid_still_ties_up_its_money():
    table = auction(4).play(bid("CP", 435), bid("CP", 440), PASS, PASS)

    assert table.refusal(bid("HB")) == "cash_tied_up"


def test_lone_bids_win_one_after_another_and_use_no_turns():
    table = auction(4).play(bid("SC", 55), bid("NWR", 90))

    table.play(bid("HB"))

    assert table.state.privates == {"HB": CLEO, "SC": ANNA, "NWR": BEN}
    assert (table.cash[ANNA], table.cash[BEN], table.seat) == (395, 360, DORA)


def test_in_a_contest_the_lowest_bidder_raises_or_drops_out():
    table = auction(4).play(bid("SC", 55), bid("SC", 60), bid("HB"))
    assert table.seat == ANNA
    assert table.refusal(bid("NWR", 85)) == "contest_first"
    assert table.refusal(bid("SC", 60)) == "bid_too_low"

    table.play(bid("SC", 65), PASS)

    assert table.state.privates["SC"] == ANNA
    assert (table.cash[ANNA], table.cash[BEN], table.seat) == (385, 450, DORA)


def test_a_round_of_passes_takes_five_off_whichever_private_is_cheapest_and_pays_no_income():
    table = auction().play(bid("HB"), PASS, PASS, PASS)

    table.play(bid("SC", 45), bid("NWR"))

    assert [table.cash[seat] for seat in (ANNA, BEN, CLEO)] == [580, 555, 520]


def test_a_private_reduced_to_nothing_goes_to_the_next_player_as_their_turn():
    table = auction().play(*[PASS] * 12)

    assert (table.state.privates, table.cash[ANNA], table.seat) == ({"HB": ANNA}, 600, BEN)


def test_the_last_two_privates_bring_free_shares_and_the_buyer_of_cp_sets_the_par_of_cpr():
    table = auction(bonus_share="GT").play(*map(bid, VALUES))
    assert table.refusal(PASS) == "cpr_par_first"
    assert table.refusal(Found(corporation="GT", par=90)) == "cpr_par_first"
    assert table.refusal(Found(corporation="CPR", par=91)) == "not_a_par_price"

    table.play(Found(corporation="CPR", par=90))

    assert (table["GT"].holdings, table["CPR"].holdings) == ((1, 0, 0), (0, 2, 0))
    assert (table.cash[ANNA], table.cash[BEN]) == (440, 370)
    assert (table.step, table.seat) == ("stock", CLEO)
