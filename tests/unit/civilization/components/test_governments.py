"""The governments."""

import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.situations import holding, land
from tests.support.civilization.tables import table

component = pytest.mark.component
LADDER = [
    land("hills", "1,0", "2,0"),
    land("forest", "0,1", "0,2"),
    land("desert", "-1,0", "-2,0"),
    land("mountains", "0,-1", "0,-2"),
]
GOVERNMENTS = pytest.mark.parametrize(
    ("government", "type", "shift"),
    [
        pytest.param("republic", "culture", 2, marks=component("republic")),
        pytest.param("monarchy", "growth", 2, marks=component("monarchy")),
        pytest.param("oligarchy", "economy", 2, marks=component("oligarchy")),
        pytest.param("autocracy", "military", 2, marks=component("autocracy")),
        pytest.param("democracy", "science", 1, marks=component("democracy")),
        pytest.param("communism", "industry", 1, marks=component("communism")),
    ],
)


def strength(game, type):
    """A card's strength: the steps on the tech dial, or else the hardest terrain on offer."""
    game.card(type)
    if type == "science":
        return game.player().tech
    if type == "growth":
        game.component("campus")
    return 1 + sum(bool(game.spaces().intersection(rung["at"])) for rung in LADDER)


@GOVERNMENTS
def test_a_government_shifts_the_card_of_its_type(government, type, shift):
    assert strength(table(holding(type, 2), spaces=LADDER), type) == 2
    assert strength(table(holding(type, 2, government=government), spaces=LADDER), type) == 2 + shift


@GOVERNMENTS
def test_a_government_is_adopted_by_choosing_a_card_of_its_type_in_the_first_slot(government, type, shift):
    game = table(holding(type, 1), round=3, turn=1).card("culture").done().card(type)
    assert [event.government for event in game.events(events.GovernmentChosen)] == [government]
    game.done().card(type)
    assert game.events(events.CardResolving)[-1].slot == 1 + shift
