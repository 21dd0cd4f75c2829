"""The leaders who name a rival: Poland, and the Ottomans with the Ibrahim card."""

import pytest

from tests.support.civilization.situations import holding, totals
from tests.support.civilization.tables import table

component = pytest.mark.component
WIN, LOSE = [6, 1], [1, 6]


@component("ottoman")
@pytest.mark.parametrize(("holder", "bonus"), [(1, 2), (2, 0)])
def test_the_ottomans_add_two_against_the_holder_of_ibrahim_on_both_sides(holder, bonus):
    seat = holding("masonry", leader="ottoman", tokens=["0,2"])
    game = table(seat, holding("masonry", tokens=["2,0"], armies=["0,3"]), {}, dice=[1] * 4)
    game.rival(holder).card("military").space("2,0")
    assert totals(game) == (6 + bonus, 2)
    assert totals(game.card("military").space("0,2")) == (6, 2 + bonus)


@component("ottoman", "ibrahim")
def test_ibrahim_stays_with_its_holder_until_handed_on():
    def turn_start():
        return table({"leader": "ottoman", "named_rival": 1}, {}, {})

    assert turn_start().done().player().named_rival == 1
    assert turn_start().rival(2).player().named_rival == 2


@component("ibrahim")
def test_ibrahims_holder_and_the_ottomans_each_gain_a_token_when_the_holder_trades_with_them():
    def arrival(holder, market):
        ottoman = {"leader": "ottoman", "named_rival": holder, "cities": ["3,0"]}
        game = table(ottoman, holding("economy", caravans=["2,0"]), {"cities": ["2,2"]}, turn=1)
        return game.card("economy").space(market).card("growth").card("growth").done()

    game = arrival(1, "3,0").card("science").card("culture")
    assert (game.trade("science", 1), game.trade("culture", 0)) == (1, 1)
    assert arrival(2, "3,0").step == arrival(1, "2,2").step == "choose_card"


@component("ibrahim")
def test_ibrahim_is_not_given_back_in_an_attack_as_a_diplomacy_card_is():
    holder = holding("masonry", armies=["3,0"], diplomacy=[{"card": "embassy", "giver": 0}])
    game = table({"leader": "ottoman", "named_rival": 1, "tokens": ["2,0"]}, holder, turn=1, dice=LOSE)
    game.card("military").space("2,0")
    assert (game.player(0).named_rival, game.player(1).diplomacy) == (1, [])


@component("poland")
@pytest.mark.parametrize(("market", "held"), [("2,0", 2), ("0,2", 1)])
def test_poland_starts_with_a_card_of_a_named_rival_and_has_no_limit_for_that_rival_alone(market, held):
    rival = {"2,0": 1, "0,2": 2}[market]
    seat = holding("economy", leader="poland", diplomacy=[{"card": "open_borders", "giver": 2}])
    game = table(seat, {"cities": ["2,0"]}, {"cities": ["0,2"]}).rival(1).diplomacy("joint_war", 1)
    game.card("economy").space(market).card("growth").card("growth").diplomacy("defensive_pact", rival)
    assert sum(card.giver == rival for card in game.player().diplomacy) == held


@component("poland")
def test_poland_takes_only_an_available_card_and_may_take_none():
    game = table({"leader": "poland"}, {}, {"diplomacy": [{"card": "embassy", "giver": 1}]}).rival(1)
    cards = {move.diplomacy.card for move in game.offered() if hasattr(move, "diplomacy")}
    assert cards == {"joint_war", "defensive_pact", "non_aggression_pact", "open_borders"}
    assert (game.done().player().named_rival, game.player().diplomacy) == (1, [])


@component("poland")
def test_poland_names_a_rival_only_once_and_on_its_first_turn():
    assert table({"leader": "poland", "named_rival": 1}, {}, {}).step == "choose_card"
    assert table({"leader": "poland"}, {}, {}, round=2).step == "choose_card"


@component("poland")
@pytest.mark.parametrize(("seat", "kept"), [({"leader": "poland", "named_rival": 1}, True), ({}, False)])
def test_losing_potala_palace_costs_poland_none_of_its_named_rivals_cards(seat, kept):
    cards = [{"card": card, "giver": 1} for card in ("embassy", "joint_war")]
    seat = seat | {"cities": ["2,0"], "diplomacy": cards}
    rival = holding("masonry", armies=["3,0"])
    game = (
        table(seat, rival, wonders={"potala_palace": "2,0"}, turn=1, dice=WIN).card("military").space("2,0")
    )
    assert game.cities() == {"0,0"}
    assert game.step == ("choose_card" if kept else "give_back")
