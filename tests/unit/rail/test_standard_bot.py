import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, DONE_BUYING, PASS, auction, position, run, sell, train


def play_out(names, seed):
    """Play a whole game with a new bot for each move, as a server does."""
    game, made = roundhouse.new_game("1882", len(names), seed=seed), []
    while (seat := game.next_seat) is not None:
        made.append(roundhouse.bot(names[seat], seed=len(made)).choose(game.view(seat)))
        game.play(made[-1])
        assert len(made) < 3000
    return game, made


def choice(table):
    rail, seat = load_title("1882"), table.seat
    listed = [
        Move(seat, one.move, one.range, one.label)
        for service in table.game.turn.services
        for one in rail.rules[service].moves(table.state, seat)
    ]
    view = View(seat, rail.title.view(table.state, (seat,)), listed)
    return roundhouse.bot("standard", seed=0).choose(view).message


@pytest.fixture(scope="module")
def standard_game():
    return play_out(["standard"] * 3, seed=1)


def test_standard_bots_reach_the_diesels_or_break_the_bank(standard_game):
    state = standard_game[0].view().state

    assert state.phase == "D" or state.bank_broken
    assert sum(corporation.floated for corporation in state.corporations) >= 5
    assert max(corporation.revenue for corporation in state.corporations) >= 250


def test_standard_bots_make_no_offers_and_trade_sparingly(standard_game):
    kinds = [move.kind for move in standard_game[1]]

    assert "answer_offer" not in kinds
    assert kinds.count("sell_shares") < kinds.count("buy_share") / 2


def test_the_same_seeds_give_the_same_game(standard_game):
    assert play_out(["standard"] * 3, seed=1)[0].log() == standard_game[0].log()


@pytest.mark.parametrize("seat", [0, 3])
def test_the_standard_bot_alone_wins_against_three_random_bots(seat):
    game, _ = play_out(["standard" if other == seat else "random" for other in range(4)], seed=seat)

    assert [standing.seat for standing in game.standings() if standing.place == 1] == [seat]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_standard_bot_has_a_legal_move_wherever_random_play_leads(players):
    game = roundhouse.new_game("1882", players, seed=players)
    standard, random = roundhouse.bot("standard", seed=1), roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None and game.round < 15:
        view = game.view(seat)
        chosen = standard.choose(view)
        game.copy().play(chosen)
        assert chosen.kind in {move.kind for move in view.moves}
        game.play(random.choose(view))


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
