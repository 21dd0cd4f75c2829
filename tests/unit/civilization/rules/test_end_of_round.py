import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.situations import EAST, after_round, claims, diplomacy, idle, slot
from tests.support.civilization.tables import table

CARDS = [
    "warmonger_paranoid",
    "civilized_money_grubber",
    "explorer_aesthetic",
    "defensive_devastating",
    "technophile_scholarly",
]
ICON = {"spaces": [{"at": ["2,0"], "barbarian": "A"}], "barbarians": {"A": ""}}


def places(game):
    return list(game.state.end.places)


def test_a_defeated_barbarian_spawns_on_its_icon_and_defeats_the_figures_there():
    game = after_round(6, {"armies": ["2,0"], "caravans": ["2,0"]}, **ICON)
    assert (game.barbarians(), game.figures("army"), game.figures("caravan")) == (
        {"A": "2,0"},
        [None],
        [None],
    )


@pytest.mark.parametrize(
    ("player", "wonders"), [({"tokens": ["2,0"]}, {}), ({"cities": ["2,0"]}, {}), ({}, {"petra": "2,0"})]
)
def test_a_city_or_a_token_on_the_icon_keeps_a_barbarian_away(player, wonders):
    assert after_round(6, player, wonders=wonders, **ICON).barbarians() == {}


def test_a_barbarian_raids_a_capital_and_weakens_a_reinforced_token_without_moving():
    horde = {"A": "-1,0", "B": "2,0"}
    game = after_round(1, {"trade": {"science": 3}, "reinforced": ["3,0"]}, barbarians=horde, dice=[EAST])
    assert (game.trade("science"), game.tokens(), game.reinforced()) == (1, {"3,0"}, set())
    assert game.barbarians() == horde


def losses(game, seat=0):
    return [loss.phrase.key.removeprefix("log.civ.") for loss in game.player(seat).barbarian_losses]


@pytest.mark.parametrize(
    ("player", "lost"),
    [
        ({"tokens": ["3,0"]}, ["token_removed"]),
        ({"reinforced": ["3,0"]}, ["weakened"]),
        ({"cities": ["3,0"], "caravans": ["3,0"]}, ["figure_defeated", "city_removed"]),
        ({"armies": ["3,0"]}, ["figure_defeated"]),
        ({}, []),
    ],
)
def test_the_view_lists_what_barbarians_took_until_the_player_next_resolves_a_card(player, lost):
    game = after_round(1, player, barbarians={"A": "2,0"}, dice=[EAST])
    assert (losses(game), losses(game, 1)) == (lost, [])
    assert losses(idle(game)) == []


def test_a_loss_to_barbarians_stays_in_the_view_while_rivals_play_their_cards():
    game = after_round(1, {}, {"tokens": ["3,0"]}, barbarians={"A": "2,0"}, dice=[EAST])
    assert losses(idle(game), 1) == ["token_removed"]
    assert losses(idle(game), 1) == []


def test_trade_discarded_after_a_raid_is_a_loss_to_barbarians_and_trade_spent_later_is_not():
    game = after_round(1, {"trade": {"science": 3, "culture": 1}}, barbarians={"A": "-1,0"}, dice=[EAST])
    assert losses(game.card("science")) == ["trade_lost"]
    assert losses(game.card("culture")) == ["trade_lost"] * 2
    assert losses(game.card("science").spend()) == []


def test_a_barbarian_restores_a_conquered_city_state_and_nobody_takes_its_card():
    spaces = [{"at": ["3,0"], "city_state": "seoul"}]
    game = after_round(1, {"cities": ["3,0"]}, spaces=spaces, barbarians={"A": "2,0"}, dice=[EAST])
    assert (game.cities(), diplomacy(game), game.barbarians()) == ({"0,0"}, [], {"A": "3,0"})


def test_a_government_goes_on_a_card_in_a_first_slot_and_replaces_the_old_one():
    game = after_round(3, {"row": slot(5, "military"), "government": "autocracy"})
    assert [move.position for move in game.offered(moves.PickCard)] == [0, 1]
    game.card("culture")
    assert [held.card.type for held in game.state.players[0].row if held.government] == ["culture"]
    assert (game.seat, game.step) == (1, "choose_government")


def test_four_cards_win_when_the_round_ends_and_before_the_dial_turns():
    game = idle(table({"claims": CARDS[:4]}, victory_cards=CARDS))
    assert not game.game.finished
    assert (places(idle(game)), game.events(events.DialTurned)) == ([1, 2], [])


def test_a_claim_gained_during_the_events_waits_for_the_next_round():
    cards = ["fortified", *CARDS[:3], "populous_preservationist"]
    wonders = [
        {"at": [at], "natural_wonder": id} for at, id in (("2,0", "mt_everest"), ("3,0", "cliffs_of_dover"))
    ]
    player = {"claims": cards[1:4], "tokens": ["3,0"], "districts": {"theater_square": "1,0"}}
    game = after_round(2, player, spaces=wonders, victory_cards=cards).space("2,0")
    assert (len(claims(game)), game.game.finished) == (4, False)
    assert places(idle(idle(game))) == [1, 2]


@pytest.mark.parametrize(
    ("second", "wonders", "expected"),
    [
        ({"claims": CARDS}, {"petra": "0,0"}, [2, 1]),
        ({}, {"petra": "-6,6"}, [2, 1]),
        ({}, {}, [1, 2]),
        ({"cities": ["-3,3"]}, {}, [1, 1]),
    ],
    ids=["cards", "wonders", "friendly spaces", "shared"],
)
def test_ties_between_winners_are_broken_in_order(second, wonders, expected):
    first = {"claims": CARDS[:4], "tokens": ["1,0"]}
    game = after_round(1, first, {"claims": CARDS[:4]} | second, victory_cards=CARDS, wonders=wonders)
    assert places(game) == expected


def test_the_round_limit_ends_the_game_by_the_same_ranking():
    players = {}, {"tokens": ["1,0"]}, {}
    assert not after_round(1, *players, round_limit=2).game.finished
    game = after_round(2, *players, round_limit=2)
    assert (places(game), game.state.end.by_round_limit) == ([2, 1, 2], True)
