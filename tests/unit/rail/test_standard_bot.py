import pytest

import roundhouse
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import (
    ANNA,
    BEN,
    CLEO,
    DONE_BUYING,
    PASS,
    auction,
    exchange,
    position,
    run,
    sell,
    train,
)


def choice(table, bot="standard", seed=0):
    turn, seat = table.game.turn, table.seat
    listed = [
        Move(seat, one.move, one.range, one.label)
        for service in turn.services_for(seat)
        for one in table.loaded.rules[service].listed(table.state, turn, seat)
    ]
    return roundhouse.bot(bot, seed=seed).choose(View(seat, table.view(), listed)).message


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


@pytest.mark.parametrize(("cash", "pays"), [(0, False), (900, True)])
def test_it_saves_early_for_a_train_that_its_president_could_not_pay_for(cash, pays):
    table = position("4").found("GT", {ANNA: 2, BEN: 2, CLEO: 2}, trains="3", cash=0).line("L8 J8")
    table.set_cash({ANNA: cash}).operate("GT", Step.RUN).play(run("3 L8 J8"))

    assert choice(table) == moves.DeclareDividend(pay_out=pays)


@pytest.mark.parametrize(("cash", "buys"), [(0, False), (2000, True)])
def test_it_buys_a_second_train_that_will_rust_only_if_it_could_replace_it(cash, buys):
    table = position("4", title="1830").found("B&O", trains="4", cash=400).set_cash({ANNA: cash})

    assert choice(table.operate("B&O", Step.TRAINS)) == (train("4", 300) if buys else DONE_BUYING)


def test_it_keeps_a_private_with_a_power_of_the_titles_own():
    table = position("3").found("GT", trains="3 3", cash=170).privates(SC=ANNA).operate("GT", Step.TRAINS)

    assert choice(table) == DONE_BUYING


def test_it_keeps_a_private_that_stays_open():
    table = position("3", 4, "1889").found("AR", trains="3 3 3", cash=300).privates(UTF=ANNA)

    assert choice(table.operate("AR", Step.TRAINS)) == DONE_BUYING


@pytest.mark.parametrize(("price", "accepts"), [(1, False), (110, False), (250, True)])
def test_it_sells_a_private_to_a_player_only_for_a_good_price(price, accepts):
    table = position(title="1830").privates(MH=BEN).stock_round()
    table.play(moves.OfferForPrivate(private="MH", price=price))

    assert choice(table) == moves.AnswerOffer(accept=accepts)


@pytest.mark.parametrize(("trains_left", "exchanges"), [(4, False), (1, True)])
def test_it_exchanges_a_private_that_is_about_to_close(trains_left, exchanges):
    table = position("4", title="1830").found("NYC", {BEN: 6}, trains="4").privates(MH=ANNA)
    table.state.depot = table.state.depot[4 - trains_left :]

    assert (choice(table.stock_round()) == exchange("MH")) == exchanges


def test_it_exchanges_a_private_to_float_its_corporation():
    table = position(title="1889").found("IR", {ANNA: 4}).privates(DR=ANNA).set_cash({ANNA: 0})

    assert choice(table.stock_round()) == exchange("DR")


def test_it_lays_a_privates_extra_tile_and_then_its_own():
    table = position("3", title="1830").found("CPR", trains="2").privates(CS="CPR").operate("CPR")
    table.play(extra := choice(table))

    assert (extra.private, extra.hex) == ("CS", "B20")
    assert isinstance(choice(table), moves.LayTile)


def test_it_lays_a_privates_tile_for_the_station_that_comes_with_it():
    table = position("3", title="1830").found("CPR", trains="2").privates(DH="CPR", CS=BEN)
    table.play(choice(table.tiles(F18="8/5").operate("CPR")))
    table.play(choice(table))

    assert table.tokens_on("F16") == {"CPR": 0}


@pytest.mark.parametrize(("corporation", "lays"), [("AR", True), ("IR", False)])
def test_it_lays_its_own_privates_tile_only_where_its_corporation_gains(corporation, lays):
    table = position(title="1889").found(corporation, trains="2").privates(MF=ANNA).tiles(K8="5/1")

    assert isinstance(choice(table.operate(corporation)), moves.LayPrivateTile) == lays


def test_it_takes_the_sellers_tile_for_its_own_corporation():
    table = position("3", title="1889").found("UR", trains="3").privates(ER=ANNA).tiles(B5="9/0")
    table.operate("UR", Step.TRAINS).play(moves.BuyPrivate(private="ER", price=80))

    assert choice(table).hex == "C4"


def test_it_buys_from_the_pool_when_it_cannot_pay_for_a_new_train():
    table = position("5", title="1830").found("B&O", cash=350).line("I15 J14")
    table.state.train_pool = ("4",)

    assert choice(table.operate("B&O", Step.TRAINS)) == train("4", 300, from_pool=True)


def test_the_random_bot_seldom_offers_for_a_private():
    table = position(title="1830").privates(SV=BEN, CS=BEN, DH=CLEO).stock_round()
    offers = sum(isinstance(choice(table, "random", seed), moves.OfferForPrivate) for seed in range(100))

    assert 0 < offers < 10
