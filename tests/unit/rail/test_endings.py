import pytest

from roundhouse_proto.rail.v1.events_pb2 import TurnBegan
from roundhouse_proto.rail.v1.moves_pb2 import DeclareDividend, VoteToEnd
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANK, ENDING_MANUAL, ENDING_STOCK_MARKET
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, PASS, position, run, sell

AGREE, TAKE_BACK = VoteToEnd(agree=True), VoteToEnd(agree=False)


def played_out(table):
    """How the game ends, and the stock round and operating round that it ends in."""
    table.idle_until(lambda: table.state.end or table.state.stock.number == 3)
    return table.state.end and (table.state.end.ending, table.state.stock.number, table.state.operating_round)


def paying_24(table, cell=(0, 3)):
    table.found("GT", cell=cell, trains="2").line("L8 J8").operate("GT", Step.RUN, rounds=2)
    return table.play(run("2 L8 J8"), DeclareDividend(pay_out=True))


@pytest.mark.parametrize(("bank", "end"), [(23, (ENDING_BANK, 1, 2)), (24, None)])
def test_a_bank_that_cannot_pay_ends_the_game_after_the_set(bank, end):
    table = paying_24(position().set_cash({"bank": bank}))

    assert (table.cash["bank"], table.cash[ANNA]) == (bank - 24, 624)
    assert played_out(table) == end


def test_a_bank_broken_in_a_stock_round_stays_broken_and_ends_the_game_after_the_next_set():
    table = position("3").found("GT").set_cash({"bank": 99}).stock_round()

    table.play(sell("GT", 1)).set_cash({"bank": 1000})

    assert played_out(table) == (ENDING_BANK, 2, 2)


@pytest.mark.parametrize("bank", [7200, 0])
def test_a_price_of_350_ends_the_game_after_this_operating_round_even_with_a_broken_bank(bank):
    table = paying_24(position().found("CPR").set_cash({"bank": bank}), cell=(0, 14))

    assert played_out(table) == (ENDING_STOCK_MARKET, 1, 1)
    assert [turn.corporation for turn in table.events(TurnBegan)] == ["CPR"]


def test_a_sold_out_rise_to_350_ends_the_game_with_the_stock_round():
    table = position().found("GT", {ANNA: 6, BEN: 4}, cell=(1, 15)).stock_round()

    assert played_out(table) == (ENDING_STOCK_MARKET, 2, 0)
    assert table.state.end.scores == [600 + 6 * 350, 600 + 4 * 350, 600]


def test_when_all_agree_the_game_is_scored_as_cash_shares_and_privates():
    table = position().found("GT").privates(TB=BEN, NWR="GT").stock_round()
    table.state.update_corporation("QLL", holdings=(0, 1, 0))

    table.play(AGREE, seat=CLEO).play(AGREE, seat=BEN).play(AGREE, seat=ANNA)

    assert (table.state.end.ending, table.state.end.scores) == (ENDING_MANUAL, [1200, 740, 600])
    assert table.refusal(TAKE_BACK, seat=ANNA) == "game_over"


def test_a_seat_votes_once_and_may_take_its_vote_back():
    table = position(players=2).stock_round().play(AGREE, seat=BEN)
    assert table.refusal(AGREE, seat=BEN) == "voted_already"
    assert table.refusal(TAKE_BACK, seat=ANNA) == "no_vote"

    table.play(TAKE_BACK, seat=BEN).play(AGREE, seat=ANNA)

    assert table.state.end is None


def test_votes_lapse_when_play_goes_on():
    table = position(players=2).stock_round().play(AGREE, seat=BEN)

    table.play(PASS).play(AGREE, seat=ANNA)

    assert (table.state.end, table.state.votes_to_end) == (None, {ANNA})
