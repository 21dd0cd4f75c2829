import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, DONE_BUYING, PASS, auction, position, run, sell, train


def choice(table):
    rail, seat = load_title("1882"), table.seat
    listed = [
        Move(seat, one.move, one.range, one.label)
        for service in table.game.turn.services
        for one in rail.rules[service].moves(table.state, seat)
    ]
    view = View(seat, rail.title.view(table.state, (seat,)), listed)
    return roundhouse.bot("standard", seed=0).choose(view).message


def test_it_does_not_chase_a_private_past_its_worth():
    table = auction(2).play(moves.Bid(private="NWR", price=85), moves.Bid(private="NWR", price=200))
    table.play(moves.Bid(private="HB", price=20), moves.Bid(private="SC", price=50))

    assert choice(table) == PASS


def test_it_founds_at_the_highest_par_at_which_it_can_float():
    table = position().set_cash({ANNA: 500, BEN: 0, 2: 0}).stock_round()

    assert choice(table).par == 82


def test_it_sells_down_to_one_share_of_a_rivals_corporation_with_no_train_and_no_cash():
    table = position("5").found("GT", {BEN: 4, ANNA: 3}, cash=10).stock_round()

    assert choice(table) == sell("GT", 2)


def test_it_lays_track_that_gives_its_train_a_route():
    table = position().found("GT", trains="2").operate("GT")
    while table.step == Step.TRACK:
        table.play(choice(table))
    while table.step == Step.TOKEN:
        table.play(choice(table))

    assert choice(table).routes


@pytest.mark.parametrize(("trains", "pays"), [("3", False), ("5", True)])
def test_it_withholds_to_replace_a_train_that_will_rust(trains, pays):
    table = position("5").found("GT", trains=trains, cash=420).line("L8 J8").operate("GT", Step.RUN)
    table.play(run(f"{trains} L8 J8"))

    assert choice(table) == moves.DeclareDividend(pay_out=pays)


def test_it_sells_its_private_to_its_corporation_at_the_highest_price():
    table = position("3").found("GT", trains="3 3", cash=170).privates(NWR=ANNA).operate("GT", Step.TRAINS)

    assert choice(table) == moves.BuyPrivate(private="NWR", price=160)


def test_it_leaves_a_rivals_private_alone():
    table = position("3").found("GT", trains="3 3", cash=170).privates(NWR=BEN).operate("GT", Step.TRAINS)

    assert choice(table) == DONE_BUYING


@pytest.mark.parametrize(("price", "accepts"), [(40, False), (160, True)])
def test_it_parts_with_a_private_only_for_a_good_price(price, accepts):
    table = position("3").found("GT", trains="3").privates(NWR=BEN).operate("GT", Step.TRAINS)
    table.play(moves.BuyPrivate(private="NWR", price=price))

    assert choice(table) == moves.AnswerOffer(accept=accepts)


def test_it_moves_a_spare_train_between_its_corporations_to_pay_for_a_new_one():
    table = position("5").found("GT", cash=200).found("QLL", trains="4 5", cash=300).line("L8 J8")

    assert choice(table.operate("GT", Step.TRAINS)) == train("4", 150, seller="QLL")
