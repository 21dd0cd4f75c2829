"""The growth cards."""

import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.situations import RING, holding, land, turn_is_over
from tests.support.civilization.tables import at, table

component = pytest.mark.component
FAR = ["4,0", "5,0", "6,0"]
EITHER_OR = [
    pytest.param("irrigation", marks=component("irrigation")),
    pytest.param("engineering", marks=component("engineering")),
    pytest.param("mysticism", marks=component("mysticism")),
]
BOTH = [
    pytest.param("sanitation", marks=component("sanitation")),
    pytest.param("globalization", marks=component("globalization")),
]


@pytest.mark.parametrize(
    "card",
    [*EITHER_OR, *BOTH, pytest.param("military_engineering", marks=component("military_engineering"))],
)
def test_a_growth_card_places_a_district_on_allowed_terrain_next_to_a_city(card):
    game = table(holding(card, 2), spaces=[land("hills", "1,0"), land("forest", "0,1")])
    game.card("growth").component("campus")
    assert game.spaces() == set(RING[:5])
    assert game.space("1,0").state.tokens[at("1,0")].district == "campus"


@pytest.mark.parametrize("card", EITHER_OR)
def test_an_early_growth_card_reinforces_as_many_as_its_slot_instead_of_a_district(card):
    game = table(holding(card, 2, tokens=FAR)).card("growth").option("reinforce").space("4,0", "6,0")
    assert (game.reinforced(), game.tokens()) == ({"4,0", "6,0"}, set(FAR))
    assert turn_is_over(game)


@component("irrigation")
def test_irrigation_reinforces_nothing_after_a_district():
    game = table(holding("irrigation", tokens=FAR)).card("growth").option("district")
    assert turn_is_over(game.component("campus").space("1,0"))


@pytest.mark.parametrize("card", BOTH)
def test_a_late_growth_card_reinforces_as_many_as_its_slot_after_the_district(card):
    game = table(holding(card, 2, tokens=FAR)).card("growth").component("campus").space("1,0")
    if game.step == "name_district":
        game.component("campus")
    assert game.space("1,0", "6,0").reinforced() == {"1,0", "6,0"}
    assert turn_is_over(game)


@component("engineering")
def test_engineering_adds_a_token_on_allowed_terrain_next_to_the_new_district():
    game = table(holding("engineering", 2), spaces=[land("forest", "2,-1")])
    game.card("growth").component("campus").space("1,0")
    assert game.spaces() == {"2,0", "1,1", "0,1", "1,-1"}
    assert game.space("2,0").tokens() == {"1,0", "2,0"}


@component("engineering")
def test_engineering_adds_its_token_to_an_old_district_when_none_is_placed():
    game = table(holding("engineering", districts={"campus": "4,0"})).card("growth").option("district").done()
    assert game.space("5,0").tokens() == {"4,0", "5,0"}


@component("globalization")
def test_globalization_has_everybody_use_the_named_district_starting_with_its_owner():
    seats = [
        {"districts": {"campus": "1,0", "commercial_hub": "0,1"}},
        holding("globalization", districts={"campus": "3,0"}),
        {"districts": {"campus": "5,0"}},
    ]
    game = table(*seats, spaces=[land("mountains", "1,0", "3,0", "5,0"), land("desert", "0,1")], turn=1)
    game.card("growth").done().component("campus")
    assert [event.seat for event in game.events(events.TradeChanged)] == [1, 2, 0]
    assert [game.trade("science", seat) for seat in range(3)] == [1, 1, 1]


@component("mysticism")
@pytest.mark.parametrize("side", ["tokens", "reinforced"])
def test_mysticism_puts_a_displaced_token_beside_the_district_on_its_side_and_any_terrain(side):
    def displacing(card):
        seat = holding(card, 1, **{side: ["1,0"]})
        game = table(seat, spaces=[land("mountains", "2,0"), land("water", "2,-1")]).card("growth")
        return (game.option("district") if side == "tokens" else game).component("campus").space("1,0")

    game = displacing("mysticism")
    assert game.spaces() == {"2,0", "1,1", "0,1", "1,-1"}
    game.space("2,0")
    assert (game.tokens(), game.reinforced()) == ({"1,0", "2,0"}, {"2,0"} if side == "reinforced" else set())
    assert turn_is_over(displacing("irrigation"))


@component("mysticism")
def test_mysticism_gives_no_token_when_none_is_displaced():
    assert turn_is_over(table(holding("mysticism")).card("growth").component("campus").space("1,0"))


@component("military_engineering")
def test_military_engineering_garrisons_any_city_and_reinforces_at_and_around_armies():
    seat = {
        "leader": "rome",
        "row": ["iron_working", "military_engineering"],
        "cities": ["0,4"],
        "armies": ["4,0"],
        "tokens": [*FAR, "0,5", "1,0"],
    }
    game = table(seat).card("growth").done()
    assert game.spaces() == {"0,0", "0,4"}
    game.space("0,4")
    assert (game.figures("army"), game.reinforced()) == (["4,0", "0,4"], {"4,0", "5,0", "0,5"})
