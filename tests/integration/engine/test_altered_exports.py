"""The export of a whole game is refused once one of its actions has been altered."""

import json

import pytest

import roundhouse
from tests.support.engine.random_games import positions


@pytest.fixture(scope="module")
def whole_game():
    *_, (game, _) = positions(seed=2)
    return game.export()


def spoiled(data, type, spoil):
    """The export up to its first action of this type that `spoil` changes, and that action's id."""
    game = json.loads(data)
    action = next(action for action in game["actions"] if action["type"] == type and spoil(action))
    return json.dumps(game | {"actions": game["actions"][: action["id"]]}).encode(), action["id"]


def stating(**fields):
    return lambda action: action.update(fields) or True


@pytest.mark.parametrize(
    ("type", "spoil", "rule"),
    [
        ("sell_shares", stating(share_price=999), "stated_share_price"),
        ("sell_shares", stating(percent=90), "wrong_percent"),
        ("buy_shares", stating(shares=["CPR_7", "CPR_8"], percent=20), "one_share_at_a_time"),
        ("run_routes", stating(extra_revenue=10), "extra_revenue"),
        ("run_routes", lambda run: stating(revenue=990)(run["routes"][0]), "wrong_revenue"),
        ("run_routes", lambda run: stating(train="D-9")(run["routes"][0]), "train_cannot_run"),
        ("run_routes", lambda run: stating(connections=[])(run["routes"][0]), "legs_do_not_join"),
        ("dividend", stating(kind="half"), "whole_dividend"),
        ("buy_train", stating(price=1), "bank_price"),
        ("buy_train", stating(train="2-9"), "train_not_in_play"),
        ("lay_tile", lambda lay: stating(tile=lay["tile"] + "99")(lay), "copy_not_in_supply"),
        ("lay_tile", stating(entity="NWR", entity_type="company"), "wrong_entity"),
        ("lay_tile", stating(entity="CN"), "wrong_entity"),
        ("place_token", stating(city="63-2-0"), "unknown_city"),
    ],
)
def test_what_an_action_states_is_not_trusted(whole_game, type, spoil, rule):
    data, id = spoiled(whole_game, type, spoil)

    with pytest.raises(roundhouse.Refusal, match=rf"^Action {id} .*\[{rule}\]$"):
        roundhouse.import_game(data)


def test_no_odd_field_of_any_kind_of_action_does_worse_than_be_refused(whole_game):
    game = json.loads(whole_game)
    firsts = {action["type"]: action for action in reversed(game["actions"])}
    refused = 0
    for action in firsts.values():
        for field in action:
            for odd in (None, "", "\ud800", -1, 1e99, [], [[]], {}):
                actions = [*game["actions"][: action["id"] - 1], action | {field: odd}]
                try:
                    roundhouse.import_game(json.dumps(game | {"actions": actions}).encode())
                except roundhouse.Refusal as refusal:
                    refused += bool(str(refusal).encode())
    assert refused > 300
