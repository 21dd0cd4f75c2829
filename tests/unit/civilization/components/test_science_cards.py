"""The science cards."""

import pytest

from tests.support.civilization.situations import holding, turn_is_over
from tests.support.civilization.tables import table

component = pytest.mark.component


@component("astrology")
@pytest.mark.parametrize("slot", [1, 4])
def test_astrology_moves_the_dial_by_its_slot_and_the_tokens_spent(slot):
    game = table(holding("astrology", slot, trade={"science": 2})).card("science").spend().done()
    assert (game.player().tech, game.trade("science")) == (slot + 1, 1)


@component("mathematics")
def test_mathematics_first_adds_a_trade_token_to_any_card():
    game = table(holding("mathematics", 2)).card("science").card("military")
    assert (game.player().tech, game.trade("military")) == (2, 1)


@component("mathematics")
def test_a_token_put_on_mathematics_can_be_spent_at_once():
    assert table(holding("mathematics", 2)).card("science").card("science").spend().player().tech == 3


@component("replaceable_parts")
def test_replaceable_parts_gives_a_kind_not_held_whatever_the_natural_wonders_show():
    seat = holding("replaceable_parts", 2, resources=["marble", "mercury"], tokens=["1,0"])
    game = table(seat, spaces=[{"at": ["1,0"], "natural_wonder": "gobustan"}]).card("science")
    assert game.ids() == {"oil", "diamond"}
    game.component("oil")
    assert (game.player().resources, game.player().tech) == (["marble", "mercury", "oil"], 2)


@component("replaceable_parts")
def test_replaceable_parts_gives_nothing_to_a_holder_of_all_four_kinds():
    kinds = ["diamond", "marble", "mercury", "oil"]
    game = table(holding("replaceable_parts", 2, resources=kinds)).card("science")
    assert (game.player().resources, game.player().tech) == (kinds, 2)


def nuclear_power(slot):
    rival = {"tokens": ["3,0", "3,1", "5,0"], "reinforced": ["4,0", "2,1"], "armies": ["3,1", "2,1"]}
    rival["row"] = ["iron_working"]
    return table(holding("nuclear_power", slot, tokens=["2,0"]), rival).card("science")


@component("nuclear_power")
def test_a_strike_destroys_or_weakens_everybodys_tokens_but_destroys_none_under_an_army():
    game = nuclear_power(5).space("3,0")
    assert (game.tokens(0), game.tokens(1)) == (set(), {"3,1", "5,0", "4,0", "2,1"})
    assert (game.reinforced(1), game.player().tech) == (set(), 5)


@component("nuclear_power")
def test_the_dial_moves_when_the_strike_is_skipped_or_the_slot_is_too_low():
    skipped, low = nuclear_power(5).done(), nuclear_power(4)
    assert (skipped.player().tech, low.player().tech) == (5, 4)
    assert len(skipped.tokens(1)) == len(low.tokens(1)) == 5


@component("writing")
@pytest.mark.parametrize(
    ("wonders", "tech"), [({}, 2), ({"petra": "-6,6"}, 2), ({"petra": "0,0", "alhambra": "3,0"}, 3)]
)
def test_writing_takes_one_more_step_for_a_holder_of_world_wonders(wonders, tech):
    game = table(holding("writing", 2, cities=["3,0"]), wonders=wonders).card("science")
    assert game.player().tech == tech


@component("natural_history")
def test_natural_history_adds_a_step_for_each_kind_of_resource_natural_wonders_included():
    seat = holding("natural_history", 2, resources=["oil", "oil", "marble"], tokens=["1,0", "2,0"])
    spaces = [{"at": ["1,0"], "natural_wonder": "gobustan"}, {"at": ["2,0"], "natural_wonder": "grand_mesa"}]
    assert table(seat, spaces=spaces).card("science").player().tech == 2 + 3


def astronomy(**scenario):
    scenario = scenario or {"ready_made": True}
    return table(holding("astronomy", 2, named_rival=1), **scenario).card("science")


@component("astronomy")
def test_astronomy_may_add_either_of_two_tiles_beside_the_capital_tile():
    *rest, second, first = (game := astronomy()).state.stack
    before = game.state.board
    [capital] = [space for space, city in game.state.cities.items() if city.seat == 0]
    game.option("inspect_2").option("lay_1").tile()
    assert game.ids() == {"top_0", "bottom_0"}
    game.option("top_0")
    new = {space for space, land in game.state.board.lands.items() if land.tile == second}
    assert len(new) == 10
    assert new & before.vacant_next_to(before.tile_of(capital))
    assert (game.state.stack, game.player().tech) == ((first, *rest), 2)


@component("astronomy")
def test_astronomy_sends_each_tile_to_the_top_or_the_bottom_unseen_by_rivals():
    *rest, second, first = (game := astronomy()).state.stack
    game.option("inspect_2")
    assert first in game.view(0).drawn_tiles
    assert not {first, second} & set(game.view(1).drawn_tiles)
    game.option("bottom_0").option("bottom_0")
    assert game.state.stack == (*rest, first, second)


@component("astronomy")
def test_astronomy_lays_no_tile_from_a_capital_tile_with_no_edge():
    game = astronomy(spaces=[{"at": ["0,0"], "radius": 1, "tile": "home"}]).option("inspect_1")
    assert game.ids() == {"top_0", "bottom_0"}


@component("astronomy")
def test_astronomy_need_not_look():
    stack = (game := astronomy()).state.stack
    assert turn_is_over(game.done())
    assert (game.state.stack, game.player().tech) == (stack, 2)
