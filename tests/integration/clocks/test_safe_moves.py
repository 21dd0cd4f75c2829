"""What is played for someone who is away."""

import random

import pytest

import roundhouse
from roundhouse.titles import TITLES, load_title
from roundhouse_proto.civilization.v1 import moves_pb2 as civilization
from roundhouse_proto.rail.v1 import moves_pb2 as rail

RAIL, CIVILIZATION = load_title("1882").title, load_title("civilization").title


@pytest.mark.parametrize(
    ("title", "listed"),
    [
        (RAIL, [rail.Bid(price=20), rail.PassTurn()]),
        (RAIL, [rail.AnswerOffer(accept=True), rail.AnswerOffer(accept=False)]),
        (RAIL, [rail.LayTile(), rail.BuyPrivate(), rail.FinishBuilding()]),
        (RAIL, [rail.BuyPrivate(), rail.RunTrains()]),
        (RAIL, [rail.DeclareDividend(), rail.DeclareDividend(pay_out=True)]),
        (RAIL, [rail.BuyTrain(seller="CPR", price=1), rail.BuyTrain(price=300), rail.BuyTrain(price=180)]),
        (RAIL, [rail.DeclareBankruptcy(), rail.SellShares(shares=2), rail.SellShares(shares=1)]),
        (RAIL, [rail.DiscardTrain(train="D"), rail.DiscardTrain(train="5")]),
        (RAIL, [rail.ExchangePrivate(), rail.OfferForPrivate(), rail.PassTurn()]),
        (RAIL, [rail.ExchangePrivate(), rail.DeclareBankruptcy()]),
        (RAIL, [rail.LayPrivateTile(), rail.LayTile()]),
        (CIVILIZATION, [civilization.PickSpace(), civilization.Done()]),
        (CIVILIZATION, [civilization.Spend(), civilization.PickCard()]),
    ],
)
def test_the_safe_move_is_the_one_that_gives_up_least(title, listed):
    assert title.safe_move(listed) == listed[-1]


@pytest.mark.parametrize("title", TITLES)
def test_safe_moves_never_hold_a_game_up(title):
    game, chance = roundhouse.new_game(title, ["Anna", "Ben", "Cleo"], seed=1), random.Random(1)
    for _ in range(150):
        game.play(chance.choice(game.moves()))
    goal = game.round + 4
    for _ in range(2000):
        if game.finished or game.round >= goal:
            return
        listed = [move.message for move in game.view(game.next_seat).moves]
        game.play(load_title(title).title.safe_move(listed))
    pytest.fail(f"still in round {game.round}")
