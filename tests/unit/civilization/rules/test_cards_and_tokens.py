from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.situations import after_round, attack, diplomacy, land, slot, totals, types
from tests.support.civilization.tables import table

OXFORD = {"oxford_university": "0,0"}
EVEREST = [{"at": ["2,0"], "natural_wonder": "mt_everest"}]


def test_the_dial_offers_exactly_the_level_reached_and_nothing_from_where_it_starts():
    game = table({"row": slot(1, "science"), "tech": 9}).card("science")
    assert {"mass_production", "steam_power"} < game.ids()
    assert game.ids().isdisjoint({"currency", "flight"})
    game = table({"tech": 24}).card("science")
    assert (game.player().tech, game.seat) == (15, 1)


def test_a_gained_card_inherits_tokens_and_government_and_brings_its_figures():
    game = table({"tech": 2, "trade": {"economy": 2}, "government": "oligarchy"})
    game.card("science").component("currency")
    held = game.state.players[0].row[game.position("currency")]
    assert (held.trade, held.government, game.figures("caravan")) == (2, True, [None, None])


def test_the_owner_picks_which_surplus_figure_leaves():
    game = table({"row": ["capitalism"], "tech": 2, "caravans": ["1,0", "2,0", "3,0"]})
    game.card("science").component("currency").figure("caravan", 1)
    assert game.figures("caravan") == ["1,0", "3,0"]


def test_a_type_that_leaves_the_row_takes_its_figures_along():
    game = table({"row": ["flight"], "tech": 2, "armies": ["1,0", "2,0"]}, wonders=OXFORD)
    game.card("science").component("currency").card("flight")
    assert (game.figures("army"), types(game).count("economy")) == ([], 2)


def test_a_type_that_leaves_the_row_takes_its_government_along():
    game = table({"tech": 2, "government": "republic"}, wonders=OXFORD)
    game.card("science").component("currency").card("culture")
    assert not any(held.government for held in game.state.players[0].row)


def test_a_missing_type_comes_back_in_place_of_a_doubled_one_with_its_figures():
    row = ["growth", "culture", "astrology", "foreign_trade", "currency", "industry"]
    game = table({"row": row, "tech": 2}).card("science").component("iron_working").card("currency")
    assert (game.figures("army")[0], game.figures("caravan")) == (None, [None])


def test_a_token_takes_a_resource_and_is_kept_out_by_a_rival_army_but_not_a_caravan():
    game = table({}, {"armies": ["0,1"], "caravans": ["1,0"]}, spaces=[{"at": ["1,0"], "resource": "oil"}])
    assert "0,1" not in game.card("culture").spaces()
    assert (list(game.space("1,0").player().resources), game.state.resources) == (["oil"], {})


def test_a_natural_wonder_defends_with_five_and_follows_its_space():
    game = attack("2,0", {}, {"tokens": ["2,0"]}, spaces=EVEREST)
    assert totals(game)[1] == 1 + 5
    assert [list(game.player(seat).natural_wonders) for seat in (0, 1)] == [["mt_everest"], []]


def test_an_economy_token_adds_movement_to_every_caravan_and_a_military_one_adds_none():
    game = table({"row": ["currency"], "trade": {"economy": 1}}).card("economy").spend()
    assert "5,0" in game.spaces()
    assert "6,0" not in game.spaces()
    assert "5,0" in game.done().spaces()
    game = table({"trade": {"military": 3}}).card("military")
    assert game.spaces() == table().card("military").spaces()
    assert not game.offered(moves.Spend)


def test_a_caravan_crosses_rival_tokens_but_no_barbarian_fort_or_water():
    def reaches_beyond(rival=None, **scenario):
        road = [land("grassland", "10,0", "11,0", "12,0"), *scenario.pop("spaces", [])]
        game = table({"caravans": ["10,0"]}, rival or {}, spaces=road, **scenario).card("economy")
        return "12,0" in game.spaces()

    assert reaches_beyond({"tokens": ["11,0"], "armies": ["11,0"]})
    assert not reaches_beyond(barbarians={"A": "11,0"})
    assert not reaches_beyond(spaces=[{"at": ["11,0"], "fort": True}])
    assert not reaches_beyond(spaces=[land("water", "11,0")])


def test_a_second_card_of_one_rival_replaces_the_first():
    game = table({"diplomacy": [{"card": "joint_war", "giver": 1}]}, {"cities": ["2,0"]})
    game.card("economy").space("2,0").card("science").card("culture").diplomacy("defensive_pact", 1)
    assert (diplomacy(game), game.trade("science"), game.trade("culture")) == (["defensive_pact"], 1, 1)


def test_a_wonder_outlasts_its_city_and_goes_to_whoever_takes_the_space():
    game = after_round(1, {"cities": ["3,0"]}, wonders={"colossus": "3,0"}, barbarians={"A": "2,0"}, dice=[2])
    assert (game.state.wonders, list(game.player().wonders)) == ({(3, 0): "colossus"}, [])
    assert list(table(wonders={"colossus": "1,0"}).card("culture").space("1,0").player().wonders) == [
        "colossus"
    ]


def test_a_district_on_the_map_is_neither_placed_again_nor_displaced():
    game = table({"districts": {"campus": "1,0"}}).card("growth").option("district")
    assert "campus" not in game.ids()
    assert "1,0" not in game.component("encampment").spaces()
