import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.situations import attacking, resources
from tests.support.civilization.tables import at, table

component = pytest.mark.component

TAKES = {"marble": "stonehenge", "mercury": "stonehenge", "oil": "petra", "diamond": "petra"}
"""A world wonder of cost 7 that takes each resource."""
SHOWN = {
    "cliffs_of_dover": "marble",
    "crater_lake": "mercury",
    "galapagos_islands": "mercury",
    "gobustan": "oil",
    "grand_mesa": "diamond",
    "ha_long_bay": "diamond",
    "mato_tipila": "mercury",
    "mt_everest": "oil",
    "mt_kilimanjaro": "oil",
    "pantanal": "marble",
    "the_dead_sea": "marble",
    "torres_del_paine": "diamond",
}
EVEREST = [{"at": ["2,0"], "natural_wonder": "mt_everest"}]


@pytest.mark.parametrize("id", [pytest.param(id, marks=component(id)) for id in SHOWN])
def test_a_natural_wonder_pays_as_the_resource_it_shows_and_is_kept(id):
    game = table(
        {"row": ["industry"], "tokens": ["2,0"]},
        spaces=[{"at": ["2,0"], "natural_wonder": id}],
        on_offer=["stonehenge", "petra", "great_lighthouse", "oracle"],
    ).card("industry")
    assert game.ids() == {TAKES[SHOWN[id]]}
    game.component(TAKES[SHOWN[id]])
    assert game.state.wonders == {at("0,0"): TAKES[SHOWN[id]]}
    assert [event.source for event in game.events(events.AbilityUsed)] == [id]
    assert list(game.player().natural_wonders) == [id]


@pytest.mark.parametrize(("id", "shown"), SHOWN.items())
def test_a_natural_wonder_is_of_no_other_resource(id, shown):
    wonders = {"great_lighthouse": {"diamond", "mercury"}, "terracotta_army": {"oil", "marble"}}
    wonders |= {"hanging_gardens": {"marble", "diamond"}, "oracle": {"mercury", "marble"}}
    player = {"row": ["industry"], "tokens": ["2,0"], "trade": {"industry": 1}}
    game = table(player, spaces=[{"at": ["2,0"], "natural_wonder": id}], on_offer=list(wonders))
    assert game.card("industry").ids() == {wonder for wonder, kinds in wonders.items() if shown in kinds}


def test_a_natural_wonder_is_taken_only_at_slot_five_and_is_no_resource_token():
    spaces = [{"at": ["1,0"], "natural_wonder": "pantanal"}]
    assert "1,0" not in table({"row": ["culture", "military"]}, spaces=spaces).card("culture").spaces()
    game = table({"row": ["culture"]}, spaces=spaces).card("culture").space("1,0")
    assert (list(game.player().natural_wonders), resources(game)) == (["pantanal"], [])


def test_a_natural_wonder_follows_its_space():
    game = attacking(spaces=EVEREST, dice=[6, 1])
    assert [list(game.player(seat).natural_wonders) for seat in (0, 1)] == [["mt_everest"], []]
