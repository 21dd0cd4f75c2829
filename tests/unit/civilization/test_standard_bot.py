import pytest

import roundhouse
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.tables import space_text, table

FORT_CARDS = ["fortified", "expeditionary"]


def choice(game):
    return roundhouse.bot("standard", seed=0).choose(game.game.view(game.seat)).message


def test_an_army_takes_a_fort_sooner_than_a_barbarian():
    game = table(
        {"row": ["growth", "culture", "science", "economy", "industry", "military"]},
        spaces=[{"at": ["2,0"], "terrain": "forest", "fort": True}, {"at": ["0,1"], "barbarian": "A"}],
    )

    assert choice(game) == moves.PickCard(position=5)
    assert space_text(choice(game.card("military")).space) == "2,0"


@pytest.mark.parametrize(("card", "wanted"), [("diplomatic_hoarder", "1,0"), ("explorer_aesthetic", "-1,0")])
def test_a_control_token_goes_where_it_serves_a_cards_nearer_agenda(card, wanted):
    on_the_edge = [f"{-step},{step - 6}" for step in range(6)]
    game = table(
        {"tokens": on_the_edge},
        spaces=[
            {"at": ["1,0"], "resource": "oil"},
            {"at": ["-2,0"], "terrain": "water"},
        ],
        victory_cards=[*FORT_CARDS, card],
    )

    assert space_text(choice(game.card("culture")).space) == wanted
