"""What is played for someone who is away."""

import random

import pytest

import roundhouse
from roundhouse_civilization.rules.title import TITLE as CIVILIZATION
from roundhouse_operations.rules.title import TITLE as RAIL
from roundhouse_proto.civilization.v1 import moves_pb2 as civilization
from roundhouse_proto.rail.v1 import moves_pb2 as rail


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
        (CIVILIZATION, [civilization.PickSpace(), civilization.Done()]),
        (CIVILIZATION, [civilization.Spend(), civilization.PickCard()]),
    ],
)
def test_the_safe_move_is_the_one_that_gives_up_least(title, listed):
    assert title.safe_move(listed) == listed[-1]


@pytest.mark.parametrize("title", [RAIL, CIVILIZATION], ids=lambda title: title.name)
def test_safe_moves_never_hold_a_game_up(title):
    game, chance = roundhouse.new_game(title.name, ["Anna", "Ben", "Cleo"], seed=1), random.Random(1)
    for _ in range(150):
        game.play(chance.choice(game.moves()))
    goal = game.round + 4
    for _ in range(2000):
        if game.finished or game.round >= goal:
            return
        game.play(title.safe_move([move.message for move in game.moves()]))
    pytest.fail(f"still in round {game.round}")
