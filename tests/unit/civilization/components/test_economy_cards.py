"""The economy cards."""

import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard
from tests.support.civilization.situations import farthest, holding, land, turn_is_over
from tests.support.civilization.tables import at, table

component = pytest.mark.component


def trade_at(game, space):
    """Trade at a space, up to the arrival's effects.

    A rival city's tokens go on growth, and no card is taken.
    """
    game.space(space)
    while game.step == "gain_trade":
        game.play(game.offered(PickCard)[0])
    return game.done()


@pytest.mark.parametrize(
    ("card", "caravans", "movement", "water"),
    [
        pytest.param("foreign_trade", 1, 3, False, marks=component("foreign_trade")),
        pytest.param("currency", 2, 4, False, marks=component("currency")),
        pytest.param("steam_power", 2, 6, True, marks=component("steam_power")),
        pytest.param("capitalism", 3, 6, True, marks=component("capitalism")),
        pytest.param("wheel", 1, 4, False, marks=component("wheel")),
        pytest.param("shipbuilding", 2, 4, True, marks=component("shipbuilding")),
        pytest.param("cartography", 2, 6, True, marks=component("cartography")),
        pytest.param("banking", 2, 6, True, marks=component("banking")),
    ],
)
def test_an_economy_card_moves_each_of_its_caravans_over_allowed_terrain(card, caravans, movement, water):
    spaces = [
        {"at": ["0,0"], "radius": 7},
        land("water", "0,1"),
        land("hills", "0,-1"),
        land("forest", "-1,0"),
    ]
    game = table(holding(card, 2), spaces=spaces)
    game.finish().card("economy")
    assert farthest(game) == movement
    assert game.spaces() & {"0,1", "0,-1", "-1,0"} == ({"0,1", "0,-1"} if water else {"0,-1"})
    game.space(*[f"{movement},0"] * caravans)
    assert game.figures("caravan") == [f"{movement},0"] * caravans


@component("currency")
def test_a_caravan_with_currency_defeats_a_barbarian_for_no_reward_and_goes_on():
    spaces = [{"at": ["1,0"], "barbarian": "A"}]
    game = table(holding("currency"), spaces=spaces).card("economy").space("1,0")
    assert (game.barbarians(), game.events(events.TradeChanged), farthest(game)) == ({}, [], 4)
    assert "1,0" not in table(holding("foreign_trade"), spaces=spaces).card("economy").spaces()


@component("currency")
def test_a_caravan_with_currency_trades_at_the_city_state_that_it_frees():
    spaces = [{"at": ["2,0"], "city_state": "seoul"}, {"at": ["5,0"], "barbarian": "A"}]
    game = table(holding("currency"), spaces=spaces, barbarians={"A": "2,0"}).card("economy").space("2,0")
    assert (game.barbarians(), game.trade("science")) == ({}, 2)


@component("steam_power")
def test_steam_power_swaps_one_resource_after_the_caravans_have_moved():
    game = table(holding("steam_power", resources=["oil", "oil"])).card("economy").done().done()
    game.component("oil").component("diamond")
    assert game.player().resources == ["diamond", "oil"]
    assert turn_is_over(game)


def after_capitalism(**seat):
    return table(holding("capitalism", **seat)).card("economy").done().done().done()


@component("capitalism")
def test_capitalism_resolves_another_card_in_place_at_slot_1_with_its_tokens_and_no_shift():
    game = after_capitalism(government="democracy", trade={"science": 1})
    row = game.row()
    assert row[0] == "capitalism"
    assert [move.position for move in game.offered(PickCard)] == [1, 2, 3, 4, 5]
    game.card("science").spend()
    assert (game.player().tech, game.row()) == (2, row)
    assert turn_is_over(game)


@component("capitalism")
def test_the_extra_card_of_capitalism_may_be_skipped():
    assert turn_is_over(after_capitalism().done())


@component("capitalism")
def test_capitalism_that_is_replaced_while_resolving_does_not_resolve_its_successor():
    game = table(holding("capitalism"), {"cities": ["2,0"]}, wonders={"great_library": "0,0"})
    trade_at(game.card("economy"), "2,0").component("foreign_trade")
    while game.step != "reinvest":
        game.play(game.offered()[-1])
    assert game.row()[0] == "foreign_trade"
    assert [move.position for move in game.offered(PickCard)] == [1, 2, 3, 4, 5]


@component("wheel")
@pytest.mark.parametrize("market", ["2,0", "0,3"])
def test_the_wheel_gives_a_resource_at_a_city_state_or_a_rival_city(market):
    def arrival(card):
        game = table(holding(card), {"cities": ["0,3"]}, spaces=[{"at": ["2,0"], "city_state": "kabul"}])
        return trade_at(game.card("economy"), market)

    assert arrival("wheel").component("oil").player().resources == ["oil"]
    assert turn_is_over(arrival("foreign_trade"))


def shipbuilding(*spaces):
    seat = holding("shipbuilding", caravans=["6,-3", "6,-3"])
    game = table(seat, spaces=[{"at": ["6,-3"], "capital_tile": True}, *spaces])
    return game.card("economy").option("explore")


@component("shipbuilding")
def test_shipbuilding_adds_water_beside_an_exploring_caravan():
    game = shipbuilding()
    assert game.spaces() == {"7,-3", "7,-4"}
    assert at("7,-3") in game.space("7,-3").state.board.water
    assert game.step == "lay_tile"


@component("shipbuilding")
def test_shipbuilding_adds_water_once_in_a_resolution():
    seat = holding("shipbuilding", caravans=["6,-3", "-3,-3"])
    game = table(seat, spaces=[{"at": ["6,-3", "-3,-3"], "capital_tile": True}]).card("economy")
    game.figure("caravan", 0).option("explore").space("7,-3").tile().done().option("explore")
    assert game.step == "lay_tile"


@component("shipbuilding")
def test_shipbuilding_must_leave_the_caravan_on_an_edge():
    assert shipbuilding(land("grassland", "7,-4")).step == "lay_tile"


@component("shipbuilding")
def test_a_hole_that_shipbuilding_closes_is_filled_though_the_tile_does_not_fit():
    game = shipbuilding(land("grassland", "7,-5", "8,-5", "8,-4")).space("7,-3")
    assert len(game.events(events.TileReturned)) == 1
    assert game.state.board.water == {at("7,-3"), at("7,-4")}


def cartography(capital):
    seat = holding("cartography", 1, capital=capital, caravans=["3,0", "3,0"])
    game = table(seat, {"cities": ["4,0", "4,-4"]}, spaces=[land("mountains", "6,0")])
    return trade_at(game.card("economy"), "4,0")


@component("cartography")
def test_cartography_builds_on_any_terrain_near_a_far_rival_city_once_in_a_turn():
    game = cartography("-4,0")
    assert game.spaces() & {"6,0", "5,0", "1,0"} == {"6,0"}
    assert game.space("6,0").cities() == {"-4,0", "6,0"}
    assert turn_is_over(trade_at(game, "4,-4"))


@component("cartography")
def test_cartography_builds_nothing_at_a_city_seven_from_the_capital():
    assert cartography("-3,0").step == "travel"


@component("banking")
@pytest.mark.parametrize(("market", "pays"), [("3,0", True), ("0,3", False), ("-3,0", False)])
def test_banking_gives_a_resource_only_at_the_capital_of_ibrahims_holder(market, pays):
    game = table(
        holding("banking", named_rival=1), {"capital": "3,0", "cities": ["0,3"]}, {"capital": "-3,0"}
    )
    trade_at(game.done().card("economy"), market)
    if game.step == "gain_resource":
        game.component("oil")
    assert game.player().resources == ["oil"] * pays
