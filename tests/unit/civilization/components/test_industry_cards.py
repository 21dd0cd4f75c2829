"""The industry cards."""

import pytest

from tests.support.civilization.situations import RING, farthest, holding, land, turn_is_over
from tests.support.civilization.tables import table

component = pytest.mark.component
PETRA = {"on_offer": ["petra"]}
"""Petra costs 7, and takes oil and diamond."""


@pytest.mark.parametrize(
    ("card", "reach", "water"),
    [
        pytest.param("pottery", 2, False, marks=component("pottery")),
        pytest.param("animal_husbandry", 3, False, marks=component("animal_husbandry")),
        pytest.param("nationalism", 4, True, marks=component("nationalism")),
        pytest.param("urbanization", 5, True, marks=component("urbanization")),
        pytest.param("industrialization", 4, True, marks=component("industrialization")),
        pytest.param("construction", 3, False, marks=component("construction")),
        pytest.param("craftsmanship", 2, False, marks=component("craftsmanship")),
    ],
)
def test_an_industry_card_builds_a_city_on_allowed_terrain_within_its_range(card, reach, water):
    game = table(holding(card, 2), spaces=[land("hills", "0,2"), land("forest", "0,-2")]).card("industry")
    assert (farthest(game), game.spaces() & {"0,2", "0,-2"}) == (reach, {"0,2"})
    assert game.space(f"{reach},0").cities() == {"0,0", f"{reach},0"}
    island = table(holding(card, 2), spaces=[land("water", *RING)]).card("industry")
    assert ("2,0" in island.spaces()) == water


@pytest.mark.parametrize(
    "card",
    [
        pytest.param("pottery", marks=component("pottery")),
        pytest.param("animal_husbandry", marks=component("animal_husbandry")),
        pytest.param("nationalism", marks=component("nationalism")),
        pytest.param("urbanization", marks=component("urbanization")),
        pytest.param("industrialization", marks=component("industrialization")),
        pytest.param("construction", marks=component("construction")),
        pytest.param("craftsmanship", marks=component("craftsmanship")),
    ],
)
def test_an_industry_card_produces_its_slot_towards_a_wonder(card):
    def choosing(slot):
        return table(holding(card, slot, trade={"industry": 3}), **PETRA).card("industry")

    game = choosing(4).component("petra")
    assert (game.state.wonders, game.trade("industry")) == ({(0, 0): "petra"}, 0)
    assert turn_is_over(game)
    assert "petra" not in choosing(3).ids()


@component("animal_husbandry")
@pytest.mark.parametrize(("kind", "field"), [("caravan", "caravans"), ("army", "armies")])
def test_animal_husbandry_builds_under_a_figure_anywhere_and_sends_it_home(kind, field):
    game = table(holding("animal_husbandry", 1, **{field: ["6,0"]}), spaces=[land("mountains", "6,0")])
    game.card("industry").figure(kind)
    assert (game.cities(), game.figures(kind)) == ({"0,0", "6,0"}, [None])


@component("animal_husbandry")
def test_animal_husbandry_needs_a_legal_space_under_the_figure():
    game = table(holding("animal_husbandry", caravans=["1,0"], armies=["6,0"])).card("industry")
    assert [move.figure.kind for move in game.offered() if hasattr(move, "figure")] == ["army"]


@component("nationalism")
def test_nationalism_produces_seven_in_the_fifth_slot():
    game = table(holding("nationalism"), on_offer=["petra", "oracle"]).card("industry")
    assert game.ids() & {"petra", "oracle"} == {"petra"}
    assert game.component("petra").state.wonders == {(0, 0): "petra"}


@component("urbanization")
def test_urbanization_puts_two_tokens_on_allowed_terrain_next_to_the_new_city():
    game = table(holding("urbanization", 2), spaces=[land("forest", "4,0")]).card("industry").space("3,0")
    assert game.spaces() == {"2,0", "2,1", "3,1", "3,-1", "4,-1"}
    assert game.space("2,0", "3,1").tokens() == {"2,0", "3,1"}
    assert turn_is_over(game)


@component("industrialization")
def test_industrialization_produces_one_more_for_each_district():
    def offer(**districts):
        return table(holding("industrialization", districts=districts), **PETRA).card("industry").ids()

    assert "petra" in offer(campus="1,0", encampment="0,1")
    assert "petra" not in offer(campus="1,0")


@component("construction")
def test_construction_makes_resources_and_natural_wonders_worth_three():
    def choosing(card):
        seat = holding(card, 1, resources=["diamond"], tokens=["1,0"])
        return table(seat, spaces=[{"at": ["1,0"], "natural_wonder": "gobustan"}], **PETRA).card("industry")

    assert choosing("construction").component("petra").spend("gobustan").state.wonders == {(0, 0): "petra"}
    assert "petra" not in choosing("pottery").ids()


@component("craftsmanship")
def test_craftsmanship_moves_the_dial_for_a_wonder_but_not_for_a_city():
    def choosing():
        return table(holding("craftsmanship", resources=["oil"]), **PETRA).card("industry")

    assert choosing().component("petra").player().tech == 1
    assert choosing().space("2,0").player().tech == 0
